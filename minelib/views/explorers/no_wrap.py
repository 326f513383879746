"""What leaving out the wrap does: to one board, and to every seed."""

from itertools import islice

import numpy as np
from matplotlib.colors import ListedColormap
from numpy.typing import NDArray

from minelib.board import Board
from minelib.generator import attempts, landed
from minelib.level import Level
from minelib.prng import STATES, next_value, whole_sum
from minelib.views.cells import EMPTY, ZONE_KEY, board_grid, count_legend
from minelib.views.chart import HEIGHT, PURPLE, Chart
from minelib.views.frame import Explorer, Scene, seed_slider, slider
from minelib.views.painter import paint
from minelib.views.palette import HEX

LAST_STEP = 12


def unwrapped_value(state: int) -> int:
    return whole_sum(state) // 2**16


def wrap_explorer() -> Explorer:
    """Show a board made with the wrap, beside one made without."""
    controls = {"mines": slider("mines", 1, 1, 20), "seed": seed_slider(31)}
    return Explorer(show_boards, controls, height=350)


def show_boards(mines: int, seed: int) -> Scene:
    level = Level(7, 6, mines, (4, 2))
    right = landed(attempts(level, seed))
    wrong = landed(islice(attempts(level, seed, unwrapped_value), 1000))
    boards = [Board(level.mask(cells), first_click=level.first_click) for cells in (right, wrong)]
    wrapped, unwrapped = board_grid(boards[0], "With the wrap"), board_grid(boards[1], "No wrap")
    stray = set(wrong) - set(right)
    unwrapped.cross(stray)
    legend = count_legend(ZONE_KEY, (EMPTY.wrong(), "stray mine"))
    caption = f"Mines that land somewhere else with no wrap: {len(stray)} of {mines}."
    if len(right) < mines:
        caption += f"\nWith the wrap, this seed places only {len(right)}. Lesson 06 finds out why."
    return Scene(paint(wrapped, unwrapped, legend=legend, room=(860, 350)), caption)


def first_wrong_steps() -> NDArray[np.int64]:
    """Return, for each seed, the first n for which R(n) needs the wrap."""
    steps = np.zeros(STATES, dtype=np.int64)
    states = np.arange(STATES)
    for step in range(1, LAST_STEP + 1):
        overflows = whole_sum(states) >= 2**32
        steps[overflows & (steps == 0)] = step
        states = next_value(states)
    return steps


def wrong_step_explorer() -> Explorer:
    """Show a 256x256 heatmap: for each seed, the step at which no wrap first goes wrong."""
    steps = first_wrong_steps()
    last = int(steps.max())
    chart = Chart()
    whole = chart.axes(
        0.08, 0.33, xlabel="seed % 256", ylabel="seed // 256", title="All 65,536 seeds"
    )
    top = chart.axes(0.5, 0.36, xlabel="seed % 256", title="The top 8 rows, enlarged")
    for axes, rows in ((whole, 256), (top, 8)):
        cells = steps.reshape(256, 256)[:rows]
        image = axes.imshow(
            cells,
            cmap=ListedColormap(HEX[: 2 * last : 2]),
            vmin=0.5,
            vmax=last + 0.5,
            aspect="auto",
            interpolation="nearest",
        )
    chart.figure.colorbar(image, chart.axes(0.89, 0.02), label="first wrong step").ax.invert_yaxis()
    chart.freeze()
    overall = (
        f"Wrong at once: {np.mean(steps == 1):.0%} of the seeds. "
        f"Right for five values: {np.mean(steps > 5):.1%}. The last goes wrong at R({last})."
    )

    def show(seed: int) -> Scene:
        for axes in (whole, top):
            axes.plot(seed % 256, seed // 256, "o", ms=12, mfc="none", mec=PURPLE, mew=3)
        return Scene(
            chart.png(),
            f"With no wrap, seed {seed} (in the ring) first goes wrong at R({steps[seed]}).\n"
            + overall,
        )

    return Explorer(show, {"seed": seed_slider(31)}, height=HEIGHT)
