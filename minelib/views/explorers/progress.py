"""Mines placed against attempts made: a line that goes flat."""

from itertools import accumulate

from minelib.generator import PLACED, attempts
from minelib.level import Level
from minelib.views.chart import BLUE, DARK, HEIGHT, PURPLE, Chart, label
from minelib.views.frame import Explorer, Scene, seed_slider, slider

FULL_LEVEL = Level(30, 16, 471, (15, 8))  # So many mines that every seed runs until it repeats.
LAST_ATTEMPT, MOST_MINES = 650, 360


def progress_explorer(seed: int = 1) -> Explorer:
    """Show how far a seed gets on the 30x16 board, against the mines that are wanted."""
    chart = Chart()
    axes = chart.axes(0.08, 0.89, xlim=(0, LAST_ATTEMPT), ylim=(0, MOST_MINES + 30))
    axes.set(xlabel="attempts made", ylabel="mines placed", title="30x16, first click (15, 8)")
    chart.freeze()

    def show(seed: int, mines: int) -> Scene:
        placed = [0, *accumulate(int(fate == PLACED) for *_, fate in attempts(FULL_LEVEL, seed))]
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

    controls = {"seed": seed_slider(seed), "mines": slider("mines", 99, 1, MOST_MINES)}
    return Explorer(show, controls, height=HEIGHT)
