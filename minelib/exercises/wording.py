"""Putting a failing call into words."""

import inspect
import traceback
from pathlib import Path
from typing import Any

from minelib.exercises.answers import shorten, shown
from minelib.exercises.guard import (
    ASKED_FOR_INPUT,
    MOST_PRINTED,
    SECONDS,
    TOO_BIG,
    TOO_SLOW,
    Raised,
    Stopped,
)
from minelib.exercises.kinds import Args, Finding, Function

Facts = list[tuple[str, str]]

PACKAGE = str(Path(__file__).parents[1])
STOPPED_BECAUSE = {
    TOO_SLOW: f"was stopped, as it was still running after {SECONDS} seconds",
    TOO_BIG: "was stopped, as it kept on taking more memory",
    ASKED_FOR_INPUT: "was stopped, as it waited for someone to type",
}
ABOUT_ERRORS: dict[type[BaseException], str] = {
    NameError: (
        "Python does not know that name here. Is it spelt right? If it is not a parameter, it "
        "has to be made in your function, or in a cell of this notebook that has been run."
    ),
    UnboundLocalError: (
        "That variable is used before it has a value. What should it start as, above your loop?"
    ),
    RecursionError: "Your function keeps calling itself. What should make it stop?",
}


def call_facts(solution: Function, args: Args) -> Facts:
    """Write out a call. An argument that is too long for the line gets a row of its own."""
    named = dict(zip(inspect.signature(solution).parameters, args, strict=True))
    facts = [(name, shown(value)) for name, value in named.items() if isinstance(value, list)]
    if all(isinstance(value, int | str) for value in args):
        words = [f"{name}={value!r}" for name, value in named.items()]
    else:
        words = [repr(value) if isinstance(value, int) else name for name, value in named.items()]
    return [("the call", f"{solution.__name__}({', '.join(words)})"), *facts]


def what_happened(got: Any) -> str:
    if isinstance(got, Stopped):
        return STOPPED_BECAUSE[got.reason]
    return "raised an error" if isinstance(got, Raised) else "gave a wrong answer"


def outcome_facts(finding: Finding, function: Function) -> Facts:
    got, facts = finding.got, []
    if isinstance(got, Raised):
        facts.append(("the error", error_text(got.error)))
    elif not isinstance(got, Stopped):
        facts.append(("yours gave", shown(got)))
    if isinstance(got, Raised) and (line := own_line(got.error, function)):
        facts.append(("your line", line))
    facts.append(("the answer is", shown(finding.expected)))
    if finding.printed.strip():
        facts.append(
            ("yours printed", shorten(finding.printed.rstrip(), MOST_PRINTED // 2, lines=6))
        )
    return facts


def error_text(error: BaseException) -> str:
    return shorten("".join(traceback.format_exception_only(error)).strip())


def own_line(error: BaseException, function: Function) -> str | None:
    """Return the last line of the learner's own that ran: none of ours, and none of a library's."""
    own = getattr(inspect.unwrap(function), "__globals__", None)
    steps = zip(
        traceback.walk_tb(error.__traceback__),
        traceback.extract_tb(error.__traceback__),
        strict=False,
    )
    lines = [line for (frame, _), line in steps if frame.f_globals is own]
    if not lines or lines[-1].filename.startswith(PACKAGE):
        return None
    last = lines[-1]
    return shorten(f"{last.line}    (line {last.lineno}, in {last.name})".strip())
