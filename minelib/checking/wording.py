"""Putting a failing call into words."""

import inspect
import traceback
from pathlib import Path
from typing import Any

from minelib.checking import guard
from minelib.checking.answers import brief, shorten, shown
from minelib.checking.guard import Aborted, Raised
from minelib.checking.kinds import Args, Finding, Function
from minelib.checking.muffling import MOST_PRINTED
from minelib.checking.source import is_own_frame, is_unwritten, own_functions

Facts = list[tuple[str, str]]

LONG = (list, dict, set)
PACKAGE = str(Path(__file__).parents[1])
ABORTED_BECAUSE = {
    guard.TOO_SLOW: f"was stopped, as it was still running after {guard.SECONDS} seconds",
    guard.TOO_BIG: "was stopped, as it kept on taking more memory",
    guard.ASKED_FOR_INPUT: "was stopped, as it waited for someone to type",
    guard.OUT_OF_TIME: f"was stopped, as its calls took over {guard.SECONDS_IN_ALL:g} seconds in "
    "all",
}
ABOUT_ERRORS: dict[type[BaseException], str] = {
    NameError: "Python does not know that name here. Is it spelt right? If it is not a parameter, "
    "it has to be made with `=` in your function, or in a cell of this notebook that has been run.",
    UnboundLocalError: "That variable is used before it has a value. Is it the one that you "
    "mean? If so, where should it get its first value?",
    RecursionError: "Your function keeps calling itself. Is it meant to? If so, what should "
    "make it stop?",
    SystemExit: "`exit()` ends the whole program. Which word ends only your function?",
}
ABOUT_TYPE_ERRORS = {  # by words in the message
    "is not callable": "Round brackets call a function. To pick an item, use square ones.",
    "positional argument": "Compare that call with the function's `def` line, value by value.",
    "append() takes": "`append` takes one thing. Put a second pair of brackets round two values.",
    "concatenate str": "Text joins only with text. `str` makes text from a number.",
    "str instance, list found": "`join` takes a list of texts, and this one has a list inside it. "
    "Is there a pair of square brackets too many, or is each row still to be joined?",
    "expected str instance": "`join` takes only text. `str` makes text from a number.",
    "is not iterable": "After `in` there has to be a list, or something like one. What is there?",
}


def about_error(got: Raised) -> str:
    known = (text for words, text in ABOUT_TYPE_ERRORS.items() if words in error_text(got.error))
    return ABOUT_ERRORS.get(got.kind) or next(known, "")


def call_facts(solution: Function, args: Args, called: str = "") -> Facts:
    """Write out a call. An argument that is too long for the line gets a row of its own."""
    named = dict(zip(inspect.signature(solution).parameters, args, strict=False))
    facts = [(name, shown(value)) for name, value in named.items() if isinstance(value, LONG)]
    if facts:
        words = [name if isinstance(value, LONG) else repr(value) for name, value in named.items()]
    else:
        words = [f"{name}={value!r}" for name, value in named.items()]
    return [("the call", f"{called or solution.__name__}({', '.join(words)})"), *facts]


def what_happened(got: Any) -> str:
    if isinstance(got, Aborted):
        return ABORTED_BECAUSE[got.reason]
    return "raised an error" if isinstance(got, Raised) else "gave a wrong answer"


def in_brief(got: Any) -> str:
    """Finish "The function ..." with what came of a call, on one short line."""
    if isinstance(got, Raised):
        return f"raised {shorten(error_text(got.error), 150, lines=1).rstrip('.?')}"
    return what_happened(got) if isinstance(got, Aborted) else f"gave {brief(got)}"


def outcome_facts(finding: Finding, function: Function) -> Facts:
    got, facts = finding.got, []
    if isinstance(got, Raised):
        facts.append(("the error", error_text(got.error)))
        if line := own_line(got.error, function):
            facts.append(("your line", line))
    elif not isinstance(got, Aborted):
        facts.append(("yours gave", shown(got if finding.as_given is None else finding.as_given)))
    facts.append(("the answer is", shown(finding.expected)))
    if printed := finding.printed.rstrip():
        facts.append(("yours printed", shorten(printed, MOST_PRINTED // 2, lines=6)))
    return facts


def not_written(*functions: Function) -> str:
    """Return advice, if one of these or of their helpers is still to be written."""
    for function in functions:
        for name, used in own_functions(function, "your function").items():
            if is_unwritten(used):
                return f"You have not written {name} yet. When you have, run its cell and this one."
    return ""


def listed(words: list[str], last: str = "and", most: int = 9) -> str:
    words = [*words[:most], *[f"{len(words) - most} more"] * (len(words) > most)]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def several(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def error_text(error: BaseException) -> str:
    return shorten("".join(traceback.format_exception_only(error)).strip())


def own_line(error: BaseException, function: Function) -> str | None:
    """Return the last line of the learner's own that ran: none of ours, and none of a library's."""
    trace = error.__traceback__
    steps = zip(traceback.walk_tb(trace), traceback.extract_tb(trace), strict=False)
    lines = [line for (frame, _), line in steps if is_own_frame(frame, function)]
    if not lines or lines[-1].filename.startswith(PACKAGE):
        return None
    last = lines[-1]
    return shorten(f"{last.line}    (line {last.lineno}, in {last.name})".strip())
