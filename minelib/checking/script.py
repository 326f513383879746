"""A function and all that it uses, as the text of a script that needs nothing but Python."""

import ast
import inspect
from typing import Any

from minelib.checking.course import Course
from minelib.checking.source import global_names, is_stub, source_of
from minelib.errors import PlainError

OURS = "# From minelib's solutions: not my own work."


class Script:
    """The pieces of the script, each after the pieces that it needs."""

    def __init__(self, course: Course, namespace: dict[str, Any]) -> None:
        self.course, self.namespace = course, namespace
        self.settings: list[str] = []  # imports and constants
        self.functions: list[str] = []
        self.yours: list[str] = []
        self.ours: list[str] = []
        self._added: set[str] = set()

    def add(self, name: str) -> None:
        exercise, value = self.course.exercises.get(name), self.namespace.get(name)
        if name in self._added or not (exercise or name in self.namespace):
            return  # Done already, or one of Python's own names.
        self._added.add(name)
        home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
        from_minelib = str(home).partition(".")[0] == "minelib"
        if exercise and (value is None or from_minelib or is_stub(value)):
            self._add_function(name, exercise.solution, self.ours, f"{OURS}\n")
        elif from_minelib:
            raise PlainError(
                f"Your code uses `{name}` from minelib, which the script cannot. Call the "
                "lessons' functions by their plain names."
            )
        elif callable(value) and home == self.namespace.get("__name__"):
            self._add_function(name, value, self.yours)
        elif inspect.ismodule(value):
            self.settings.insert(0, f"import {home}" + (f" as {name}" if name != home else ""))
        elif callable(value) and home:
            real = self.course.name_of(value)
            self.settings.insert(0, f"from {home} import {real}" + f" as {name}" * (name != real))
        else:
            self.settings.append(f"{name} = {literal(name, value)}")

    def _add_function(self, name: str, function: Any, names: list[str], mark: str = "") -> None:
        source, real = source_of(function), getattr(function, "__name__", name)
        if source is None:
            raise PlainError(f"Python has not kept the source of `{name}`. Write it with `def`.")
        for used in global_names(source):
            self.add(used)
        alias = f"\n\n\n{name} = {real}" if real not in (name, "<lambda>") else ""
        self.functions.append(mark + source + alias)
        names.append(name)

    def text(self, heading: str, ending: str) -> str:
        top = "\n\n".join(filter(None, [heading, "\n".join(self.settings)]))
        return "\n\n\n".join([top, *self.functions, ending])


def literal(name: str, value: Any) -> str:
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise PlainError(
            f"`{name}` cannot be written into a script. Make it inside the function that uses it."
        ) from None
    return repr(value)
