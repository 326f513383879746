import pytest
from hypothesis import given
from hypothesis import strategies as st

import minelib
from tests.helpers import EXAMPLES

CELLS = [(x, y) for y in range(6) for x in range(6)]


@pytest.fixture
def game():
    started = minelib.Game(6, 6, 7, seed=31)
    started.open(3, 3)
    return started


def test_the_first_click_makes_the_puzzles_board_and_opens_its_region(game):
    assert str(game.board) == EXAMPLES["6 6 7 3 3 31"]
    assert str(game).split() == ["??????", "?2222?", "?1..1?", "?31.1?", "??1.11", "??1..."]


def test_opening_every_safe_cell_wins(game):
    for cell in set(CELLS) - set(game.board.mine_cells):
        game.open(*cell)
    assert (game.status, game.mines_left, str(game)) == ("won", 0, str(game.board))


def test_a_mine_loses_and_ends_the_game(game):
    game.open(1, 0)
    game.open(0, 0)
    game.flag(0, 1)
    assert (game.status, (0, 0) in game.opened, game.flags) == ("lost", False, set())


def test_a_flag_guards_its_cell_until_it_is_taken_off(game):
    game.flag(1, 0)
    game.open(1, 0)
    assert (game.status, game.mines_left) == ("playing", 6)
    game.flag(1, 0)
    game.flag(3, 3)
    assert game.mines_left == 7


@pytest.mark.parametrize(
    ("flags", "status", "opens"),
    [([], "playing", False), ([(5, 3)], "playing", True), ([(5, 2)], "lost", True)],
)
def test_opening_around_a_number(game, flags, status, opens):
    for cell in flags:
        game.flag(*cell)
    game.open(4, 2)
    assert (game.status, (5, 1) in game.opened) == (status, opens)


def test_a_trapped_seed_is_explained_if_given_and_avoided_if_picked(monkeypatch):
    with pytest.raises(minelib.TrappedSeedError):
        minelib.Game(30, 16, 99, seed=1).open(15, 8)
    monkeypatch.setattr("random.randrange", lambda _: 1)
    picked = minelib.Game(30, 16, 99)
    picked.open(15, 8)
    assert (picked.seed, picked.board) == (2, minelib.generate(30, 16, 99, (15, 8), 2))


def test_a_cell_off_the_board_is_refused(game):
    with pytest.raises(minelib.LevelError, match="off the 6x6 board"):
        game.open(-1, 0)


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(CELLS)), max_size=40), st.integers(0, 99))
def test_any_play_keeps_the_rules(moves, seed):
    game = minelib.Game(6, 6, 4, seed)
    for flag, cell in moves:
        (game.flag if flag else game.open)(*cell)
    mines = set(game.board.mine_cells) if game.board else set()
    assert not game.opened & game.flags
    assert (game.status == "lost") == bool(game.opened & mines)
    assert (game.status == "won") == (game.opened == set(CELLS) - mines)
