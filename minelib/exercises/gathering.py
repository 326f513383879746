"""Lesson 05's hand-in: the learner's `solve`, as one script."""

import inspect
from pathlib import Path
from typing import Any

from minelib.checking.checker import check, first_failing
from minelib.checking.course import Course
from minelib.checking.guard import Guard
from minelib.checking.kinds import Function
from minelib.checking.script import Script
from minelib.checking.verdict import NOT_ATTEMPTED, Note
from minelib.errors import PlainError
from minelib.saving import save_once

HEADING = '"""Reads `width height mines x y seed`, and prints the Minesweeper board."""'
ENDING = 'if __name__ == "__main__":\n    print(solve(input()).rstrip("\\n"))\n'


def gather(course: Course, solve: Function, file: Path) -> Note:
    if course.name_of(solve) != "solve" or not callable(solve):
        return Note("Nothing to gather.", "Give it your function: `gather(solve)`.")
    if check(course, solve).status == NOT_ATTEMPTED:
        return Note("Not attempted.", "Write `solve` first. Then this cell makes your script.")
    try:
        script = Script(course, inspect.unwrap(solve).__globals__)
        script.add("solve")
    except PlainError as error:
        return Note("Not saved.", str(error))
    text = script.text(HEADING, ENDING)
    alone: dict[str, Any] = {"__name__": "script"}
    exec(compile(text, "<your script>", "exec"), alone)
    if not check(course, alone["solve"]):
        with Guard() as guard:
            name = first_failing(course, alone, guard) or "solve"
        return Note("Not saved.", f"The script would be wrong. Start with `check({name})`.")
    path = save_once(file, text.encode())
    facts = [
        ("run it with", f"python {path}"),
        ("yours", ", ".join(script.yours)),
        ("ours, marked so", ", ".join(script.ours) or "none"),
    ]
    return Note("Saved.", "On its own, the script passes the check of `solve`.", facts)
