import hashlib
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minelib
from benchmarks import plain
from minelib.census import attempts_before_repeat
from minelib.generator import MOST_ATTEMPTS
from minelib.level import Level
from tests.helpers import EXAMPLES, puzzle_lines


def generate(width, height, mines, x, y, seed):
    return minelib.generate(width, height, mines, first_click=(x, y), seed=seed)


@pytest.mark.parametrize(("line", "board"), EXAMPLES.items())
def test_the_published_boards(line, board):
    assert str(generate(*map(int, line.split()))) == board


@given(puzzle_lines())
def test_agrees_with_a_plain_version(line):
    width, height, mines = line[:3]
    placed = plain.place(*line)
    if len(placed) == mines:
        assert str(generate(*line)) == plain.text(width, height, placed)
        return
    with pytest.raises(minelib.TrappedSeedError) as caught:
        generate(*line)
    assert caught.value.placed == len(placed)
    if caught.value.working_seed is not None:
        assert len(plain.place(*line[:5], caught.value.working_seed)) == mines


def test_a_trap_says_how_far_it_got_and_what_works():
    with pytest.raises(minelib.TrappedSeedError, match="88 of 99.*Seed 2 works") as caught:
        generate(30, 16, 99, 15, 8, 1)
    assert pickle.loads(pickle.dumps(caught.value)).working_seed == 2


@pytest.mark.parametrize("line", [(30, 16, 400, 15, 8, 1), (5000, 5000, 10**6, 0, 0, 1)])
def test_a_level_that_no_seed_finishes_points_to_the_fair_generator(line):
    with pytest.raises(minelib.TrappedSeedError, match="generate_fair") as caught:
        generate(*line)
    assert caught.value.working_seed is None


def test_no_seed_makes_more_than_the_most_attempts():
    assert attempts_before_repeat().max() + 1 == MOST_ATTEMPTS  # A 32-bit seed adds one.


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (("6", 6, 7, 3, 3, 31), "width must be a whole number"),
        ((6, 6.5, 7, 3, 3, 31), "height must be a whole number"),
        ((0, 6, 7, 3, 3, 31), "width must be from 1"),
        ((6, 6, -1, 3, 3, 31), "number of mines"),
        ((6, 4, 7, 3, 4, 31), "off the 6x4 board"),
        ((6, 6, 28, 3, 3, 31), "at most 27"),
        ((6, 6, 7, 3, 3, 2**32), "seed must be from 0 to 4294967295"),
        ((6, 6, 7, 3, 3, None), "seed must be a whole number"),
        ((5001, 5000, 7, 3, 3, 31), "25,000,000"),
    ],
)
def test_bad_levels_name_their_cause(line, cause):
    with pytest.raises(minelib.LevelError, match=cause):
        generate(*line)


def test_small_numpy_integers_do_not_overflow():
    line = (30, 16, 99, 15, 8, 100)
    assert generate(*np.array(line, dtype=np.uint8)) == generate(*line)


def test_counts_cannot_be_changed():
    board = generate(7, 5, 3, 1, 3, 31)
    assert board.counts.shape == (5, 7)
    with pytest.raises(ValueError, match="read-only"):
        board.counts[0, 0] = 5


@given(puzzle_lines(), st.booleans())
def test_a_fair_board_is_legal_and_can_be_made_again(line, with_click):
    width, height, mines, x, y, seed = line
    click = (x, y) if with_click else None
    board = minelib.generate_fair(width, height, mines, click, seed)
    assert len(board.mine_cells) == mines
    assert str(board) == plain.text(width, height, set(board.mine_cells))
    assert not with_click or board.counts[y, x] == 0
    assert minelib.generate_fair(width, height, mines, click, board.seed) == board


def test_a_fair_board_with_no_seed_is_new_each_time_and_keeps_its_seed():
    first, second = (minelib.generate_fair(30, 16, 99) for _ in range(2))
    assert first != second
    assert minelib.generate_fair(30, 16, 99, seed=first.seed) == first


def test_every_fair_layout_comes_up_about_equally():
    tally = Counter(minelib.generate_fair(5, 2, 2, (0, 0), seed) for seed in range(6000))
    assert len(tally) == 15
    assert sum((count - 400) ** 2 / 400 for count in tally.values()) < 45  # chi-square, 14 degrees


def test_a_fair_seed_keeps_its_board_in_every_release():
    boards = [minelib.generate_fair(30, 16, 99, click, 2027) for click in (None, (3, 15))]
    digest = hashlib.sha256("".join(map(str, boards)).encode()).hexdigest()
    assert digest[:16] == "d1209aaddca9d7ba"


def test_a_level_cannot_be_changed_once_it_is_checked():
    level = Level(5, 4, 3, (0, 0))
    for name in ("width", "height", "mines", "first_click", "safe_zone", "free_cells"):
        with pytest.raises(AttributeError):
            setattr(level, name, 99)
    assert {level, Level(5, 4, 3, [0, 0])} == {level} and not hasattr(level.safe_zone, "add")
