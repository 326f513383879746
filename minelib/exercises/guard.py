"""Calling a learner's function safely: it may loop, print or grow for ever, or ask for input.

A watchdog thread raises an exception in the calling thread. Unlike a signal or a fork, that
works on Windows too, and the learner's variables stay where they are.
"""

import builtins
import ctypes
import io
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NoReturn, Self

from minelib.exercises.memory import memory_in_use

SECONDS = 1.5  # for one call
SECONDS_ONCE_STOPPED = 0.3  # for the calls after that, so that a check ends within 3 seconds
IMPORT_SECONDS = 20  # A first import of a large library is slow, and is no loop.
MOST_GROWTH = 300_000_000  # bytes
MOST_PRINTED = 600  # characters kept from one call

TOO_SLOW, TOO_BIG, ASKED_FOR_INPUT = "time", "memory", "input"

# Printing and input belong to the whole process, and a slider may call from another thread.
_one_at_a_time = threading.RLock()
_current: list["Guard"] = []


@dataclass(frozen=True)
class Raised:
    """The call raised. Two of these are equal if the exceptions are of one kind."""

    kind: type[BaseException]
    error: BaseException = field(compare=False)


@dataclass(frozen=True)
class Stopped:
    """We stopped the call."""

    reason: str = field(default=TOO_SLOW, compare=False)


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""

    def __del__(self) -> None:
        # If the call is still running, a bare `except:` has just swallowed this. Raise again at
        # the learner's very next line, which lies outside that `try`.
        if _current and _current[-1].is_stopping_this_thread():
            frame = sys._getframe().f_back
            if frame and frame.f_globals is not globals():
                frame.f_trace = _raise_at_next_line
                sys.settrace(lambda *_: None)


def _raise_at_next_line(frame: FrameType, event: str, _: Any) -> Any:
    if event == "line":
        raise Stop
    return _raise_at_next_line


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, more: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += more[: MOST_PRINTED + 1]
        return len(more)


class Guard:
    """Use as `with Guard() as guard: guard.call(...)`."""

    def __init__(self) -> None:
        self.printed = Printed()
        self.stops = 0
        self._calls = 0
        self._running = 0  # the number of the call under way, or 0
        self._aiming = False
        self._reason = ""
        self._thread = threading.get_ident()
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(_one_at_a_time)
            stack.enter_context(redirect_stdout(self.printed))
            stack.enter_context(redirect_stderr(self.printed))
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.callback(setattr, builtins, "input", builtins.input)
            stack.callback(setattr, sys, "stdin", sys.stdin)
            builtins.input = self._refuse_input
            sys.stdin = NoInput(self._refuse_input)
            _current.append(self)
            stack.callback(_current.pop)
            stack.callback(self._closed.set)
            self._tracer = sys.gettrace()
            threading.Thread(target=self._watch, daemon=True).start()
            self._undo = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def call(self, function: Callable[..., Any], args: Any, read: Callable[[Any], Any]) -> Any:
        """Return `read(function(*args))`, or a Raised or a Stopped. `read` may run a generator."""
        self.printed.text = self._reason = ""
        self._calls += 1
        try:
            try:
                self._running = self._calls
                outcome = read(function(*args))
            finally:
                # No exception may land after we leave. The watchdog looks at _running only
                # while it is aiming, so at most one is still on its way: wait for it here.
                self._running = 0
                while self._aiming:
                    time.sleep(0)
                if self._reason:
                    _let_it_land()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome = Raised(type(error), error)
        if not self._reason:
            return outcome
        self.stops += 1
        sys.settrace(self._tracer)
        return Stopped(self._reason)

    def is_stopping_this_thread(self) -> bool:
        return bool(self._running and self._reason) and threading.get_ident() == self._thread

    def _refuse_input(self, *_: object) -> NoReturn:
        self._reason = ASKED_FOR_INPUT
        raise Stop

    def _watch(self) -> None:
        call, since, memory = 0, 0.0, memory_in_use()
        patient_until = time.monotonic() + IMPORT_SECONDS
        while not self._closed.wait(0.02):
            if call != self._calls:
                call, since = self._calls, time.monotonic()
            if time.monotonic() < patient_until and self._is_importing():
                since = time.monotonic()
            if time.monotonic() - since > (SECONDS_ONCE_STOPPED if self.stops else SECONDS):
                self._stop(call, TOO_SLOW)
            elif memory_in_use() - memory > MOST_GROWTH:
                self._stop(call, TOO_BIG)

    def _is_importing(self) -> bool:
        frame = sys._current_frames().get(self._thread)
        while frame and frame.f_code is not Guard.call.__code__:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return True
            frame = frame.f_back
        return False

    def _stop(self, call: int, reason: str) -> None:
        self._aiming = True
        if call and self._running == call:
            self._reason = self._reason or reason
            thread = ctypes.c_ulong(self._thread)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
        self._aiming = False


def _let_it_land() -> None:
    """Python delivers a waiting exception as it enters a function."""


class NoInput(io.TextIOBase):
    def __init__(self, refuse: Callable[..., NoReturn]) -> None:
        self.read = self.readline = refuse  # type: ignore[method-assign]
