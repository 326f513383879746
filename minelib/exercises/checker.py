"""check, hint and solution."""

import inspect
import sys
from collections import Counter
from typing import Any

from minelib.exercises import wording
from minelib.exercises.answers import shorten
from minelib.exercises.catalogue import by_name, did_you_mean
from minelib.exercises.guard import Guard, Raised, Stopped
from minelib.exercises.judge import Trial
from minelib.exercises.kinds import Exercise, Finding, Function, Hunt
from minelib.exercises.source import fingerprints, is_stub, own_functions, source_of
from minelib.exercises.verdict import FAILED, NOT_ATTEMPTED, PASSED, Note, Verdict

_hints_given: Counter[str] = Counter()


def name_of(function: Any) -> str:
    """Return the name from the `def` line, or the exercise's name if it is stored under that."""
    if isinstance(function, str):
        return function
    name, inner = str(getattr(function, "__name__", "")), getattr(function, "func", function)
    code = inner if inspect.isfunction(inner) else vars(type(inner)).get("__call__")
    homes = (getattr(code, "__globals__", {}), vars(sys.modules["__main__"]))
    given = [
        known for known in by_name(Exercise) for home in homes if home.get(known, ...) is function
    ]
    return given[0] if given and name not in given else name


def unknown(name: str, names: list[str]) -> Verdict:
    return Verdict(
        "No such exercise.",
        did_you_mean(name, names),
        [("your name", shorten(name))],
        status=NOT_ATTEMPTED,
    )


def check(function: Function, *, quiet: bool = False) -> Verdict:
    """Check the exercise that has this function's name. Show the verdict, unless `quiet`."""
    name, exercises = name_of(function), by_name(Exercise)
    if not callable(function):
        advice = (
            "Give it the function's name alone, with no quotes and no brackets after it, as in "
            "`check(cell_at)`."
        )
        verdict = Verdict("Nothing to check.", advice, status=NOT_ATTEMPTED)
    elif name not in exercises:
        verdict = unknown(name, list(exercises))
    else:
        try:
            verdict = judge(exercises[name], function)
        except KeyboardInterrupt:
            raise Interrupted from None
        verdict.exercise, verdict.fingerprint = name, fingerprints(function, name)
    return verdict if quiet else verdict.show()


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return ["You interrupted the check. Nothing is lost: run the cell again when you like."]


def judge(exercise: Exercise, function: Function) -> Verdict:
    name = exercise.name
    waiting = f"Write `{name}` in place of the `...`, run its cell, and then run this one."
    if is_stub(function):
        return Verdict("Not attempted.", waiting, status=NOT_ATTEMPTED)
    if complaint := wrong_parameters(exercise, function):
        return Verdict("Not yet.", complaint, status=FAILED)
    with Guard() as guard:
        trial = Trial(exercise, function, guard)
        finding = trial.first_failure()
        if finding and is_placeholder(finding.got):
            return Verdict("Not attempted.", waiting, status=NOT_ATTEMPTED)
        if finding and exercise.picture and worth_a_picture(finding):
            finding = finding._replace(picture=exercise.picture(trial.ask, *finding.args))
    if finding:
        return failure(exercise, function, finding, was_stopped=guard.stops > 0)
    tried = exercise.tried
    if trial.swept < len(exercise.sweep):
        tried = "every case that it had time for, the hard ones among them. It is very slow"
    return Verdict("Passed.", f"`{name}` is right on {tried}.", status=PASSED)


def wrong_parameters(exercise: Exercise, function: Function) -> str | None:
    names = list(inspect.signature(exercise.solution).parameters)
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return (
            f"The check calls `{exercise.name}({', '.join(names)})`. Does your `def` line have "
            "one parameter for each of those?"
        )
    return None


def is_placeholder(got: Any) -> bool:
    return got is ... or (isinstance(got, Raised) and got.kind is NotImplementedError)


def worth_a_picture(finding: Finding) -> bool:
    if isinstance(finding.got, Raised):
        return finding.got.kind is IndexError  # It helps to see which edge the cell is on.
    return not (finding.summary or finding.got is None or isinstance(finding.got, Stopped))


def failure(exercise: Exercise, function: Function, finding: Finding, was_stopped: bool) -> Verdict:
    facts = wording.call_facts(exercise.solution, finding.args)
    facts += wording.outcome_facts(finding, function)
    mistake, advice = finding.mistake, [finding.message]
    if isinstance(finding.got, Raised) and not mistake:
        advice.append(wording.ABOUT_ERRORS.get(finding.got.kind, ""))
    helpers = own_functions(function, exercise.name)
    if unwritten := [
        name for name in by_name(Exercise) if name in helpers and is_stub(helpers[name])
    ]:
        mistake = "helper-not-written"
        advice = [
            f"It calls `{unwritten[0]}`, which is not written yet. Write that first, and run its "
            "cell."
        ]
    elif not was_stopped and (name := first_failing(helpers, but=exercise.name)):
        advice.append(f"Start with your `{name}`: it is called here, and fails its own check.")
    return Verdict(
        "Not yet.",
        f"`{exercise.name}` {finding.summary or wording.what_happened(finding.got)}.",
        facts,
        finding.picture,
        [*filter(None, advice), f"For a hint, run `hint({exercise.name})` in a new cell."],
        status=FAILED,
        mistake=mistake,
    )


def first_failing(functions: dict[str, Any], but: str = "") -> str | None:
    """Return the first of these, in the order of the course, that is an exercise and is wrong."""
    for name, exercise in by_name(Exercise).items():
        if name in functions and name != but and not wrong_parameters(exercise, functions[name]):
            with Guard() as guard:
                if Trial(exercise, functions[name], guard).first_failure():
                    return name
    return None


def with_help() -> dict[str, Exercise | Hunt]:
    return {**by_name(Exercise), **by_name(Hunt)}


def hint(function: Function | str) -> Note:
    """Show one more hint for an exercise or a hunt, each time that it is called."""
    name, known = name_of(function), with_help()
    if name not in known:
        return unknown(name, list(known)).show()
    hints = known[name].hints
    given = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    if given < len(hints):
        more = "Run this cell again for the next hint."
    else:
        more = f"That was the last hint. `solution({name})` shows an answer."
    earlier = [f"(Hint {n}: {text})" for n, text in enumerate(hints[: given - 1], start=1)]
    return Note(f"Hint {given} of {len(hints)}.", hints[given - 1], advice=[*earlier, more]).show()


def solution(function: Function | str) -> Note:
    """Show the solution that the checker itself uses."""
    name, known = name_of(function), with_help()
    if name not in known:
        return unknown(name, list(known)).show()
    item = known[name]
    if isinstance(item, Hunt):
        code = ", ".join(f"{key}={value!r}" for key, value in item.example.items())
        return Note("One answer.", item.lesson_learnt, [("", code)]).show()
    text = (
        "Read it, then write your own without looking. The `: int` and `->` parts are optional "
        "notes on types."
    )
    return Note("One solution.", text, [("", source_of(item.solution) or "")]).show()
