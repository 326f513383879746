"""A seed's path into its cycle."""

import numpy as np

from minelib.prng import path_and_cycle
from minelib.views.chart import BLUE, DARK, GREY, HEIGHT, PURPLE, Chart, label
from minelib.views.frame import Explorer, Scene, seed_slider, slider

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

    controls = {"seed": seed_slider(seed), "step": slider("step", 20, 0, 1200)}
    return Explorer(show, controls, height=HEIGHT)
