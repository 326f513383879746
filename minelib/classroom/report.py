"""What a class got wrong: the figures, the printed summary and the CSV."""

import csv
import io
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from minelib.classroom.course import Place, places
from minelib.classroom.handed_in import NOT_CHECKED, Notebook
from minelib.exercises.answers import shorten
from minelib.exercises.catalogue import by_name
from minelib.exercises.judge import ANY_EXERCISE
from minelib.exercises.kinds import Exercise
from minelib.exercises.verdict import FAILED, NOT_ATTEMPTED, PASSED

STATUSES = (PASSED, FAILED, NOT_ATTEMPTED, NOT_CHECKED)
AS_SAVED = (
    "These are the verdicts as the learners saved them. No code was run, and a saved verdict "
    "can be forged. Use this to plan the next lesson. For marks, run copies afresh first."
)


class Common(NamedTuple):
    times: int
    exercises: str
    mistake: str
    message: str
    teach_again: Place


def status_of(result: str) -> str:
    return result.partition(":")[0]


def totals(notebooks: list[Notebook]) -> dict[str, Counter[str]]:
    """Count the statuses of each exercise that anyone handed in."""
    counts = {
        name: Counter(status_of(book.results[name]) for book in notebooks if name in book.results)
        for name in places()
    }
    return {name: count for name, count in counts.items() if count}


def commonest(notebooks: list[Notebook], most: int) -> list[Common]:
    """Count the notebooks with each mistake. One that spoils three exercises counts once."""
    files, exercises = defaultdict(set), defaultdict(set)
    for notebook in notebooks:
        for name, result in notebook.results.items():
            if mistake := result.partition(": ")[2]:
                files[key := (mistake, *explain(name, mistake))].add(notebook.file)
                exercises[key].add(name)
    return [
        Common(
            len(files[key]), ", ".join(name for name in places() if name in exercises[key]), *key
        )
        for key in sorted(files, key=lambda key: -len(files[key]))[:most]
    ]


@cache
def explain(name: str, mistake_id: str) -> tuple[str, Place]:
    """Return what the learner was told, and the first place where that can go wrong."""
    exercises = by_name(Exercise)
    told = exercises[name].message_of(mistake_id)
    if not told:
        return ANY_EXERCISE.get(mistake_id, ""), places()[name]
    origin = next(key for key in places() if told in (m.message for m in exercises[key].mistakes))
    return told, places()[origin]


def summary(notebooks: list[Notebook]) -> str:
    lines = [f"Notebooks: {len(notebooks)}. {AS_SAVED}", ""]
    lines.append(f"{'exercise':<18}" + "".join(f"{status:>15}" for status in STATUSES))
    for name, counts in totals(notebooks).items():
        lines.append(f"{name:<18}" + "".join(f"{counts[status]:>15}" for status in STATUSES))
    if mistakes := commonest(notebooks, 5):
        lines += ["", "Commonest mistakes:"]
        lines += [
            f"{m.times:>4}  {m.mistake} in {m.exercises}: see {m.teach_again}" for m in mistakes
        ]
    if troubled := [notebook for notebook in notebooks if notebook.problems]:
        lines += ["", "Problems:"]
        lines += [f"  {shorten(notebook.file)}: {notebook.problem}" for notebook in troubled]
    return "\n".join(lines)


def as_text(field: str) -> str:
    """Keep a spreadsheet from reading a name as a formula."""
    return (
        f"'{field}"
        if field.lstrip().startswith(tuple("=+-@＝＋－＠")) or field.startswith(("\t", "\r"))
        else field
    )


def csv_file(notebooks: list[Notebook]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["file", "problem", *places()])
    for notebook in notebooks:
        results = [notebook.results.get(name, "") for name in places()]
        writer.writerow([as_text(notebook.file), notebook.problem, *results])
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark in front to mean UTF-8.
