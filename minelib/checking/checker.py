"""From a learner's function to a verdict."""

import inspect
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from minelib.checking import mistakes, wording
from minelib.checking.answers import as_unordered, shorten
from minelib.checking.clues import find_clues
from minelib.checking.course import COPY, Course, is_copy
from minelib.checking.fingerprints import fingerprints, variable_prints
from minelib.checking.guard import OUT_OF_TIME, Aborted, Guard, Raised
from minelib.checking.kinds import Args, Exercise, Finding, Function
from minelib.checking.slips import find_slip
from minelib.checking.source import (
    OURS,
    first_gap,
    is_stub,
    is_unwritten,
    origin,
    own_functions,
    steps_of,
)
from minelib.checking.trial import Trial
from minelib.checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict

ENOUGH = 300  # A slow function passes on so many cases, mixed, if there is no time for them all.

last_failed: dict[str, Args] = {}  # by exercise, for `steps`


def unknown(name: str, names: Iterable[str]) -> Verdict:
    close = get_close_matches(name.lower(), list(names), n=1)
    text = f"Did you mean `{close[0]}`?" if close else f"The names are: {', '.join(names)}."
    return Verdict("No such exercise.", text, [("your name", shorten(name))], status=NOT_ATTEMPTED)


def check(course: Course, function: Function) -> Verdict:
    name = course.name_of(function)
    if not callable(function):
        advice = "Give it the function's name alone, with no quotes and no brackets after it."
        return Verdict("Nothing to check.", advice, status=NOT_ATTEMPTED)
    if name not in course.exercises:
        return unknown(name, course.exercises)
    verdict = judge(course, course.exercises[name], function)
    if is_copy(function):
        verdict.advice = [
            line.replace(f"steps({name})", f"steps({COPY}{name})") for line in verdict.advice
        ]
        verdict.text = verdict.text.replace(f"`{name}`", f"`{COPY}{name}`")
    elif not origin(function):  # One that was brought in belongs to another lesson's record.
        verdict.exercise, verdict.fingerprint = name, fingerprints(function, name)
        verdict.variables = variable_prints(function)
    if verdict.status != NOT_ATTEMPTED:
        verdict.advice += whose_code(course, function, name)
    return verdict


def whose_code(course: Course, function: Function, name: str) -> list[str]:
    """Where `bring_in` has a part in it, say whose helpers ran."""
    helpers = helpers_of(course, function, name)
    groups: dict[str, list[str]] = {"your": [], "our": []}
    for other, helper in helpers.items():
        groups["our" if origin(helper) == OURS else "your"].append(f"`{other}`")
    words = [f"{whose} {wording.listed(names)}" for whose, names in groups.items() if names]
    return [f"It ran with {', and with '.join(words)}."] * any(map(origin, helpers.values()))


def judge(course: Course, exercise: Exercise, function: Function, explain: bool = True) -> Verdict:
    if origin(function) == OURS:
        text = f"This `{exercise.name}` is ours: `bring_in` put it here."
        return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)
    name = function.__name__ if is_copy(function) else exercise.name
    if not origin(function) and (slip := find_slip(course, function, name)):
        return failed(*slip)
    if (waiting := not_attempted(exercise.name, function, exercise.start)) is not None:
        return waiting
    if complaint := wrong_parameters(exercise, function):
        return Verdict("Not yet.", complaint, status=FAILED)
    with Guard() as guard:
        trial = Trial(exercise, function, guard)
        finding = trial.first_failure()
        if not finding or finding.mistake is mistakes.TOO_SLOW_TO_CHECK:
            return right_so_far(trial, is_finished=not finding)
        if is_placeholder(finding.got):
            return unwritten(exercise.name)
        if not explain:  # A picture may need matplotlib, which a site loads late.
            return Verdict("Not yet.", "", status=FAILED)
        last_failed[exercise.name] = finding.args
        if exercise.picture and worth_a_picture(finding):
            finding = finding._replace(picture=exercise.picture(trial.both_results, *finding.args))
        return failure(course, trial, finding)


def unwritten(name: str) -> Verdict:
    text = f"Write `{name}` in place of the `...`, run its cell, and then run this one."
    return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)


def not_attempted(name: str, function: Function, start: Function | None = None) -> Verdict | None:
    """Say so if the function is a stub, has a gap left, or is the faulty code that was given."""
    if is_stub(function):
        return unwritten(name)
    if gap := first_gap(function):
        text = f"Fill in each `...` in `{name}`, run its cell, and then run this one."
        return Verdict("Not attempted.", text, [("the next gap", gap)], status=NOT_ATTEMPTED)
    if start and inspect.isfunction(function) and steps_of(function) == steps_of(start):
        text = f"`{name}` still has the fault. Mend it, run its cell, and then run this one."
        return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)
    return None


