"""The report, over a made-up class whose notebooks were really run and then damaged."""

import copy
import csv
import json
import os
import re
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from minelib.checking.verdict import VERDICT_MIME
from minelib.classroom.handed_in import Notebook, Result, read_notebook
from minelib.classroom.report import as_text, commonest
from minelib.exercises.course import COURSE
from tests.helpers import execute

CELLS = [
    "from minelib.exercises import check",
    "%config InlineBackend.close_figures = True\ndef wrap32(n):\n    # é\n    return n % 2**32",
    "check(wrap32)",
    "def next_value(s):\n    return wrap32(214013 * s + 2531011) / 65536",
    "verdict = check(next_value)",
    "def wrap_signed(n):\n    ...",
    "check(wrap_signed)",
    "cell_at = lambda rows, x, y: 'z'\ncheck(cell_at)",
]
AS_RUN = {
    "cell_at": "failed",
    "wrap32": "passed",
    "next_value": "failed: true-division",
    "wrap_signed": "not attempted",
}
UNCHECKED = dict.fromkeys(AS_RUN, "not checked")
STORED = Path(__file__).with_name("stored") / "verdicts-v1.json"


def run(cells, folder):
    notebook = execute(new_notebook(cells=[new_code_cell(cell) for cell in cells]), folder)
    return json.loads(nbformat.writes(notebook))


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    return run(CELLS, tmp_path_factory.mktemp("run"))


@pytest.fixture(scope="module")
def made_up_class(worked, tmp_path_factory):
    """Return the folder, and for each file its results and a piece of its problem."""
    folder, expected = tmp_path_factory.mktemp("class"), {}

    def hand_in(name, content, results, problem=""):
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        if results is not None:
            expected[name] = results, problem

    def changed(change, only=None):
        notebook = copy.deepcopy(worked)
        for index, cell in enumerate(notebook["cells"]):
            if only in (None, index):
                cell.update(change)
        return notebook

    extra = {"cell_type": "code", "source": "def wrap_signed(n):\n    return 5", "outputs": []}
    edited = {"wrap32": "not checked", "next_value": "not checked"}
    hand_in("a/02_overflow.ipynb", worked, AS_RUN)
    hand_in("b/deep/final (2).IPYNB", worked, AS_RUN)
    hand_in("Ελένη 李 &amp;.ipynb", json.dumps(worked).encode("utf-16"), AS_RUN)
    hand_in("=1+1.ipynb", worked, AS_RUN)
    hand_in("reordered.ipynb", worked | {"cells": worked["cells"][::-1]}, AS_RUN)
    hand_in("no-metadata.ipynb", changed({"metadata": {}, "id": None}) | {"metadata": {}}, AS_RUN)
    hand_in(
        "cleared.ipynb",
        changed({"outputs": [], "execution_count": None}),
        UNCHECKED,
        "no saved outputs",
    )
    hand_in(
        "edited.ipynb",
        changed({"source": "def wrap32(n):\n    return n"}, 1),
        AS_RUN | edited,
        "wrap32 changed",
    )
    hand_in(
        "broken-code.ipynb",
        changed({"source": "def wrap32(n)\n"}, 1),
        AS_RUN | edited,
        "wrap32 changed",
    )
    hand_in(
        "new-version.ipynb",
        worked | {"cells": [*worked["cells"], extra]},
        AS_RUN | {"wrap_signed": "not checked"},
        "wrap_signed changed",
    )
    hand_in("bad-cell.ipynb", worked | {"cells": [7, {}, *worked["cells"]]}, AS_RUN, "damaged")
    hand_in(
        "bad-verdict.ipynb",
        changed({"outputs": [{"data": {VERDICT_MIME: "passed"}}]}, 6),
        AS_RUN | {"wrap_signed": "not checked"},
        "damaged",
    )
    again = run([*CELLS, "1 / 0", CELLS[3].replace(" / ", " // "), "check(next_value)"], folder)
    hand_in("twice.ipynb", again, AS_RUN | {"next_value": "passed"}, "raised ZeroDivisionError")
    hand_in(
        "twice-reordered.ipynb",
        again | {"cells": again["cells"][::-1]},
        AS_RUN | {"next_value": "passed"},
        "raised",
    )
    hand_in("cut-off.ipynb", json.dumps(worked).encode()[:900], {}, "corrupt")
    hand_in("empty.ipynb", b"", {}, "empty")
    hand_in("list.ipynb", [1], {}, "not a notebook")
    other = {"cells": [{"cell_type": "code", "source": "def solve(x): return x\ncheck(solve)"}]}
    hand_in("other-course.ipynb", other, {}, "not a minelib lesson")
    hand_in("a/.ipynb_checkpoints/02_overflow-checkpoint.ipynb", worked, None)
    hand_in("__MACOSX/._a.ipynb", b"\0", None)
    if os.name != "nt":
        hand_in("<img src=x>.ipynb", worked, AS_RUN)
    return folder, expected


