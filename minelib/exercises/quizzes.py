"""predict and hunt."""

import inspect
from typing import Any

from minelib.board import LevelError
from minelib.exercises.answers import as_value, shown
from minelib.exercises.catalogue import by_name
from minelib.exercises.checker import name_of, unknown
from minelib.exercises.guard import Guard, Stopped
from minelib.exercises.judge import fresh
from minelib.exercises.kinds import Function, Hunt, Prediction
from minelib.exercises.verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict
from minelib.exercises.wording import call_facts


def predict(name: str, choice: Any = "?", *, quiet: bool = False) -> Verdict:
    """Commit to one of a question's lettered choices, and get a reply."""
    predictions = by_name(Prediction)
    if name in predictions:
        verdict = reply(predictions[name], str(choice).strip("().? ").lower())
        verdict.kind, verdict.exercise = "predict", name
    else:
        verdict = unknown(name_of(name), list(predictions))
    return verdict if quiet else verdict.show()


def reply(prediction: Prediction, letter: str) -> Verdict:
    if letter == prediction.answer:
        return Verdict("Right.", prediction.replies[letter], status=PASSED)
    if letter in prediction.replies:
        return Verdict("Not this one.", prediction.replies[letter], status=FAILED)
    *others, last = prediction.replies
    text = f"Put one letter between the quotes ({', '.join(others)} or {last}), and run the cell."
    return Verdict("Not attempted.", text, status=NOT_ATTEMPTED)


def hunt(faulty: Function | str, *args: Any, quiet: bool = False, **named: Any) -> Verdict:
    """Try to expose a faulty function with these arguments."""
    name, hunts = name_of(faulty), by_name(Hunt)
    if name in hunts:
        verdict = try_to_expose(hunts[name], args, named)
        verdict.kind, verdict.exercise = "hunt", name
    else:
        verdict = unknown(name, list(hunts))
    return verdict if quiet else verdict.show()


def try_to_expose(target: Hunt, args: tuple[Any, ...], named: dict[str, Any]) -> Verdict:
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
    except LevelError as error:
        text = "Only a legal input counts."
        return Verdict("Not yet.", text, [("this one", str(error))], status=FAILED)
    plain = tuple(value.item() if hasattr(value, "item") else value for value in args)
    right = target.right(*map(fresh, plain))
    with Guard() as guard:  # An input on which it hangs exposes it too.
        got = guard.call(target.faulty, map(fresh, plain), as_value)
    gave = "no answer: it never finished" if isinstance(got, Stopped) else shown(got)
    facts = [*call_facts(target.faulty, plain), ("it gave", gave)]
    if got != right:
        facts.append(("the answer is", shown(right)))
        return Verdict("Caught.", target.lesson_learnt, facts, status=PASSED)
    advice = [f"For a hint, run `hint({target.name})` in a new cell."]
    text = f"`{target.name}` is right on this input. Try another."
    return Verdict("Not yet.", text, facts, advice=advice, status=FAILED)
