"""Lesson 05's hand-in: the learner's `solve`, as one script."""

import html
import inspect
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from minelib.checking.answers import as_is
from minelib.checking.checker import check, first_failing
from minelib.checking.course import Course
from minelib.checking.guard import Guard
from minelib.checking.kinds import Finding, Function
from minelib.checking.mistakes import LOST_INDENT, MISSPELT, UNREADABLE
from minelib.checking.script import Script, as_function
from minelib.checking.trial import Trial
from minelib.checking.verdict import NOT_ATTEMPTED, Note
from minelib.checking.wording import outcome_facts
from minelib.errors import PlainError
from minelib.saving import save_once

HEADING = '"""Reads `width height mines x y seed`, and prints the Minesweeper board."""'
ENDING = 'if __name__ == "__main__":\n    print(solve(input()).rstrip("\\n"))\n'
EXAMPLE = "6 6 7 3 3 31"
IN_A_BROWSER = sys.platform == "emscripten"


class Download(NamedTuple):
    name: str
    text: str

    def _repr_html_(self) -> str:
        name, address = (
            html.escape(self.name),
            f"data:text/x-python;charset=utf-8,{quote(self.text)}",
        )
        return f'<a download="{name}" href="{address}"><b>Download {name}</b></a>'


def gather(course: Course, solve: Function, file: Path) -> Note:
    if course.name_of(solve) != "solve" or not callable(solve):
        return Note("Nothing to gather.", "Give it your function: `gather(solve)`.")
    verdict = check(course, solve)
    if verdict.status == NOT_ATTEMPTED:
        return Note("Not attempted.", "Write `solve` first. Then this cell makes your script.")
    if verdict.mistake in (MISSPELT.id, LOST_INDENT.id, UNREADABLE.id):
        return Note("Not saved.", verdict.text, advice=verdict.advice)
    try:
        script = Script(course, inspect.unwrap(solve).__globals__)
        script.add("solve")
        text = script.text(HEADING, ENDING)
    except PlainError as error:
        return Note("Not saved.", str(error))
    with Guard() as guard:
        trial = Trial(course.exercises["solve"], as_function(text), guard)
        if finding := trial.first_failure():
            return refusal(course, text, finding, guard)
    facts = [
        ("yours", ", ".join(script.yours)),
        ("ours, marked so", ", ".join(script.ours) or "none"),
    ]
    news = f"On its own, the script passes: it prints the right board for {trial.tried} lines."
    if IN_A_BROWSER:  # There is no terminal, and over plain http no file would last.
        facts.append((f"for {EXAMPLE}", as_function(text)(EXAMPLE).rstrip()))
        return Note("Ready.", news, facts, Download(file.name, text))
    facts.insert(0, ("run it with", command_for(save_once(file, text.encode()))))
    advice = [f"Choose File → New → Terminal, run that command, and type `{EXAMPLE}`."]
    advice += ["If you change your code and gather again, the new script gets a new name."]
    return Note("Saved.", news, facts, advice=advice)


def refusal(course: Course, text: str, finding: Finding, guard: Guard) -> Note:
    facts = [("for the line", finding.args[0]), *outcome_facts(finding, gather)]
    if isinstance(finding.got, str) and finding.got.endswith(finding.expected):
        advice = "The script prints more than the board. Take out each `print`, and run its cell."
        return Note("Not saved.", advice, facts)
    alone: dict[str, Any] = {"__name__": "script"}
    guard.call(exec, (text, alone), as_is)
    name = first_failing(course, alone, guard) or "solve"
    return Note("Not saved.", f"The script would be wrong. Start with `check({name})`.", facts)


def command_for(script: Path) -> str:
    """Return a command that works in a terminal, whichever folder that opens in."""
    names = ("py", "python") if os.name == "nt" else ("python3", "python")
    words = [next(filter(shutil.which, names), sys.executable), str(script.absolute())]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
