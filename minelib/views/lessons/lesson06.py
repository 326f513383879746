"""What lesson 06 draws: seeds that never finish."""

from itertools import accumulate

import numpy as np

from minelib.board import cells_where
from minelib.census import take_census
from minelib.generator import PLACED, attempts
from minelib.level import Level
from minelib.prng import STATES, path_and_cycle
from minelib.views.cells import EMPTY, Legend, heat_grid
from minelib.views.chart import BLUE, DARK, GREY, HEIGHT, PURPLE, Chart, label
from minelib.views.frame import SEEDS, Explorer, Scene
from minelib.views.painter import paint

FULL_LEVEL = Level(30, 16, 471, (15, 8))  # So many mines that every seed runs until it repeats.
LAST_ATTEMPT, MOST_MINES = 650, 360


def progress_explorer(seed: int = 1) -> Explorer:
    """Show how far a seed gets on the 30x16 board, against the mines that are wanted."""
    chart = Chart()
    axes = chart.axes(0.08, 0.89, xlim=(0, LAST_ATTEMPT), ylim=(0, MOST_MINES + 30))
    axes.set(xlabel="attempts made", ylabel="mines placed", title="30x16, first click (15, 8)")
    chart.freeze()

    def show(seed: int, mines: int) -> Scene:
        placed = [0, *accumulate(int(a.fate == PLACED) for a in attempts(FULL_LEVEL, seed))]
        made, most = len(placed) - 1, placed[-1]
        axes.plot([0, LAST_ATTEMPT], [mines, mines], "--", color=DARK, linewidth=1)
        label(axes, [(52, mines + 14)], ["mines wanted"])
        axes.plot([*range(made + 1), LAST_ATTEMPT], [*placed, most], color=BLUE, linewidth=2.5)
        axes.plot(made, most, "D", color=DARK, markersize=7)
        if most >= mines:
            axes.plot(placed.index(mines), mines, "o", ms=14, mfc="none", mec=PURPLE, mew=3)
            news = f"It finishes: mine {mines} lands at attempt {placed.index(mines)} (the ring)."
        else:
            news = f"It is trapped: the line never reaches {mines}."
        return Scene(
            chart.png(),
            f"Seed {seed} repeats itself after attempt {made} (the diamond). "
            f"The most mines that it can place: {most}.\n{news}",
        )

    controls = {"seed": (seed, *SEEDS), "mines": (99, 1, MOST_MINES)}
    return Explorer(show, controls, height=HEIGHT)


TAIL = 3.2  # The drawn length of the way in. The cycle is a circle of radius 1.


def path_explorer(seed: int = 31) -> Explorer:
    """Walk a seed's states: first those that come once, then round the cycle."""
    chart = Chart()
    axes = chart.bare_axes(0, 1, xlim=(-TAIL - 1.5, 1.4), ylim=(-1.3, 1.3))
    chart.freeze()

    def show(seed: int, step: int) -> Scene:
        path, cycle = path_and_cycle(seed)
        laps, around = divmod(max(step - len(path), 0), len(cycle))
        index = min(step, len(path)) + around
        state = (path + cycle)[index]
        turn = 2 * np.pi * np.arange(len(cycle)) / len(cycle)
        xs = np.append(np.linspace(-TAIL - 1, -1, len(path), endpoint=False), -np.cos(turn))
        ys = np.append(np.zeros(len(path)), np.sin(turn))
        ring = np.linspace(0, 2 * np.pi, 80)
        axes.plot([xs[0], *-np.cos(ring)], [0, *np.sin(ring)], color=GREY, linewidth=1)
        axes.plot(xs, ys, "o", color=GREY, markersize=4)
        axes.plot(xs[: step + 1], ys[: step + 1], "o", color=BLUE, markersize=6)
        axes.plot(xs[index], ys[index], "o", ms=16, mfc="none", mec=PURPLE, mew=3)
        axes.plot(-1, 0, "D", color=DARK, markersize=7)
        label(axes, [(-2.7, -0.3), (0, 0.12)], ["states that come once", "states in the cycle"], 17)
        for x, y, number in ((-2.7, -0.55, len(path)), (0, -0.13, len(cycle))):
            digits = str(number)
            places = [(x + 0.11 * (at - (len(digits) - 1) / 2), y) for at in range(len(digits))]
            label(axes, places, digits, 22)
        where = "on the way in" if step < len(path) else f"in the cycle, on lap {laps + 1}"
        return Scene(
            chart.png(),
            f"Seed {seed} reaches its cycle (at the diamond) at step {len(path)}. "
            f"The cycle's length is {len(cycle)}.\n"
            f"At step {step} (in the ring) the state is {state}, {where}.",
        )

    controls = {"seed": (seed, *SEEDS), "step": (20, 0, 1200)}
    return Explorer(show, controls, height=HEIGHT)


COLUMNS, ROWS = 20, 10
PAGE = COLUMNS * ROWS
TRAP_LEGEND = Legend(((EMPTY.wrong(), "trapped"),), "most mines\nit can place", ("0", "180", "360"))


def trap_explorer() -> Explorer:
    """Show a heatmap of 200 seeds at a time on the 30x16 board, and count all that are trapped."""
    # One census of a full board gives each seed's limit, and so answers for any number of mines.
    limits = take_census(30, 16, FULL_LEVEL.mines, (15, 8), progress=False).placed

    def show(mines: int, from_seed: int) -> Scene:
        first = from_seed
        page = limits[first : first + PAGE].reshape(ROWS, COLUMNS)
        grid = heat_grid(page, MOST_MINES, digits=True)
        grid.axes = ("add this to the row's seed", "")
        grid.origin, grid.row_step = (0, first), COLUMNS
        grid.cross(cells_where(page < mines))
        trapped = np.count_nonzero(limits < mines)
        return Scene(
            paint(grid, legend=TRAP_LEGEND),
            f"Mines wanted: {mines}. Trapped among seeds {first} to {first + PAGE - 1}: "
            f"{np.count_nonzero(page < mines)}.\n"
            f"Among all {STATES:,} seeds: {trapped:,}, which is {trapped / STATES:.1%}.",
        )

    controls = {"mines": (99, 1, MOST_MINES), "from_seed": (0, 0, STATES - PAGE)}
    return Explorer(show, controls)
