"""Trying a learner's test on our right function, and on some wrong ones."""

import ast
import inspect
import re
from typing import Any

from minelib.checking import wording
from minelib.checking.answers import as_is, brief, fresh
from minelib.checking.checker import failed, not_attempted, unknown
from minelib.checking.course import Course
from minelib.checking.fingerprints import fingerprints
from minelib.checking.guard import Aborted, Guard, Raised
from minelib.checking.kinds import Catch, Function
from minelib.checking.slips import find_slip
from minelib.checking.source import idle_comparison, nodes_in, parameters_read, source_of, steps_of
from minelib.checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict


def catch(course: Course, test: Function) -> Verdict:
    if not inspect.isfunction(test):
        advice = "Give it your test's name alone, with no quotes and no brackets after it."
        return Verdict("Nothing to try.", advice, status=NOT_ATTEMPTED)
    names = [test.__name__, *(f"test_{name}" for name in inspect.signature(test).parameters)]
    if not (name := next((name for name in names if name in course.catches), None)):
        return unknown(test.__name__, course.catches)
    verdict = judge_test(course, course.catches[name], test)
    verdict.kind, verdict.exercise, verdict.fingerprint = "catch", name, fingerprints(test, name)
    return verdict


class Subject:
    """The function under test. A test cannot tell one from another but by its answers."""

    def __init__(self, function: Function, target: Catch) -> None:
        self.calls, self.last_call, like = 0, "", target.exercise.solution

        def call(*given: Any, **named: Any) -> Any:
            args = inspect.signature(like).bind(*given, **named).args
            self.calls += 1
            self.last_call = f"{like.__name__}({', '.join(map(brief, args))})"
            target.refuse_illegal(*args)  # There, a wrong version may differ for no good reason.
            result = function(*fresh(args))
            self.last_call += f" gave {brief(result)}"
            return result

        self.call = call


def judge_test(course: Course, target: Catch, test: Function) -> Verdict:
    name, right = test.__name__, target.exercise.solution
    if slip := find_slip(course, test, name):
        return failed(*slip)
    if (waiting := not_attempted(name, test)) is not None:
        return waiting
    if len(inspect.signature(test).parameters) != 1:
        text = f"A test takes the function to try: `def {name}({right.__name__}):`."
        return Verdict("Not yet.", text, status=FAILED)
    with Guard() as guard:
        subject = Subject(right, target)
        outcome = guard.call(test, [subject.call], as_is)
        if isinstance(outcome, Raised | Aborted):
            return fails_the_right_one(test, outcome, subject)
        if not subject.calls:
            parameter = next(iter(inspect.signature(test).parameters))
            text = f"Your test never calls `{parameter}`, the function that it is given."
            return Verdict("Not yet.", text, status=FAILED)
        outcomes = {
            suspect: guard.call(test, [Subject(suspect.function, target).call], as_is)
            for suspect in target.suspects
        }
    escaped = [suspect for suspect, outcome in outcomes.items() if not isinstance(outcome, Raised)]
    facts = [("got away" if s in escaped else "caught", f"one that {s.fault}") for s in outcomes]
    if slow := next((outcome for outcome in outcomes.values() if outcome == Aborted()), None):
        return Verdict("Not yet.", f"Your test {wording.what_happened(slow)}.", status=FAILED)
    count = f"{len(outcomes) - len(escaped)} of the {len(outcomes)}" if escaped else "all the"
    text = f"Your test passes our right `{right.__name__}`, and catches {count} wrong ones."
    if not escaped:
        return Verdict("Passed.", text, facts, status=PASSED)
    first = escaped[0]
    advice = empty_claim(test, right) or f"For the one that {first.fault}: {first.exposed_by}"
    is_as_given = target.start and steps_of(test) == steps_of(target.start)
    status = NOT_ATTEMPTED if is_as_given else FAILED
    return Verdict("Not yet.", text, facts, advice=[advice], status=status)


def empty_claim(test: Function, right: Function) -> str | None:
    """Find a line that was meant as a claim and is none. Other numbers would not help it."""
    if "assert" not in (source_of(test) or "assert"):
        return "Your test has no `assert`, so it can never fail. Start each claim with that word."
    if line := idle_comparison(test):
        return f"Line {line} of your test has no `assert`, so it can never fail."
    for node in nodes_in(test) if right.__annotations__.get("return") is not bool else ():
        match node:
            case ast.Assert(test=ast.Call(ast.Name(name))) if name in parameters_read(test):
                return f"Line {node.lineno} of your test does not say what the answer is. Add `==`."
    return None


def fails_the_right_one(test: Function, outcome: Raised | Aborted, subject: Subject) -> Verdict:
    facts = [("the last call", subject.last_call)] * bool(subject.calls)
    advice = "Each call must be legal, and each loop must end."
    if isinstance(outcome, Raised):
        facts.insert(0, ("your line", wording.own_line(outcome.error, test) or ""))
        if outcome.kind is AssertionError and re.search(r"== *-?\d+ *,", facts[0][1]):
            advice = "In an `assert`, a comma ends the claim. Put brackets round a pair: `(2, 3)`."
        elif outcome.kind is AssertionError and is_list_for_tuple(facts[0][1], subject):
            advice = "A list never equals a tuple. Write that answer in round brackets."
        elif outcome.kind is AssertionError:
            advice = "So that line claims something untrue. Work the answer out again, by hand."
        else:
            facts.append(("the error", wording.error_text(outcome.error)))
            advice = wording.about_error(outcome) or "Is that line a legal call?"
    news = "fails" if isinstance(outcome, Raised) else f"{wording.what_happened(outcome)}, with"
    text = f"Your test {news} our right version."
    return Verdict("Not yet.", text, facts, advice=[advice], status=FAILED)


def is_list_for_tuple(line: str, subject: Subject) -> bool:
    return bool(re.search(r"\) *== *\[", line)) and " gave (" in subject.last_call
