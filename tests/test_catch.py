import pytest

from minelib.exercises import catch, hint
from minelib.exercises.course import COURSE
from tests.helpers import define, own_copy, run_cells


def tried(body, first_line="def test_wrap32(wrap32):"):
    name = first_line.split()[1].split("(")[0]
    return catch(define(f"{first_line}\n {body}", name), quiet=True)


@pytest.mark.parametrize("name", COURSE.catches)
def test_our_test_catches_all_and_the_one_to_start_from_catches_none(name):
    target = COURSE.catches[name]
    assert catch(own_copy(target.solution)).status == "passed" and "Hint" in str(hint(name))
    weak = catch(own_copy(target.start))
    assert weak.status == "not attempted" and {fate for fate, _ in weak.facts} == {"got away"}


def test_it_says_which_got_away_and_what_would_expose_it():
    verdict = tried("assert wrap32(number=2**32 + 5) == 5")
    assert [fate for fate, _ in verdict.facts] == ["caught", "got away", "got away", "got away"]
    assert verdict.status == "failed" and "a large number that still fits" in verdict.advice[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert wrap32(2**32) == 1", "wrap32(4294967296) gave 0"),
        ("assert wrap32(2) == 3, 4", "Put brackets round a pair"),
        ("assert False", "fails our right version"),
        ("assert wrap32() == 1", "TypeError"),
        ("assert wrap23(1) == 1", "Is it spelt right?"),
        ("assert 1 == 1", "never calls `wrap32`"),
        ("return wrap32(2**33) == 0", "has no `assert`"),
        ("assert wrap32(1) == 1\n wrap32(2**33) == 0", "Line 3 of your test has no `assert`"),
        ("assert wrap32(5)", "Line 2 of your test does not say what the answer is"),
        ("while True: wrap32(1)", "still running"),
        ("assert wrap32.__name__ == 'call' and wrap32(1)", "catches 0 of the 4"),
    ],
)
def test_a_test_that_is_no_good_is_told_why(body, words):
    verdict = tried(body)
    assert verdict.status == "failed" and words in str(verdict)


def test_a_list_in_place_of_a_tuple_is_not_put_down_to_arithmetic():
    verdict = tried("assert to_cell(139, 492, 12, 7) == [7, 2]", "def test_to_cell(to_cell):")
    assert "round brackets" in verdict.advice[0]


@pytest.mark.parametrize("cell", ["0, 1", "2, 0", "-1, 0"])
def test_a_cell_off_the_board_catches_nothing(cell):
    verdict = tried(f"assert f([[True, False]], {cell}) >= 0", "def test_count_neighbours(f):")
    assert verdict.status == "failed" and "off the 2x1 board" in str(verdict)


def test_the_parameter_can_name_the_function_under_test():
    assert tried("assert wrap32(1) == 1", "def mine(wrap32):").exercise == "test_wrap32"
    assert "A test takes the function" in str(tried("assert wrap32(1)", "def test_wrap32():"))
    assert "Did you mean `test_wrap32`" in str(tried("assert f(1)", "def test_wrap23(f):"))
    assert tried("...").status == catch("test_wrap32").status == "not attempted"


def test_an_assert_that_has_lost_its_indent_is_pointed_out(tmp_path):
    cell = "def test_wrap32(f):\n    assert f(5) == 5\nassert 1 + 1 == 2"
    told = run_cells(tmp_path, "from minelib.exercises import catch", cell, "catch(test_wrap32)")
    assert "The `assert` on line 3 is outside `test_wrap32`" in told[-1][0]
