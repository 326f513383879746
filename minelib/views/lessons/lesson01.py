"""What lesson 01 draws: random numbers."""

from functools import cache

import numpy as np

from minelib.views.cells import (
    EMPTY,
    MINE_KEY,
    MINE_LOOK,
    Legend,
    Look,
    Outline,
    heat_grid,
    plain_grid,
)
from minelib.views.chart import BLUE, GREY, HEIGHT, PURPLE, Chart, label
from minelib.views.frame import Explorer, Limits, Scene, explorer
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

LARGEST_CLOCK, STEPS = 24, 40
BELOW_M: Limits = dict.fromkeys(["a", "c", "seed"], lambda v: v.m - 1)


def toy_states(seed: int, a: int, c: int, m: int, count: int) -> list[int]:
    states = [seed]
    for _ in range(count):
        states.append((a * states[-1] + c) % m)
    return states


def toy_period(seed: int, a: int, c: int, m: int) -> int:
    """Return the length of the loop. After m steps the state is sure to be on it."""
    return len(set(toy_states(seed, a, c, m, 2 * m)[m:]))


def clock_explorer() -> Explorer:
    """Show where (a * state + c) % m goes, on a clock with m marks."""
    chart = Chart()
    face = chart.bare_axes(0, 0.45, xlim=(-1.2, 1.2), ylim=(-1.2, 1.2))
    line = chart.axes(0.53, 0.45, xlim=(-1, STEPS + 1), ylim=(-1, LARGEST_CLOCK))
    line.set(xlabel="step", ylabel="state", title="The same states, step by step")
    chart.freeze()

    def show(a: int, c: int, m: int, seed: int) -> Scene:
        states = toy_states(seed, a, c, m, STEPS)
        visited = list(dict.fromkeys(states))
        angles = 2 * np.pi * np.arange(m) / m
        marks = np.column_stack([np.sin(angles), np.cos(angles)])
        hops = [(s, t) for s, t in zip(visited, states[1:], strict=False) if s != t]
        if hops:
            start, end = marks[np.transpose(hops)]
            gap = 0.12 * (end - start) / np.hypot(*(end - start).T)[:, None]
            arrows = (*(start + gap).T, *(end - start - 2 * gap).T)
            face.quiver(
                *arrows,
                angles="xy",
                scale_units="xy",
                scale=1,
                width=0.006,
                headwidth=5,
                color=BLUE,
            )
        edges = [PURPLE if n == seed else BLUE if n in visited else GREY for n in range(m)]
        pens = [4 if n == seed else 2 if n in visited else 0.5 for n in range(m)]
        face.scatter(
            marks[:, 0], marks[:, 1], s=470, facecolors="white", edgecolors=edges, linewidths=pens
        )
        label(face, marks, [str(n) for n in range(m)], 16)
        if states[-1] == states[-2]:
            label(face, [0.76 * marks[states[-1]]], ["↺"], 30)
        line.plot(states, "o-", color=BLUE, markersize=4, linewidth=1)
        listed = " → ".join(map(str, states[: len(visited) + 1]))
        return Scene(
            chart.png(),
            f"Each step is ({a} * state + {c}) % {m}, from the seed in the thick ring: {listed}\n"
            f"State {states[len(visited)]} has come up before. "
            f"The period is {toy_period(seed, a, c, m)}.",
        )

    controls = {"a": (5, 0, 15), "c": (3, 0, 15), "m": (16, 2, LARGEST_CLOCK), "seed": (7, 0, 15)}
    return Explorer(show, controls, BELOW_M, height=HEIGHT)


@cache
def periods(m: int) -> list[list[int]]:
    return [[toy_period(0, a, c, m) for a in range(m)] for c in range(m)]


@explorer(
    a=(5, 0, 15), c=(3, 0, 15), m=(16, 2, LARGEST_CLOCK), limits={n: BELOW_M[n] for n in "ac"}
)
def period_explorer(a: int, c: int, m: int) -> Scene:
    """Show a heatmap of the period from seed 0, with a across and c down."""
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


COLUMN, ROW = Look(4, "↓"), Look(4, "→")


@explorer(first=(139, 0, 1000), second=(492, 0, 1000), width=(12, 1, 30), height=(7, 1, 16))
def cell_explorer(first: int, second: int, width: int, height: int) -> Scene:
    """Show the column and the row that two values pick."""
    x, y = first % width, second % height
    grid = plain_grid(width, height)
    grid.marks |= {(x, above): COLUMN for above in range(y)}
    grid.marks |= {(before, y): ROW for before in range(x)}
    grid.marks[x, y] = MINE_LOOK
    legend = Legend((MINE_KEY, (COLUMN, "its column"), (ROW, "its row")))
    return Scene(
        paint(grid, legend=legend, room=(860, 340)),
        f"x = {first} % {width} = {x}\ny = {second} % {height} = {y}\nThe cell is ({x}, {y}).",
    )
