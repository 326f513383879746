"""The toy generator's period, for every a and c at once."""

from functools import cache

from minelib.views.cells import EMPTY, Legend, Outline, heat_grid
from minelib.views.explorers.clock import BELOW_M, LARGEST_CLOCK, toy_period
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint
from minelib.views.palette import FOCUS


def period_explorer() -> Explorer:
    """Show a heatmap of the period from seed 0, with a across and c down."""
    controls = {
        "a": slider("a", 5, 0, 15),
        "c": slider("c", 3, 0, 15),
        "m": slider("m", 16, 2, LARGEST_CLOCK),
    }
    return Explorer(show, controls, {name: BELOW_M[name] for name in "ac"})


@cache
def periods(m: int) -> list[list[int]]:
    return [[toy_period(0, a, c, m) for a in range(m)] for c in range(m)]


def show(a: int, c: int, m: int) -> Scene:
    grid = heat_grid(periods(m), m, digits=True)
    grid.axes = ("a", "c")
    grid.outlines.append(Outline([(a, c)], FOCUS))
    legend = Legend(((EMPTY._replace(edge=FOCUS), "your a and c"),), "period", ("0", str(m)))
    full = sum(row.count(m) for row in periods(m))
    return Scene(
        paint(grid, legend=legend),
        f"From seed 0, ({a} * state + {c}) % {m} has period {periods(m)[c][a]}.\n"
        f"Pairs of a and c that visit all {m} states: {full} of {m * m}.",
    )
