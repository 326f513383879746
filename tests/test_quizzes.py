import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minelib.exercises import hunt, predict
from minelib.exercises.course import COURSE
from tests.helpers import define, own_copy

HUNTS = COURSE.hunts


@pytest.mark.parametrize("question", COURSE.predictions.values(), ids=COURSE.predictions)
def test_each_choice_has_its_own_reply(question):
    verdicts = {
        letter: predict(question.name, f" {letter.upper()})") for letter in question.replies
    }
    assert [letter for letter, verdict in verdicts.items() if verdict] == [question.answer]
    assert len({verdict.text for verdict in verdicts.values()}) == len(verdicts)
    assert {predict(question.name, odd).status for odd in ("?", ..., 7, "z")} == {"not attempted"}


def test_any_exposing_input_is_accepted_and_no_other():
    caught = [
        state for state in range(50400, 50500) if hunt("almost_next_value", state, quiet=True)
    ]
    assert caught == [50412] and hunt("almost_next_value", 2**32 - 1)
    assert hunt("almost_next_value", state=...).status == "not attempted"
    assert "takes `state`" in str(hunt("almost_next_value", 1, 2))


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("almost_next_value", [-5]),
        ("quick_zone_size", [5, 5, 9, 9]),
        ("sliced_count", [[[True], [True, False]], 0, 0]),
        ("thrifty_solve", ["30 16 99 15 8 1"]),
        ("values_for_column", [30, 30]),
    ],
)
def test_an_illegal_input_does_not_count(name, args):
    assert "legal input" in str(hunt(name, *args))


@pytest.mark.parametrize("name", HUNTS)
@given(data=st.data())
def test_a_hunt_answers_whatever_it_is_given(name, data):
    odd = st.integers(-1, 9) | st.sampled_from(
        [None, 2.5, 10**12, "6 6 7 3 3 99999", "x", [], [[1, 0]]]
    )
    args = [data.draw(odd) for _ in inspect.signature(HUNTS[name].faulty).parameters]
    assert hunt(name, *args, quiet=True).status in ("passed", "failed")


def test_an_input_on_which_the_faulty_function_hangs_exposes_it():
    assert "never finished" in str(hunt("thrifty_solve", "30 16 99 15 8 65537"))


def test_an_edited_function_is_shown_beside_the_original():
    edited = define("def quick_zone_size(w, h, x, y): return 3", "quick_zone_size")
    facts = dict(hunt(edited, 5, 1, 2, 0).facts)
    assert (facts["the original gave"], facts["yours gave"]) == (
        "6",
        "3",
    ) and "it gave" not in facts
    assert not hunt(edited, 5, 5, 2, 2)
    assert dict(hunt(own_copy(HUNTS["quick_zone_size"].faulty), 5, 1, 2, 0).facts)["it gave"] == "6"
