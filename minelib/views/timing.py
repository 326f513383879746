"""A race between ways of counting, as the board grows."""

import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.ticker import StrMethodFormatter

from minelib.board import MINE
from minelib.generator import generate_fair
from minelib.views.chart import BLUE, DARK, PURPLE
from minelib.views.figure import NotebookFigure

SIDES = (10, 20, 40, 80, 160)
PENS = (("o-", BLUE), ("s--", PURPLE), ("^:", DARK), ("D-.", "#d95f02"))


def race(**ways: Callable[[list[list[bool]]], Any]) -> NotebookFigure:
    """Time each function on square boards with a mine in one cell of five, and plot the times."""
    boards = [generate_fair(side, side, side * side // 5, seed=1) for side in SIDES]
    grids = [(board.counts == MINE).tolist() for board in boards]
    figure = NotebookFigure(figsize=(8, 3.6))
    axes = figure.add_axes((0.11, 0.16, 0.86, 0.8), xscale="log", yscale="log")
    for index, (name, way) in enumerate(ways.items()):
        seconds = [min(timeit.repeat(partial(way, grid), number=1, repeat=2)) for grid in grids]
        style, colour = PENS[index % len(PENS)]
        axes.plot(SIDES, [1000 * time for time in seconds], style, color=colour, label=name)
    axes.set_xticks(SIDES, [f"{side}x{side}" for side in SIDES])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.set(xlabel="board", ylabel="milliseconds (each line is 10 times more)")
    axes.grid(axis="y")
    axes.legend()
    return figure
