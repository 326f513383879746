"""Clues: true things about how a wrong function behaves, found by experiment on it."""

import ast
import traceback
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from minelib.checking.answers import brief, is_table
from minelib.checking.asks import ask_clue, uncalled_clues
from minelib.checking.experiments import FEWEST, Call, Experiments
from minelib.checking.guard import Aborted, Raised
from minelib.checking.how_wrong import contrasts, sameness, shared
from minelib.checking.kinds import Args, Finding, Function
from minelib.checking.mistakes import TOO_EARLY, Clue
from minelib.checking.reads import read_clue
from minelib.checking.source import (
    idle_comparison,
    is_own_frame,
    nodes_in,
    outside_variables,
    source_of,
)
from minelib.checking.trial import Trial
from minelib.checking.where_wrong import only_wrong_when
from minelib.checking.wording import listed

MOST_CLUES = 2
MOSTLY = 0.75


def find_clues(trial: Trial, finding: Finding) -> list[Clue]:
    """Return the clues that say most. A named mistake gets only what the code itself shows."""
    told_already = finding.mistake and finding.mistake.id == TOO_EARLY.id
    early = () if told_already else one_turn_clues(trial.function)
    slips = chain(uncalled_clues(trial.function), comparison_clues(trial.function))
    in_code = list(islice(chain(slips, outside_clues(trial, finding.args), early), 1))
    if finding.mistake or isinstance(finding.got, Aborted):
        return in_code
    if finding.as_given and not isinstance(finding.expected, list | tuple):
        text = "On this call it gave a tuple, where one value is wanted. A comma makes a tuple."
        in_code = in_code or [Clue.of("how-wrong", text)]
    found = [*in_code, *finding.clues, *error_clues(finding.got, trial.function)]
    if trial.exercise.calls and not finding.summary and not in_code:
        tried = Experiments(trial, Call(finding.args, finding.got, finding.expected))
        found += islice(patterns(tried), MOST_CLUES)
        found += islice(particulars(tried), 0 if found else MOST_CLUES)
    return found[:MOST_CLUES]


def comparison_clues(function: Function) -> Iterator[Clue]:
    if line := idle_comparison(function):
        yield Clue.of(
            "comparison",
            f"Line {line} of your function compares, and does nothing with the result. `==` only "
            "asks: `=` stores a value, and `return` hands one back.",
        )
    for node in nodes_in(function):
        match node:
            case ast.Assign(targets=[ast.Name()], value=test) | ast.If(test=test):
                parts = test.elts if isinstance(test, ast.Tuple) else []
                if parts and all(isinstance(part, ast.Compare) for part in parts):
                    yield Clue.of(
                        "comparison",
                        f"On line {node.lineno} of your function, a comma makes a tuple of the "
                        "comparisons, and that always counts as true. Which word joins them?",
                    )


def outside_clues(trial: Trial, args: Args) -> Iterator[Clue]:
    """A constant is no fault. A variable may be if it changes, is one of ours, or is a board."""
    for default in getattr(trial.function, "__defaults__", None) or ():
        if isinstance(default, list | dict | set) and default:
            text = "A default in your `def` line is made only once, and all calls share it."
            yield Clue.of("outside-name", f"{text} It now holds `{brief(default)}`.")
    ours = trial.exercise.solution.__code__.co_varnames
    for name, value in outside_variables(trial.function).items():
        is_changed = brief(value, 5000) != trial.outside_at_first.get(name)
        is_an_example = name.islower() and is_board(value) and any(map(is_board, args))
        if is_changed or name in ours or is_an_example:
            news = "and changes it" if is_changed else f"where it is `{brief(value)}`"
            yield Clue.of(
                "outside-name",
                f"Your code takes `{name}` from elsewhere in the notebook, {news}. Should it come "
                "from a parameter, or start afresh inside the function?",
            )


def is_board(value: Any) -> bool:
    """Tell whether this is a list of rows, which may be written as text."""
    is_text = type(value) is list and all(type(row) is str and row[1:] for row in value)
    return is_table([list(row) for row in value] if is_text else value)


