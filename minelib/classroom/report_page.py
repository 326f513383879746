"""The class report as one HTML page that needs no other file."""

from collections import defaultdict
from html import escape

from minelib.checking.course import Course
from minelib.checking.verdict import PASSED, prose
from minelib.classroom.handed_in import Notebook, Result
from minelib.classroom.report import AS_SAVED, STATUSES, commonest, totals

SIGNS = dict(zip(STATUSES, "✓✗·?", strict=True))
STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; color: #111; background: #fff; }
p, .list { max-width: 70em; }
table { border-collapse: collapse; }
th, td { border: 1px solid #b4b9bf; padding: 2px 8px; text-align: left; vertical-align: top; }
.map td, .key { text-align: center; min-width: 1.5em; padding: 1px 2px; print-color-adjust: exact; }
.map tbody th { font-weight: normal; max-width: 24em; overflow-wrap: anywhere; }
.map thead th { position: sticky; top: 0; background: #fff; vertical-align: bottom; }
.map thead span { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap; }
.key { display: inline-block; }
.passed { background: #225ea8; color: #fff; }
.failed { background: #f6a04d; }
.not-attempted { background: #f3f4f6; }
.not-checked { background: #ffffc0; }
"""


def learners(notebooks: list[Notebook]) -> dict[str, dict[str, Result]]:
    """Return the heatmap's rows. A subfolder in which no exercise comes twice is one learner."""
    folders = defaultdict(list)
    for notebook in notebooks:
        folders[notebook.file.rpartition("/")[0]].append(notebook)
    rows = {}
    for folder, books in folders.items():
        merged = {name: result for book in books for name, result in book.results.items()}
        if (
            folder
            and sum(bool(book.results) for book in books) > 1
            and len(merged) == sum(len(book.results) for book in books)
        ):
            rows[f"{folder}/"] = merged
        else:
            rows |= {book.file: book.results for book in books}
    return rows


def square(name: str, result: Result | None) -> str:
    if result is None:
        return "<td></td>"
    status = result.status
    title = escape(f"{name}: {result}")
    return f'<td class="{status.replace(" ", "-")}" title="{title}">{SIGNS[status]}</td>'


def heatmap(course: Course, notebooks: list[Notebook]) -> str:
    counts = totals(course, notebooks)
    titles = (escape(f"{course.exercises[name].section.lesson} {name}") for name in counts)
    heads = "".join(f"<th><span>{title}</span></th>" for title in titles)
    rows = []
    for learner, results in learners(notebooks).items():
        squares = "".join(square(name, results.get(name)) for name in counts)
        rows.append(f"<tr><th>{escape(learner)}</th>{squares}</tr>")
    passes = "".join(f"<td>{count[PASSED]}</td>" for count in counts.values())
    keys = " &nbsp; ".join(
        f'<span class="key {status.replace(" ", "-")}">{sign}</span> {status}'
        for status, sign in SIGNS.items()
    )
    return (
        f"<p>{keys}. Point at a square to see its mistake.</p>"
        f'<table class="map"><thead><tr><th></th>{heads}</tr></thead><tbody>{"".join(rows)}</tbody>'
        f"<tfoot><tr><th>passed</th>{passes}</tr></tfoot></table>"
    )


def listing(heads: list[str], rows: list[list[str]]) -> str:
    """Return a table. Its cells are HTML already."""
    lines = ["".join(f"<th>{head}</th>" for head in heads)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return (
        f'<table class="list"><tr>{"</tr><tr>".join(lines)}</tr></table>'
        if rows
        else "<p>None.</p>"
    )


def page(course: Course, notebooks: list[Notebook]) -> bytes:
    mistakes = [
        [str(times), f"<b>{m.id}</b> in {where}", prose(m.message), escape(str(m.section))]
        for times, where, m in commonest(course, notebooks, 10)
    ]
    problems = [[escape(book.file), escape(book.problem)] for book in notebooks if book.problems]
    parts = [
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Class report</title>',
        f"<style>{STYLE}</style><h1>Class report</h1><p>Notebooks: {len(notebooks)}. "
        f"{AS_SAVED}</p>",
        "<h2>Commonest mistakes</h2>",
        listing(["Notebooks", "Mistake", "What they were told", "Teach again"], mistakes),
        "<h2>Learners by exercises</h2>",
        heatmap(course, notebooks),
        "<h2>Files with problems</h2>",
        listing(["File", "Problem"], problems),
        "</html>",
    ]
    return "\n".join(parts).encode()
