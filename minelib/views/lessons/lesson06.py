"""What lesson 06 draws: seeds that never finish."""

from itertools import accumulate

import numpy as np

from minelib.board import cells_where
from minelib.census import take_census
from minelib.generator import PLACED, attempts
from minelib.level import Level
from minelib.prng import STATES, path_and_cycle
from minelib.views.cells import (
    CROSSED,
    Area,
)
from minelib.views.chart import PEN, Chart, dots, our_style
from minelib.views.frame import SEEDS, Explorer, Scene
from minelib.views.heat import Scale, paint_heat
from minelib.views.palette import BLUE, FOCUS, RULE

FULL_LEVEL = Level(30, 16, 471, (15, 8))  # So many mines that every seed runs until it repeats.
LAST_ATTEMPT, MOST_MINES = 650, 360


@our_style()
def progress_explorer(seed: int = 1) -> Explorer:
    """Show how far a seed gets on the 30x16 board, against the mines that are wanted."""
    chart = Chart(840, 340, "A chart of mines placed against attempts made. The line goes flat.")
    axes = chart.panel(60, 30, 670, 260, xlim=(0, LAST_ATTEMPT), ylim=(0, MOST_MINES + 30))
    axes.set(xlabel="attempts made", ylabel="mines placed", title="30x16, first click (15, 8)")
    chart.freeze()

    def show(seed: int, mines: int) -> Scene:
        placed = [0, *accumulate(int(a.fate == PLACED) for a in attempts(FULL_LEVEL, seed))]
        made, most = len(placed) - 1, placed[-1]
        axes.plot([0, LAST_ATTEMPT], [mines, mines], "--", color=PEN, linewidth=1)
        chart.label(axes, (LAST_ATTEMPT + 6, mines), "mines wanted", anchor="start")
        axes.plot([*range(made + 1), LAST_ATTEMPT], [*placed, most], color=BLUE, linewidth=2.5)
        axes.plot(made, most, "D", color=PEN, markersize=7)
        if most >= mines:
            axes.plot(placed.index(mines), mines, "o", ms=14, mfc="none", mec=FOCUS, mew=3)
            news = f"It finishes: mine {mines} lands at attempt {placed.index(mines)} (the ring)."
        else:
            news = f"It hangs: the line never reaches {mines}."
        return Scene(
            chart.picture(),
            f"Seed {seed} repeats itself after attempt {made} (the diamond). "
            f"The most mines that it can place: {most}.\n{news}",
        )

    controls = {"seed": (seed, *SEEDS), "mines": (99, 1, MOST_MINES)}
    return Explorer(show, controls)


TAIL = 3.2  # The drawn length of the way in. The cycle is a circle of radius 1.


@our_style()
def path_explorer(seed: int = 31) -> Explorer:
    """Walk a seed's states: first those that come once, then round the cycle."""
    chart = Chart(780, 330, "A line of states that leads into a circle of states.")
    axes = chart.panel(0, 0, 780, 330, xlim=(-TAIL - 1.3, 1.172), ylim=(-1.2, 1.2))
    axes.set_axis_off()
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
        axes.plot([xs[0], *-np.cos(ring)], [0, *np.sin(ring)], color=RULE, linewidth=1)
        dots(axes, xs, ys, 5, RULE)
        dots(axes, xs[: step + 1], ys[: step + 1], 8, BLUE)
        axes.plot(xs[index], ys[index], "o", ms=20, mfc="none", mec=FOCUS, mew=4)
        chart.label(axes, (xs[0] - 0.12, 0.18), "seed")
        axes.plot(-1, 0, "D", color=PEN, markersize=9)
        for x, y, words, states in (
            (-2.7, -0.3, "that come once", path),
            (0, 0.12, "in the cycle", cycle),
        ):
            chart.label(axes, (x, y), f"states {words}", 17)
            chart.label(axes, (x, y - 0.25), str(len(states)), 22)
        where = "on the way in" if step < len(path) else f"in the cycle, on lap {laps + 1}"
        return Scene(
            chart.picture(),
            f"Seed {seed} reaches its cycle (at the diamond) at step {len(path)}. "
            f"The cycle's length is {len(cycle)}.\n"
            f"At step {step} (circled) the state is {state}, {where}.",
        )

    controls = {"seed": (seed, *SEEDS), "step": (20, 0, 1200)}
    return Explorer(show, controls)


COLUMNS, ROWS = 20, 10
PAGE = COLUMNS * ROWS
TITLE = "Each cell is a seed: its row's number, plus its column's"
SCALE = Scale("most mines it can place", 0, MOST_MINES)


def percent(part: int, whole: int) -> str:
    """Never round to all or to none."""
    text = f"{part / whole:.1%}"
    return (
        {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(text, text) if 0 < part < whole else text
    )


def trap_explorer() -> Explorer:
    """Show a heatmap of 200 seeds at a time on the 30x16 board, and count all that are trapped."""
    # One census of a full board gives each seed's limit, and so answers for any number of mines.
    limits = take_census(30, 16, FULL_LEVEL.mines, (15, 8), progress=False).placed

    def show(mines: int, from_seed: int) -> Scene:
        first = from_seed
        page = limits[first : first + PAGE].reshape(ROWS, COLUMNS)
        area = Area(page, TITLE, crossed=set(cells_where(page < mines)), axes=("plus", "seed"))
        area.origin, area.steps = (0, first), (1, COLUMNS)
        trapped = int(np.count_nonzero(limits < mines))
        return Scene(
            paint_heat(area, scale=SCALE, legend={CROSSED: "trapped"}, room=(860, 440)),
            f"Mines wanted: {mines}. Trapped among seeds {first} to {first + PAGE - 1}: "
            f"{np.count_nonzero(page < mines)}.\n"
            f"Among all {STATES:,} seeds: {trapped:,}, which is {percent(trapped, STATES)}.",
        )

    controls = {"mines": (99, 1, MOST_MINES), "from_seed": (0, 0, STATES - PAGE)}
    return Explorer(show, controls)