def test_every_row_is_right_and_no_file_is_changed(made_up_class, minelib_command):
    folder, expected = made_up_class
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    result = minelib_command("report", folder, "--csv", "class.csv")
    assert result.exit_code == 0 and "as the learners saved them" in result.stdout
    assert Path("class.csv").read_bytes().startswith(b'\xef\xbb\xbf"file","problem","cell_at"')
    with open("class.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row.pop("file"): row for row in csv.DictReader(file)}
    assert set(rows) == set(map(as_text, expected)) and "'=1+1.ipynb" in rows
    for name, (results, problem) in expected.items():
        row = rows[as_text(name)]
        found = row.pop("problem")
        assert problem in found and bool(found) == bool(problem), name
        assert {exercise: status for exercise, status in row.items() if status} == results, name
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_the_page_stands_alone_and_says_what_to_teach_again(made_up_class, minelib_command):
    minelib_command("report", made_up_class[0])
    page = Path("class-report.html").read_text(encoding="utf-8")
    assert "Ελένη 李 &amp;amp;.ipynb" in page and not re.search("<img|<script|<link|http", page)
    assert re.search(r"true-division</b> in next_value.*?lesson 02, &quot;", page)


def test_a_notebook_saved_with_format_version_1_is_still_read():
    results = read_notebook(COURSE, STORED, "stored").results
    assert {name: str(result) for name, result in results.items()} == AS_RUN


@pytest.mark.parametrize(
    ("exercise", "id", "told", "section"),
    [
        ("fair_mines", "ignores-rng", "methods of `rng`", 'lesson 07, "A fair generator"'),
        ("solve", "helper-not-written", "calls first", 'lesson 05, "From the line to the board"'),
        ("mine_frequency", "rounded", "but rounded", 'lesson 07, "Measuring it"'),
        ("lcg_step", "missing-brackets", "add first", 'lesson 01, "A toy generator"'),
        ("render", "returns-in-the-loop", "first turn", 'lesson 05, "From counts to text"'),
        ("count_all", "aliased-rows", "one list", 'lesson 05, "From cells to a grid"'),
        ("solve", "or-for-and", "whole rows", 'lesson 03, "Near the click"'),
    ],
)
def test_a_mistake_has_its_message_and_its_own_section(exercise, id, told, section):
    handed_in = [Notebook("a.ipynb", {exercise: Result("failed", id)})]
    [(_, _, mistake)] = commonest(COURSE, handed_in, 5)
    assert told in mistake.message and str(mistake.section) == section


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


@given(data=st.data())
def test_no_damage_stops_the_run_or_makes_a_pass(worked, tmp_path_factory, data):
    notebook = target = copy.deepcopy(worked)
    *parents, last = data.draw(st.sampled_from(list(places_in(worked))[1:]))
    for key in parents:
        target = target[key]
    target[last] = data.draw(st.sampled_from([None, 5, "", "x\0", [], {}, [[]], {"a": []}]))
    file = tmp_path_factory.getbasetemp() / "damaged.ipynb"
    file.write_text(json.dumps(notebook), encoding="utf-8")
    results = read_notebook(COURSE, file, "damaged").results
    assert {name for name, result in results.items() if result.status == "passed"} <= {"wrap32"}
