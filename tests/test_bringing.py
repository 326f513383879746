import json
import sys

import pytest

from minelib.checking.source import plain_source
from minelib.checking.verdict import VERDICT_MIME
from minelib.exercises import check, gather
from minelib.exercises.course import COURSE
from tests.helpers import define

OURS = {name: plain_source(exercise.solution) for name, exercise in COURSE.exercises.items()}
BRING = "from minelib.exercises import bring_in\nnote = bring_in({})"
OWN_STEP = [
    "import math, minelib\nfrom minelib import next_value, views",
    "A, C = 214013, 2531011\nraise SystemExit",
    "def total(s):\n    return math.prod([A, s]) + C\nprint(input())",
    "def next_value(s): ...",
    "%%time\ndef next_value(s):\n    return wrap32(total(s)) >> 16",
    "def wrap32(n):\n    return n",
]


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, *sources):
        cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
        (tmp_path / name).write_text(json.dumps({"cells": cells}), encoding="utf-8-sig")

    return save


def test_a_passing_function_comes_with_its_helpers_and_a_failing_one_is_replaced(save):
    save("02_overflow.ipynb", *OWN_STEP)
    home = define(BRING.format("'next_value'"))
    assert home["note"].facts == [
        ("wrap32", "ours, as 02_overflow.ipynb has an answer that does not pass here"),
        ("next_value", "yours, from 02_overflow.ipynb"),
    ]
    assert home["next_value"](57855) == 57896 and "views" not in home


def test_an_error_inside_one_of_ours_points_at_the_learners_own_line():
    source = "\ndef first_values(seed, count):\n return [next_value(str(seed))]"
    verdict = check(define(BRING.format("'next_value'") + source, "first_values"), quiet=True)
    assert dict(verdict.facts)["your line"].startswith("return [next_value(str(seed))]")
    assert "`state`" not in "".join(verdict.clues)


def test_their_tables_come_whole_and_clash_with_nothing(save):
    table = "C = []\nfor n in (1, 32):\n    C.append(n)\nC.remove(1)\nprint(C, input())"
    save("02_overflow.ipynb", table, "def wrap32(number):\n    return number % 2 ** C[0]")
    home = define("C = 'before'\n" + BRING.format("'wrap32'"))
    assert home["C"] == "before" and "yours" in str(home["note"])
    home["C"] = "after"
    assert home["wrap32"](2**32 + 5) == 5


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        (None, "lesson 02 is not in this folder"),
        (["def wrap32(number): ..."], "no answer saved"),
        (["from minelib.exercises.lesson02 import wrap32"], "no answer saved"),
        (["def wrap32(n):\n    while True: pass"], "does not pass"),
        (["M = int(input())", "def wrap32(n): return n % M"], "cannot run here"),
    ],
)
def test_ours_stands_in_and_the_reason_is_given(save, cells, why):
    if cells:
        save("02_overflow.ipynb", *cells)
    home = define(BRING.format("'wrap32'"))
    assert why in str(home["note"]) and home["wrap32"](2**32 + 5) == 5
    verdict = check(home["wrap32"])
    assert not verdict and VERDICT_MIME not in verdict._repr_mimebundle_()


def test_a_kept_copy_is_used_where_the_lesson_has_nothing(save, tmp_path):
    (tmp_path / "02_overflow.ipynb").write_bytes(b"{")
    save("02_overflow-kept.ipynb", OURS["wrap32"])
    assert "yours, from 02_overflow-kept.ipynb" in str(define(BRING.format("'wrap32'"))["note"])


def test_a_function_that_is_written_here_is_called_and_is_never_replaced(save):
    save("04_neighbour_counting.ipynb", OURS["count_all"])
    bring = BRING.format("'place_mines', 'count_all'")
    home = define("\n".join([bring, OURS["make_grid"], OURS["render"], OURS["solve"]]))
    verdict = check(home["solve"])
    assert verdict and set(verdict.fingerprint) == {"solve", "make_grid", "render"}
    assert "It ran with your `count_all`, `make_grid` and `render`, and with our `wrap32`" in str(
        verdict
    )
    assert dict(gather(home["solve"]).facts)["yours"] == "make_grid, count_all, render, solve"
    define("def neighbours(x, y, width, height): return []\n" + bring, namespace=home)
    assert dict(home["note"].facts)["neighbours"] == "yours, from this notebook"
    assert "Start with your `neighbours`" in str(check(home["solve"]))


def test_a_copy_to_break_is_checked_and_counts_for_nothing():
    verdict = check(define("def broken_wrap32(number): return number", "broken_wrap32"))
    assert verdict.mistake == "no-wrap" and "steps(broken_wrap32)" in str(verdict)
    assert dict(verdict.facts)["the call"].startswith("broken_wrap32(")
    assert VERDICT_MIME not in verdict._repr_mimebundle_()


def test_a_failing_function_is_passed_over_without_a_picture(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "minelib.views.heat", None)
    save("03_safe_zone.ipynb", "def safe_zone_size(*_): return 9")
    assert "does not pass here" in str(define(BRING.format("'safe_zone_size'"))["note"])
