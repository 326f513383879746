"""Predictions and hunts."""

import inspect
from typing import Any

from minelib.checking.answers import as_value, fresh, shown
from minelib.checking.checker import unknown
from minelib.checking.course import Course
from minelib.checking.guard import Aborted, Guard
from minelib.checking.kinds import Args, Function, Hunt, Prediction
from minelib.checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict
from minelib.checking.wording import call_facts


def predict(course: Course, name: str, choice: Any) -> Verdict:
    if name not in course.predictions:
        return unknown(course.name_of(name), course.predictions)
    verdict = reply(course.predictions[name], str(choice).strip("().? ").lower())
    verdict.kind, verdict.exercise = "predict", name
    return verdict


def reply(prediction: Prediction, letter: str) -> Verdict:
    if letter == prediction.answer:
        return Verdict("Right.", prediction.replies[letter], status=PASSED)
    if letter in prediction.replies:
        return Verdict("Not this one.", prediction.replies[letter], status=FAILED)
    *others, last = prediction.replies
    text = f"Put one letter between the quotes ({', '.join(others)} or {last}), and run the cell."
    return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)


def hunt(course: Course, faulty: Function | str, args: Args, named: dict[str, Any]) -> Verdict:
    if (name := course.name_of(faulty)) not in course.hunts:
        return unknown(name, course.hunts)
    verdict = try_to_expose(course.hunts[name], args, named)
    verdict.kind, verdict.exercise = "hunt", name
    return verdict


def try_to_expose(target: Hunt, args: Args, named: dict[str, Any]) -> Verdict:
    signature = inspect.signature(target.faulty)
    if any(value is ... for value in (*args, *named.values())) or not (args or named):
        text = "Put an input of your own in place of each `...`, and run the cell."
        return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)
    try:
        args = signature.bind(*args, **named).args
    except TypeError:
        text = f"`{target.name}` takes `{', '.join(signature.parameters)}`. Give a value for each."
        return Verdict("Not yet.", text, status=FAILED)
    try:
        target.refuse_illegal(*args)
    except ValueError as error:
        text = "Only a legal input counts."
        return Verdict("Not yet.", text, [("this one", str(error))], status=FAILED)
    plain = tuple(value.item() if hasattr(value, "item") else value for value in args)
    right = target.right(*map(fresh, plain))
    with Guard() as guard:  # An input on which it hangs exposes it too.
        got = guard.call(target.faulty, map(fresh, plain), as_value)
    gave = "no answer: it never finished" if isinstance(got, Aborted) else shown(got)
    facts = [*call_facts(target.faulty, plain), ("it gave", gave)]
    if got != right:
        facts.append(("the answer is", shown(right)))
        return Verdict("Caught.", target.lesson_learnt, facts, status=PASSED)
    advice = [f"For a hint, run `hint({target.name})` in a new cell."]
    text = f"`{target.name}` is right on this input. Try another."
    return Verdict("Not yet.", text, facts, advice=advice, status=FAILED)
