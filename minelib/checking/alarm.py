"""Breaking into a running call, by raising AbortCall in it for as long as `is_due` says so."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from types import CodeType
from typing import Any

IsDue = Callable[[], bool]
Run = Callable[[Callable[[], Any]], Any]  # Runs a job. The alarm rings inside jobs only.

PAUSE = 0.01  # seconds between two questions
LIBRARIES = threading.__file__.removesuffix("threading.py")
HERE = __file__.removesuffix("alarm.py")


class AbortCall(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


@contextmanager
def monitoring_alarm(is_due: IsDue) -> Iterator[Run]:
    """Ask at each turn of a loop and at each call. It needs Python 3.12, and no thread."""
    monitoring = vars(sys)["monitoring"]
    tool = next(number for number in (4, 3, 2) if not monitoring.get_tool(number))
    events = monitoring.events
    thread, armed, rang, quiet_until = threading.get_ident(), False, False, 0.0

    def look(code: CodeType, *_: int) -> object:
        nonlocal rang, quiet_until
        if code.co_filename.startswith(HERE):
            return monitoring.DISABLE  # Our own lines always end, and this keeps them quick.
        if not armed or monotonic() < quiet_until or threading.get_ident() != thread:
            return None
        if not is_due():
            quiet_until = monotonic() + PAUSE
            return None
        # A bare `except:` may swallow this. It then rings at that very line, outside the `try`.
        monitoring.set_events(tool, events.JUMP | events.PY_START | events.LINE * rang)
        rang = True
        raise AbortCall

    def glance(code: CodeType, start: int, end: int) -> object:
        """All that most turns of a loop have to pay."""
        return None if monotonic() < quiet_until else look(code)

    def on_entry(code: CodeType, start: int) -> object:
        """This is for runaway recursion, which is never a library's."""
        return monitoring.DISABLE if code.co_filename.startswith(LIBRARIES) else look(code)

    def run(job: Callable[[], Any]) -> Any:
        nonlocal armed, rang
        try:
            armed = True
            return job()
        finally:
            armed = False
            if rang:
                rang = False
                monitoring.set_events(tool, events.JUMP | events.PY_START)

    monitoring.use_tool_id(tool, "minelib")
    try:
        for event, callback in {
            events.JUMP: glance,
            events.PY_START: on_entry,
            events.LINE: look,
        }.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, events.JUMP | events.PY_START)
        yield run
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
