"""Hints and solutions."""

from collections import Counter

from minelib.checking.checker import unknown
from minelib.checking.course import Course
from minelib.checking.kinds import Function, Hunt
from minelib.checking.source import source_of
from minelib.checking.verdict import Note

_hints_given: Counter[str] = Counter()


def hint(course: Course, function: Function | str) -> Note:
    name, known = course.name_of(function), course.exercises | course.hunts
    if name not in known:
        return unknown(name, known)
    hints = known[name].hints
    given = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    if given < len(hints):
        more = "Run this cell again for the next hint."
    else:
        more = f"That was the last hint. `solution({name})` shows an answer."
    earlier = [f"(Hint {n}: {text})" for n, text in enumerate(hints[: given - 1], start=1)]
    return Note(f"Hint {given} of {len(hints)}.", hints[given - 1], advice=[*earlier, more])


def solution(course: Course, function: Function | str) -> Note:
    name, known = course.name_of(function), course.exercises | course.hunts
    if name not in known:
        return unknown(name, known)
    if isinstance(item := known[name], Hunt):
        code = ", ".join(f"{key}={value!r}" for key, value in item.example.items())
        return Note("One answer.", item.lesson_learnt, [("", code)])
    text = "Read it, then write your own without looking."
    if item.solution.__annotations__:
        text += " The `: int` and `->` parts are optional notes on types."
    return Note("One solution.", text, [("", source_of(item.solution) or "")])
