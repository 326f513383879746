"""Gathering a learner's functions into one script that needs neither Jupyter nor minelib."""

import ast
import inspect
from pathlib import Path
from typing import Any

from minelib.board import LevelError
from minelib.exercises.catalogue import by_name
from minelib.exercises.checker import check, first_failing, name_of
from minelib.exercises.kinds import Exercise, Function
from minelib.exercises.source import global_names, is_stub, source_of
from minelib.exercises.verdict import NOT_ATTEMPTED, PASSED, Note
from minelib.saving import save_once

HEADING = '"""Reads `width height mines x y seed`, and prints the Minesweeper board."""'
OURS = "# From minelib's solutions: not my own work."
ENDING = 'if __name__ == "__main__":\n    print(solve(input()).rstrip("\\n"))\n'


def gather(solve: Function, file: str | Path = "minesweeper.py") -> Note:
    """Save `solve`, with all that it uses, as a script. No file is ever written over."""
    if name_of(solve) != "solve" or not callable(solve):
        return Note("Nothing to gather.", "Give it your function: `gather(solve)`.").show()
    if check(solve, quiet=True).status == NOT_ATTEMPTED:
        return Note(
            "Not attempted.", "Write `solve` first. Then this cell makes your script."
        ).show()
    try:
        script = Script(inspect.unwrap(solve).__globals__)
        script.add("solve")
    except LevelError as error:
        return Note("Not saved.", str(error)).show()
    text = script.text()
    alone: dict[str, Any] = {"__name__": "script"}
    exec(compile(text, "<your script>", "exec"), alone)
    if check(alone["solve"], quiet=True).status != PASSED:
        name = first_failing(alone) or "solve"
        return Note("Not saved.", f"The script would be wrong. Start with `check({name})`.").show()
    path = save_once(Path(file), text.encode())
    facts = [
        ("run it with", f"python {path}"),
        ("yours", ", ".join(script.yours)),
        ("ours, marked so", ", ".join(script.ours) or "none"),
    ]
    return Note("Saved.", "On its own, the script passes the check of `solve`.", facts).show()


class Script:
    """The pieces of the script, each after the pieces that it needs."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.settings: list[str] = []  # imports and constants
        self.functions: list[str] = []
        self.yours: list[str] = []
        self.ours: list[str] = []
        self._added: set[str] = set()

    def add(self, name: str) -> None:
        exercise, value = by_name(Exercise).get(name), self.namespace.get(name)
        if name in self._added or not (exercise or name in self.namespace):
            return  # Done already, or one of Python's own names.
        self._added.add(name)
        home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
        is_own = callable(value) and home == self.namespace.get("__name__")
        from_minelib = str(home).partition(".")[0] == "minelib"
        if exercise and (value is None or from_minelib or is_stub(value)):
            self._add_function(name, exercise.solution, self.ours, f"{OURS}\n")
        elif from_minelib:
            raise LevelError(
                f"Your code uses `{name}` from minelib, which the script cannot. Call the "
                "lessons' functions by their plain names."
            )
        elif is_own:
            self._add_function(name, value, self.yours)
        elif inspect.ismodule(value):
            self.settings.insert(0, f"import {home}" + (f" as {name}" if name != home else ""))
        elif callable(value) and home:
            alias = f" as {name}" if name != name_of(value) else ""
            self.settings.insert(0, f"from {home} import {name_of(value)}{alias}")
        else:
            self.settings.append(f"{name} = {literal(name, value)}")

    def _add_function(self, name: str, function: Any, names: list[str], mark: str = "") -> None:
        source = source_of(function)
        if source is None:
            raise LevelError(f"Python has not kept the source of `{name}`. Write it with `def`.")
        for used in global_names(source):
            self.add(used)
        alias = name_of(function) not in (name, "<lambda>")
        self.functions.append(
            mark + source + (f"\n\n\n{name} = {name_of(function)}" if alias else "")
        )
        names.append(name)

    def text(self) -> str:
        top = "\n\n".join(filter(None, [HEADING, "\n".join(self.settings)]))
        return "\n\n\n".join([top, *self.functions, ENDING])


def literal(name: str, value: Any) -> str:
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise LevelError(
            f"`{name}` cannot be written into a script. Make it inside the function that uses it."
        ) from None
    return repr(value)