def one_turn_clues(function: Function) -> Iterator[Clue]:
    """Find a loop that no turn gets to the end of."""
    for loop in (node for node in nodes_in(function) if isinstance(node, ast.For | ast.While)):
        can_go_on = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
        if isinstance(last := loop.body[-1], ast.Return) and not can_go_on:
            yield Clue.of(
                "one-turn",
                f"The `return` on line {last.lineno} of your function is inside a loop, so that "
                "loop never gets a second turn. How far should it be indented?",
            )


def error_clues(got: Any, function: Function) -> Iterator[Clue]:
    """Give the values on the learner's line that raised."""
    if not isinstance(got, Raised):
        return
    steps = traceback.walk_tb(got.error.__traceback__)
    own = [(frame, number) for frame, number in steps if is_own_frame(frame, function)]
    for frame, number in own[-1:]:
        nodes = ast.walk(ast.parse(source_of(frame.f_code) or ""))
        line = number - frame.f_code.co_firstlineno + 1
        names = [n.id for n in nodes if isinstance(n, ast.Name) and n.lineno == line]
        known = frame.f_locals
        if told := [in_words(name, known[name]) for name in dict.fromkeys(names) if name in known]:
            yield Clue.of("error", f"When the error came, {listed(told[:4])}.")


def in_words(name: str, value: Any) -> str:
    if isinstance(value, list | tuple | set | dict):
        return f"`{name}` was a {type(value).__name__} of length {len(value)}"
    return f"`{name}` was {'the text ' * isinstance(value, str)}`{brief(value)}`"


def patterns(tried: Experiments) -> Iterator[Clue]:
    """Yield what it does otherwise than ours, and what holds on every trial call."""
    if reads := read_clue(tried):
        yield reads
    answered = [call for call in tried.calls if call.has_answer]
    wrong = [call for call in answered if not call.is_right]
    lead = f"In {len(tried.calls)} trial calls,"
    if same := tried.shows_a_pattern(answered) and sameness(answered):
        yield Clue.of("how-wrong", f"{lead} {same}.")
    elif unused := tried.unused_parameters():
        names = listed([f"`{name}`" for name in unused], "or")
        text = f"Changing {names} never changed its answer, and it should."
        yield Clue.of("unused-parameter", text)
    if asked := ask_clue(tried):
        yield asked
    if condition := only_wrong_when(tried):
        yield Clue.of("where-wrong", f"{lead} it went wrong only when {condition}.")
    common = shared(contrasts(call.got, call.expected) for call in wrong)
    if tried.failing.has_answer and tried.shows_a_pattern(wrong) and common and not same:
        yield Clue.of("how-wrong", f"{lead} whenever its answer was wrong, {common[0]}.")


def particulars(tried: Experiments) -> Iterator[Clue]:
    """Yield what can be said where there is no pattern, as with two faults at once."""
    failing, calls = tried.failing, [call for call in tried.calls if call.got != Aborted()]
    right = [call for call in calls if call.is_right]
    wrong = [call for call in calls if call.has_answer and not call.is_right]
    if failing.has_answer and not isinstance(failing.got, int | float):
        for how in islice(contrasts(failing.got, failing.expected, in_detail=True), 1):
            yield Clue.of("how-wrong", f"On this call, {how}.")
    elif failing.has_answer and len(wrong) >= FEWEST:
        counts = Counter(how for call in wrong for how in contrasts(call.got, call.expected))
        for how in contrasts(failing.got, failing.expected):
            if counts[how] >= MOSTLY * len(wrong):
                text = f"In {counts[how]} of its {len(wrong)} wrong answers to trial calls, {how}."
                yield Clue.of("how-wrong", text)
                break
    elif failing.has_answer and len(calls) < FEWEST:
        for how in islice(contrasts(failing.got, failing.expected), 1):
            yield Clue.of("how-wrong", f"On this call, {how}.")
    if len(calls) >= FEWEST:
        if len(right) >= MOSTLY * len(calls):
            advice = "So much of it works. What is special about this call?"
        else:
            advice = "Work this call by hand, and see where `steps` first differs from you."
        count = f"{len(right) or 'none'} of {len(calls)}"
        yield Clue.of("where-wrong", f"It was right on {count} trial calls. {advice}")
