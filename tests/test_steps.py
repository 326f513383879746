import sys

import pytest

from minelib.checking.source import plain_source
from minelib.exercises import check, steps
from minelib.exercises.course import COURSE
from tests.helpers import define, own_copy, with_the_others

ENDLESS = plain_source(COURSE.exercises["place_mines"].solution).replace(
    "state = next_value(state)", "state = next_value(seed)", 1
)
FAR_EDGE = """
def count_neighbours(grid, x, y):
    count = 0
    for column in (x - 1, x):
        count += grid[y][column]
    return count
"""


def scene(view, step):
    view.controls["step"].value = step
    assert view.error is None
    return view.scene


def test_it_goes_through_the_call_that_failed():
    function = define(FAR_EDGE, "count_neighbours")
    assert "`steps(count_neighbours)`" in str(check(function))
    view = steps(function)
    assert "Line 3 has run. It changed column." in scene(view, 2).caption
    assert "column = -1" in scene(view, 3).picture.description
    assert "Times read" in view.scene.picture.description and "The answer is" in view.scene.caption


def test_a_line_never_breaks_inside_a_short_row():
    view = steps(define(FAR_EDGE, "count_neighbours"), [[True] * 4] * 3, 1, 1)
    assert view.scene.picture.parts.count("[" + ",\xa0".join(["True"] * 4) + "]") == 3


def test_an_endless_loop_shows_what_never_changes():
    function, tracer = with_the_others(ENDLESS, "place_mines"), sys.gettrace()
    view = steps(function, 7, 5, 2, click_x=1, click_y=3, seed=31)
    assert "no change in placed, x and y" in view.scene.caption and sys.gettrace() is tracer
    assert view.controls["step"].max > 300 and "in placed: 1" in scene(view, 50).picture.description


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(n):\n return [1][n]", "raised IndexError"),
        ("def f(n):\n return f(n)", "RecursionError"),
        ("def f(n):\n for _ in range(999): n += 1\n return n", "it gave 1002"),
        ("def f(n):\n return input()", "did not finish"),
        ("def f(n):\n big = 10**9999\n return '<b>'", "it gave '<b>'"),
        ("def f(n):\n while True:\n  try: n += 1\n  except: pass", "did not finish"),
        ("def f(n): ...", "Write `f` first"),
        ("def f(n, m):\n return n", "`steps(f, n, m)`"),
        ("def f(n):\n yield n", "No line of `f` ran"),
    ],
)
def test_any_function_gets_an_answer(source, words):
    view = steps(define(source, "f"), 3)
    assert words in repr(view)
    if hasattr(view, "scene"):
        assert "<b>" not in scene(view, view.controls["step"].max).picture.parts


@pytest.mark.parametrize("name", COURSE.exercises)
def test_each_solution_can_be_stepped_through(name):
    view = steps(own_copy(COURSE.exercises[name].solution))
    if hasattr(view, "scene"):
        assert " gave " in scene(view, view.controls["step"].max).caption
    else:
        assert not COURSE.exercises[name].calls


def test_a_parameter_that_should_change_and_does_not_is_named():
    source = "def stuck(day, top):\n    while day > top:\n        if day > 9:\n            day -= 1"
    assert "no change in day." in steps(define(source, "stuck"), 5, 1).scene.caption
