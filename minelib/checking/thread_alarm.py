"""The alarm for Python 3.11, which lacks sys.monitoring: a second thread raises in the first."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from minelib.checking.alarm import PAUSE, AbortCall, IsDue, Run


@contextmanager
def thread_alarm(is_due: IsDue) -> Iterator[Run]:
    thread, tracer = threading.get_ident(), sys.gettrace()
    closed, aiming, armed, rang = threading.Event(), threading.Lock(), False, False

    class Shot(AbortCall):
        def __del__(self) -> None:
            # If the job is still running, a bare `except:` has just swallowed this. Raise again
            # at its very next line, which lies outside that `try`.
            if armed and rang and threading.get_ident() == thread:
                sys._getframe(1).f_trace = shoot
                sys.settrace(lambda *_: None)

    def shoot(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and frame.f_globals is not globals():
            raise Shot
        return shoot

    def watch() -> None:
        nonlocal rang
        while not closed.wait(PAUSE):
            with aiming:
                if armed and is_due():
                    rang = True
                    target = ctypes.c_ulong(thread)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(Shot))

    def run(job: Callable[[], Any]) -> Any:
        nonlocal armed, rang
        try:
            armed, rang = True, False
            return job()
        finally:
            armed = False
            with aiming:  # At most one shot is still on its way, and it must land in here.
                if rang:
                    sys.settrace(tracer)  # Python delivers it after any call.

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield run
    finally:
        closed.set()
