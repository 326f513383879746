"""What lesson 01 draws: random numbers."""

from functools import cache

import numpy as np

from minelib.views.cells import (
    FOCUS_EDGE,
    MINE_KEY,
    MINE_LOOK,
    Area,
    Look,
    Outline,
    plain_grid,
)
from minelib.views.chart import Chart, dots, our_style
from minelib.views.frame import Explorer, Limits, Scene, explorer
from minelib.views.heat import Scale, paint_heat
from minelib.views.painter import paint
from minelib.views.palette import BLUE, FOCUS, RULE, STEPS

LARGEST_CLOCK, SHOWN = 24, 40
BELOW_M: Limits = dict.fromkeys(["a", "c", "seed"], lambda v: v.m - 1)


def toy_states(seed: int, a: int, c: int, m: int, count: int) -> list[int]:
    states = [seed]
    for _ in range(count):
        states.append((a * states[-1] + c) % m)
    return states


def toy_period(seed: int, a: int, c: int, m: int) -> int:
    """Return the length of the loop. After m steps the state is sure to be on it."""
    return len(set(toy_states(seed, a, c, m, 2 * m)[m:]))


@our_style()
def clock_explorer() -> Explorer:
    """Show where (a * state + c) % m goes, on a clock with m marks."""
    chart = Chart(840, 350, "A clock with an arrow for each step, and a chart of the same states.")
    face = chart.panel(0, 0, 350, 350, xlim=(-1.4, 1.4), ylim=(-1.4, 1.4))
    face.set_axis_off()
    line = chart.panel(420, 30, 410, 270, xlim=(-1, SHOWN + 1), ylim=(-1, LARGEST_CLOCK))
    line.set(xlabel="step", ylabel="state", title="The same states, step by step")
    chart.freeze()

    def show(a: int, c: int, m: int, seed: int) -> Scene:
        states = toy_states(seed, a, c, m, SHOWN)
        visited = list(dict.fromkeys(states))
        angles = 2 * np.pi * np.arange(m) / m
        marks = np.column_stack([np.sin(angles), np.cos(angles)])
        hops = [(s, t) for s, t in zip(visited, states[1:], strict=False) if s != t]
        if hops:
            start, end = marks[np.transpose(hops)]
            gap = 0.05 * (end - start) / np.hypot(*(end - start).T)[:, None]
            arrows = (*(start + gap).T, *(end - start - 2 * gap).T)
            face.quiver(*arrows, scale_units="xy", scale=1, width=0.006, headwidth=5, color=BLUE)
        dots(face, marks[:, 0], marks[:, 1], 4, RULE)
        dots(face, marks[visited, 0], marks[visited, 1], 10, BLUE)
        face.plot(*marks[seed], "o", ms=17, mfc="none", mec=FOCUS, mew=3)
        for number, mark in enumerate(marks):  # Outside the clock, where no arrow goes.
            chart.label(face, 1.17 * mark, str(number), 15)
        if states[-1] == states[-2]:
            chart.label(face, 1.32 * marks[states[-1]], "↺", 20)
        line.plot(states, "o-", color=BLUE, markersize=4, linewidth=1)
        listed = " → ".join(map(str, states[: len(visited) + 1]))
        return Scene(
            chart.picture(),
            f"Each step is ({a} * state + {c}) % {m}, from the seed in the thick ring: {listed}\n"
            f"State {states[len(visited)]} has come up before. "
            f"The period is {toy_period(seed, a, c, m)}.",
        )

    controls = {"a": (5, 0, 15), "c": (3, 0, 15), "m": (16, 2, LARGEST_CLOCK), "seed": (7, 0, 15)}
    return Explorer(show, controls, BELOW_M)


@cache
def periods(m: int) -> list[list[int]]:
    return [[toy_period(0, a, c, m) for a in range(m)] for c in range(m)]


@explorer(
    a=(5, 0, 15), c=(3, 0, 15), m=(16, 2, LARGEST_CLOCK), limits={n: BELOW_M[n] for n in "ac"}
)
def period_explorer(a: int, c: int, m: int) -> Scene:
    """Show a heatmap of the period from seed 0, with a across and c down."""
    area = Area(np.array(periods(m)), outlines=[Outline([(a, c)], FOCUS)], axes=("a", "c"))
    full = sum(row.count(m) for row in periods(m))
    return Scene(
        paint_heat(
            area, scale=Scale("period", 0, m), legend={FOCUS_EDGE: "your a and c"}, room=(860, 500)
        ),
        f"From seed 0, ({a} * state + {c}) % {m} has period {periods(m)[c][a]}.\n"
        f"Pairs of a and c that visit all {m} states: {full} of {m * m}.",
    )


COLUMN, ROW = Look(STEPS[1], "↓"), Look(STEPS[1], "→")


@explorer(first=(139, 0, 1000), second=(492, 0, 1000), width=(12, 1, 30), height=(7, 1, 16))
def cell_explorer(first: int, second: int, width: int, height: int) -> Scene:
    """Show the column and the row that two values pick."""
    x, y = first % width, second % height
    grid = plain_grid(width, height)
    grid.marks |= {(x, above): COLUMN for above in range(y)}
    grid.marks |= {(before, y): ROW for before in range(x)}
    grid.marks[x, y] = MINE_LOOK
    legend = MINE_KEY | {COLUMN: "its column", ROW: "its row"}
    return Scene(
        paint(grid, legend=legend),
        f"x = {first} % {width} = {x}\ny = {second} % {height} = {y}\nThe cell is ({x}, {y}).",
    )
