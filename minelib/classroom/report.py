"""What a class got wrong: the figures, the printed summary and the CSV."""

import csv
import io
from collections import Counter, defaultdict
from typing import NamedTuple

from minelib.checking.answers import shorten
from minelib.checking.course import Course
from minelib.checking.mistakes import Mistake
from minelib.checking.verdict import FAILED, NOT_ATTEMPTED, PASSED
from minelib.classroom.handed_in import NOT_CHECKED, Notebook

STATUSES = (PASSED, FAILED, NOT_ATTEMPTED, NOT_CHECKED)
AS_SAVED = (
    "These are the verdicts as the learners saved them. No code was run, and a saved verdict "
    "can be forged. Use this to plan the next lesson. For marks, run copies afresh first."
)


class Common(NamedTuple):
    times: int
    exercises: str
    mistake: Mistake


def totals(course: Course, notebooks: list[Notebook]) -> dict[str, Counter[str]]:
    """Count the statuses of each exercise that anyone handed in."""
    counts = {
        name: Counter(book.results[name].status for book in notebooks if name in book.results)
        for name in course.exercises
    }
    return {name: count for name, count in counts.items() if count}


def commonest(course: Course, notebooks: list[Notebook], most: int) -> list[Common]:
    """Count the notebooks with each mistake. One that spoils three exercises counts once."""
    files, exercises = defaultdict(set), defaultdict(set)
    for notebook in notebooks:
        for name, result in notebook.results.items():
            if result.mistake:
                files[mistake := course.mistake(name, result.mistake)].add(notebook.file)
                exercises[mistake].add(name)
    return [
        Common(len(files[key]), ", ".join(n for n in course.exercises if n in exercises[key]), key)
        for key in sorted(files, key=lambda key: -len(files[key]))[:most]
    ]


def summary(course: Course, notebooks: list[Notebook]) -> str:
    lines = [f"Notebooks: {len(notebooks)}. {AS_SAVED}", ""]
    lines.append(f"{'exercise':<18}" + "".join(f"{status:>15}" for status in STATUSES))
    for name, counts in totals(course, notebooks).items():
        row = f"{name:<18}" + "".join(f"{counts[status]:>15}" for status in STATUSES)
        lines.append(row + ("  (optional)" if course.exercises[name].optional else ""))
    if mistakes := commonest(course, notebooks, 5):
        lines += ["", "Commonest mistakes:"]
        lines += [f"{times:>4}  {m.id} in {where}: see {m.section}" for times, where, m in mistakes]
    if troubled := [notebook for notebook in notebooks if notebook.problems]:
        lines += ["", "Problems:"]
        lines += [f"  {shorten(notebook.file)}: {notebook.problem}" for notebook in troubled]
    return "\n".join(lines)


def as_text(field: str) -> str:
    """Keep a spreadsheet from reading a name as a formula."""
    is_formula = field.lstrip().startswith(tuple("=+-@＝＋－＠")) or field.startswith(("\t", "\r"))
    return f"'{field}" if is_formula else field


def csv_file(course: Course, notebooks: list[Notebook]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["file", "problem", *course.exercises])
    for notebook in notebooks:
        results = [notebook.results.get(name, "") for name in course.exercises]
        writer.writerow([as_text(notebook.file), notebook.problem, *results])
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark in front to mean UTF-8.