def failed(mistake: mistakes.Mistake, text: str) -> Verdict:
    return Verdict("Not yet.", text, advice=[mistake.message], status=FAILED, mistake=mistake.id)


def right_so_far(trial: Trial, is_finished: bool) -> Verdict:
    exercise, tried = trial.exercise, trial.tried
    every = len(exercise.sweep) + len(exercise.calls)
    if not is_finished or (trial.untried_calls and tried < ENOUGH):
        text = f"`{exercise.name}` is so slow that there was time for only {tried:,} calls."
        return failed(mistakes.TOO_SLOW_TO_CHECK, text)
    if ours := trial.ours_called():
        text = f"`{exercise.name}` hands its work to our `{ours.__qualname__}`."
        return failed(mistakes.HANDED_TO_OURS, text)
    coverage = exercise.coverage_text or f"all {every:,} cases"
    if tried < every:
        coverage = (
            f"the {tried:,} of {every:,} cases that there was time for, from the simplest to the "
            "hardest. It is very slow"
        )
    return Verdict("Passed.", f"`{exercise.name}` is right on {coverage}.", status=PASSED)


def wrong_parameters(exercise: Exercise, function: Function) -> str | None:
    names = list(inspect.signature(exercise.solution).parameters)
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return (
            f"The check calls `{exercise.name}({', '.join(names)})`. Does your `def` line have "
            "one parameter for each of those?"
        )
    except ValueError:  # Some of Python's own functions do not tell. Calling it will show.
        pass
    return None


def is_placeholder(got: Any) -> bool:
    return got is ... or (isinstance(got, Raised) and got.kind is NotImplementedError)


def worth_a_picture(finding: Finding) -> bool:
    if isinstance(finding.got, Raised):
        return finding.got.kind is IndexError  # It helps to see which edge the call is on.
    return not (finding.summary or finding.got is None or isinstance(finding.got, Aborted))


def helpers_of(course: Course, function: Function, name: str) -> dict[str, Function]:
    """Return the other exercises that the function calls, in the order of the course."""
    called = own_functions(function, name)
    return {other: called[other] for other in course.exercises if other in called and other != name}


def unwritten_helper(course: Course, function: Function, name: str) -> str | None:
    helpers = helpers_of(course, function, name)
    return next((other for other, helper in helpers.items() if is_unwritten(helper)), None)


def first_failing(course: Course, functions: dict[str, Any], guard: Guard) -> str | None:
    """Return the first of these, in the order of the course, that is an exercise and is wrong."""
    for name, exercise in course.exercises.items():
        if (
            name in functions
            and not origin(functions[name])
            and not wrong_parameters(exercise, functions[name])
        ):
            finding = Trial(exercise, functions[name], guard).first_failure()
            if finding and getattr(finding.got, "reason", None) != OUT_OF_TIME:
                return name
    return None


def failure(course: Course, trial: Trial, finding: Finding) -> Verdict:
    name, function, guard = trial.exercise.name, trial.function, trial.guard
    called = function.__name__ if is_copy(function) else name
    facts = wording.call_facts(trial.exercise.solution, finding.args, called)
    facts += wording.outcome_facts(finding, function)
    for said, value, truer in (
        ("yours gave", finding.as_given or finding.got, "yours, sorted"),
        ("the answer is", finding.expected, "the answer, in any order"),
    ):
        if trial.exercise.normalise is as_unordered and type(value) is list and value[1:]:
            facts = [(label.replace(said, truer), text) for label, text in facts]
    mistake = finding.mistake
    advice = [mistake.message if mistake else finding.advice]
    if isinstance(finding.got, Raised) and not mistake:
        advice.append(wording.about_error(finding.got))
    if helper := unwritten_helper(course, function, name):
        mistake = mistakes.HELPER_NOT_WRITTEN
        advice = [f"It calls `{helper}`, which is not written yet. {mistake.message}"]
    elif not guard.aborts and (
        helper := first_failing(course, helpers_of(course, function, name), guard)
    ):
        advice.append(f"Start with your `{helper}`: it is called here, and fails its own check.")
    more = f"For a hint, run `hint({name})` in a new cell. `steps({name})` shows it line by line."
    return Verdict(
        "Not yet.",
        f"`{name}` {finding.summary or wording.what_happened(finding.got)}.",
        facts,
        finding.picture,
        [*filter(None, advice), more],
        status=FAILED,
        mistake=mistake.id if mistake else None,
        clues=[] if mistake is mistakes.HELPER_NOT_WRITTEN else find_clues(trial, finding),
    )
