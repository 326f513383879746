"""Each value against the next: the puzzle's generator beside Microsoft's rand()."""

from itertools import islice

from minelib.prng import stream, whole_sum
from minelib.views.chart import BLUE, HEIGHT, Chart
from minelib.views.frame import Explorer, Scene, seed_slider, slider


def microsoft_values(seed: int, count: int) -> list[int]:
    """Return what rand() gives: it keeps the whole state, and shows 15 bits of it."""
    values, state = [], seed
    for _ in range(count):
        state = whole_sum(state) % 2**32
        values.append(state // 2**16 % 2**15)
    return values


def pairs_explorer() -> Explorer:
    """Plot a dot for each value and the one after it."""
    chart = Chart()
    panels = [
        chart.axes(left, 0.36, title=title, xlim=(0, top), ylim=(0, top))
        for left, title, top in (
            (0.1, "The puzzle's generator", 2**16),
            (0.61, "Microsoft's rand()", 2**15),
        )
    ]
    for axes in panels:
        axes.set(xlabel="a value", ylabel="the next value")
        axes.locator_params(nbins=4)
    chart.freeze()

    def show(pairs: int, seed: int) -> Scene:
        different = []
        both = (list(islice(stream(seed), pairs + 1)), microsoft_values(seed, pairs + 1))
        for axes, values in zip(panels, both, strict=True):
            axes.plot(values[:-1], values[1:], "o", color=BLUE, markersize=4, mew=0)
            different.append(len(set(zip(values, values[1:], strict=False))))
        return Scene(
            chart.png(),
            f"Pairs drawn from each generator: {pairs}.\n"
            f"Different dots from the puzzle's, all on four sloping lines: {different[0]}. "
            f"From rand(), scattered over the square: {different[1]}.",
        )

    controls = {"pairs": slider("pairs", 20, 10, 2000, step=10), "seed": seed_slider(100)}
    return Explorer(show, controls, height=HEIGHT)
