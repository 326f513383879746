"""What lesson 07 draws: is it fair?"""

from functools import lru_cache
from itertools import islice, pairwise

import ipywidgets as widgets
import numpy as np
from numpy.typing import NDArray

from minelib.census import take_census
from minelib.level import Level
from minelib.prng import stream, whole_sum
from minelib.views.cells import (
    ZONE_KEY,
    Area,
    Outline,
)
from minelib.views.chart import Chart, dots, our_style
from minelib.views.frame import SEEDS, Explorer, Limits, Scene, Slider
from minelib.views.heat import fair_scale, paint_heat
from minelib.views.palette import BLUE

Shares = NDArray[np.float64]  # [sample size, y, x]

SAMPLES = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 65_536)
# No more than a third of the cells, so that most seeds finish.
LIMITS: Limits = {"mines": lambda v: min(v.width * v.height // 3, 120)}


def fairness_explorer() -> Explorer:
    """Show both heatmaps for a growing sample of boards. The first click is in the middle."""
    labels = [(f"{size:,}", index) for index, size in enumerate(SAMPLES[:-1])]
    boards = widgets.SelectionSlider(
        options=[*labels, ("all", len(labels))], value=SAMPLES.index(30)
    )
    controls = {
        "width": Slider(30, 5, 30, continuous_update=False),
        "height": Slider(16, 5, 16, continuous_update=False),
        "mines": Slider(99, 1, 120, continuous_update=False),
        "boards": boards,
    }
    return Explorer(show_shares, controls, LIMITS)


def centred_level(width: int, height: int, mines: int) -> Level:
    return Level(width, height, mines, (width // 2, height // 2))


@lru_cache(maxsize=4)
def samples(width: int, height: int, mines: int) -> tuple[list[int], Shares, Shares]:
    """Return each sample's size, and its shares from the puzzle's and from a fair generator."""
    census = take_census(width, height, mines, (width // 2, height // 2), progress=False)
    random = np.random.RandomState(0)  # This old generator's results are frozen for good.
    seeds = random.permutation(np.flatnonzero(census.placed == mines))
    sizes = np.minimum(SAMPLES, len(seeds))
    groups = np.split(seeds, sizes[:-1])
    puzzle = np.array([census.is_mine(group).sum(axis=0, dtype=np.uint16) for group in groups])
    fair = fair_totals(centred_level(width, height, mines), list(map(len, groups)), random)
    per_board = 1 / sizes[:, None, None]
    return sizes.tolist(), puzzle.cumsum(axis=0) * per_board, fair.cumsum(axis=0) * per_board


def fair_totals(level: Level, groups: list[int], random: np.random.RandomState) -> Shares:
    """Count the mines on each cell in groups of fair boards, without making each board.

    Going from cell to cell, a fair board takes a mine with chance mines left / cells left.
    So it is enough to know how many boards have each number of mines left.
    """
    totals = np.zeros((len(groups), level.height, level.width))
    boards = np.zeros((len(groups), level.mines + 1), dtype=np.int64)  # [group, mines left]
    boards[:, -1] = groups
    mines_left = np.arange(level.mines + 1)
    for done, (y, x) in enumerate(np.argwhere(~level.mask(level.safe_zone))):
        chance = np.minimum(mines_left / (level.free_cells - done), 1)
        take = random.binomial(boards.astype(np.int32), chance)
        boards -= take
        boards[:, :-1] += take[:, 1:]
        totals[:, y, x] = take.sum(axis=1)
    return totals


def show_shares(width: int, height: int, mines: int, boards: int) -> Scene:
    level = centred_level(width, height, mines)
    sizes, puzzle, fair = samples(width, height, mines)
    chance = mines / level.free_cells
    free = ~level.mask(level.safe_zone)
    grids, lines = [], [f"Boards in the sample: {sizes[boards]:,}. A fair chance is {chance:.3f}."]
    for name, shares in (("The puzzle's generator", puzzle), ("A fair generator", fair)):
        grids.append(Area(shares[boards], name, [Outline(level.safe_zone)]))
        seen = shares[boards][free]
        lines.append(f"{name}: a cell's share runs from {seen.min():.3f} to {seen.max():.3f}.")
    return Scene(paint_heat(*grids, scale=fair_scale(chance), legend=ZONE_KEY), "\n".join(lines))


def microsoft_values(seed: int, count: int) -> list[int]:
    """Return what rand() gives: it keeps the whole state, and shows 15 bits of it."""
    values, state = [], seed
    for _ in range(count):
        state = whole_sum(state) % 2**32
        values.append(state // 2**16 % 2**15)
    return values


@our_style()
def pairs_explorer() -> Explorer:
    """Plot a dot for each value and the one after it."""
    chart = Chart(
        840, 350, "Two charts with a dot for each value and the next, one for each generator."
    )
    panels = [
        chart.panel(left, 30, 310, 270, title=title, xlim=(0, top), ylim=(0, top))
        for left, title, top in (
            (80, "The puzzle's generator", 2**16),
            (510, "Microsoft's rand()", 2**15),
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
            points = np.array(list(dict.fromkeys(pairwise(values))))
            dots(axes, points[:, 0], points[:, 1], 5, BLUE)
            different.append(len(points))
        return Scene(
            chart.picture(),
            f"Pairs drawn from each generator: {pairs}.\n"
            f"Different dots from the puzzle's, all on four sloping lines: {different[0]}. "
            f"From rand(), scattered over the square: {different[1]}.",
        )

    controls = {"pairs": Slider(20, 10, 2000, 10), "seed": (100, *SEEDS)}
    return Explorer(show, controls)
