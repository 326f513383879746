"""Keeping a function from the world: what it shows is held back, and it cannot ask or exit."""

import builtins
import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

MOST_PRINTED = 600  # characters kept from one call


class Printed(io.TextIOBase):
    """Keeps the start of what is printed or displayed."""

    text = ""

    def write(self, more: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            self.text += more[: MOST_PRINTED + 1]
        return len(more)

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        self.write(f"{data.get('text/plain', '')}\n")


def running_shell() -> Any:
    """Return IPython's shell, if there is one, without the cost of importing IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@contextmanager
def muffled(printed: Printed, on_input: Callable[..., NoReturn]) -> Iterator[None]:
    keyboard: Any = io.StringIO()
    keyboard.read = keyboard.readline = on_input
    swaps = [(sys, "stdout", printed), (sys, "stderr", printed), (sys, "stdin", keyboard)]
    with warnings.catch_warnings(action="ignore"), ExitStack() as stack:
        for owner, name, value in [*swaps, (builtins, "input", on_input), *in_ipython(printed)]:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        yield


def in_ipython(printed: Printed) -> Iterator[tuple[Any, str, Any]]:
    if shell := running_shell():
        yield shell.display_pub, "publish", printed.publish
        yield shell.display_pub, "clear_output", lambda *_, **__: None
        if hasattr(shell, "ask_exit"):  # There, `exit()` raises nothing, and ends the kernel.
            yield shell, "ask_exit", sys.exit
