import itertools

import numpy as np
import pytest

import minelib
from benchmarks import plain
from minelib import census as census_module


@pytest.mark.parametrize(
    ("level", "trapped", "first", "boards"),
    [
        ((6, 6, 7, (3, 3)), 68, 1469, 31_955),
        ((9, 9, 10, (4, 4)), 68, 1006, 45_123),
        ((16, 16, 40, (8, 8)), 563, 245, 47_143),
        ((30, 16, 99, (15, 8)), 2326, 1, 44_141),
    ],
)
def test_the_known_figures(level, trapped, first, boards):
    census = minelib.take_census(*level)
    assert (len(census.trapped), census.trapped[0], census.distinct_boards) == (
        trapped,
        first,
        boards,
    )


@pytest.mark.parametrize("level", [(7, 4, 9, (6, 1)), (3, 11, 5, (0, 10))])
def test_equals_generate_seed_by_seed(level, monkeypatch):
    monkeypatch.setattr("minelib.generator.NEARBY", 0)
    census = minelib.take_census(*level)
    layouts, trapped = census.is_mine(np.arange(65536)), []
    for seed in range(65536):
        try:
            board = minelib.generate(*level, seed)
        except minelib.TrappedSeedError as trap:
            trapped.append(seed)
            assert census.placed[seed] == trap.placed
        else:
            assert ((board.counts == -1) == layouts[seed]).all()
    assert census.trapped.tolist() == trapped


@pytest.mark.parametrize("line", [(5, 3, 4, 4, 0), (2, 2, 0, 0, 1), (9, 1, 6, 2, 0)])
def test_equals_a_plain_loop(line):
    census = minelib.take_census(*line[:3], line[3:])
    trapped, shares, boards = plain.census(*line)
    assert (census.trapped.tolist(), census.distinct_boards) == (trapped, boards)
    assert np.allclose(census.frequency, shares)


def test_a_level_that_no_seed_finishes_has_no_boards():
    census = minelib.take_census(30, 16, 400, (0, 0))
    assert (len(census.trapped), census.distinct_boards, census.frequency.max()) == (65536, 0, 0)


def test_a_large_level_is_refused():
    with pytest.raises(minelib.LevelError, match="at most 10,000 cells"):
        minelib.take_census(101, 100, 5, (0, 0))


@pytest.mark.parametrize(("seconds_a_batch", "shown"), [(0.01, False), (0.5, True)])
def test_progress_shows_after_a_second(monkeypatch, capsys, seconds_a_batch, shown):
    monkeypatch.setattr(census_module, "monotonic", itertools.count(0, seconds_a_batch).__next__)
    minelib.take_census(5, 5, 2, (0, 0))
    assert ("100%" in capsys.readouterr().err) == shown
