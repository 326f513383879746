"""A benchmark fails when what it times fails, and a baseline does our job and no more."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import minelib
from benchmarks import plain, sliders
from benchmarks.tutorial import tutorial_figure


@pytest.fixture
def core():
    pytest.importorskip("scipy", reason="The benchmarks need the dev extra.")
    from benchmarks import core

    return core


@pytest.mark.parametrize("weigh", [False, True])
def test_a_failing_process_is_not_timed(core, weigh, tmp_path):
    with pytest.raises(RuntimeError, match="exited with 1, not 0.\nthe cause"):
        core.process(tmp_path, "-c", "raise SystemExit('the cause')", weigh=weigh)


def test_a_command_must_end_as_expected(core, tmp_path):
    good, trapped = "generate 30 16 99 15 8 100", "generate 30 16 99 15 8 1"
    assert core.command(tmp_path, good, 1) > 0
    with pytest.raises(RuntimeError, match="exited with 1, not 0"):
        core.command(tmp_path, trapped, 1)
    assert core.command(tmp_path, trapped, 1, status=1) > 0
    with pytest.raises(RuntimeError, match="exited with 0, not 1"):
        core.command(tmp_path, good, 1, status=1)


def test_the_tutorial_leaves_empty_cells_blank():
    plt.switch_backend("agg")
    figure = tutorial_figure(minelib.Board([[True, False, False, False]]))
    plt.close(figure)
    assert [text.get_text() for text in figure.axes[0].texts] == ["#", "1"]


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8), elements=st.booleans()))
def test_the_plain_text_agrees_with_each_cell_asking(is_mine):
    height, width = is_mine.shape

    def symbol(x, y):
        count = is_mine[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].sum()
        return "#" if is_mine[y, x] else str(count or ".")

    rows = ["".join(symbol(x, y) for x in range(width)) for y in range(height)]
    mines = {(x, y) for y, x in np.argwhere(is_mine).tolist()}
    assert plain.text(width, height, mines) == "\n".join(rows)


def test_the_plain_classic_board_is_a_real_one():
    counts = np.array(plain.classic_counts(5, 9, 12))
    assert counts.shape == (5, 9) and (counts == -1).sum() == 12
    assert (minelib.Board(counts == -1).counts == counts).all()


def test_the_stopwatch_times_a_slow_slider_and_fails_a_dead_one(lab):
    slow = sliders.BARE.replace(
        "str(change.new)", '__import__("time").sleep(0.5) or str(change.new)'
    )
    dead = sliders.BARE.replace("str(change.new)", '"0"').replace("label", "other")
    with sliders.shown(lab, dead, slow) as (dead_box, slow_box):
        assert sliders.step(slow_box, "seed", 3) >= 0.5
        with pytest.raises(Exception, match="No step changed"):
            sliders.step(dead_box, "seed", 2)
