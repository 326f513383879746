"""Levels that expose mistakes, for the exercises that take a whole level."""

from collections.abc import Callable, Iterator
from typing import Any

from minelib.board import Cell, every_cell
from minelib.generator import attempts, landed
from minelib.level import Level

PuzzleLine = tuple[int, int, int, int, int, int]  # width, height, mines, x, y, seed

# Where a signed wrap, no wrap, % 0xFFFFFFFF and a late wrap first go wrong; then 32-bit seeds.
HARD_STATES = (10023, 20057, 50412, 65535, 65536, 1_315_223_721, 2**31, 3_000_000_019, 2**32 - 1)


def edge_clicks(width: int, height: int) -> list[Cell]:
    """Return a click inside the board, one on each edge and one in each corner."""
    xs, ys = (width // 2, 0, width - 1), (min(1, height - 1), 0, height - 1)
    return list(dict.fromkeys((x, y) for y in ys for x in xs))


def mines_that_land(width: int, height: int, mines: int, x: int, y: int, seed: int) -> int:
    room = Level(width, height, 0, (x, y)).free_cells
    return len(landed(attempts(Level(width, height, min(mines, room), (x, y)), seed)))


def finishing_levels() -> list[PuzzleLine]:
    return [line for line in _levels() if mines_that_land(*line) == line[2]]


def _levels() -> Iterator[PuzzleLine]:
    # One mine first: on a crowded board many mistakes hang, and then they all look alike.
    yield from ((7, 5, 1, 1, 3, seed) for seed in (31, 2, 7, 100, 4000))
    yield from ((7, 5, 1, x, y, 31) for x, y in every_cell(7, 5))
    yield from ((11, 7, 1, 1, 3, seed) for seed in HARD_STATES)
    for mines in (2, 4, 7):
        yield from ((7, 5, mines, 1, 3, seed) for seed in (31, 3, 12, 58))
    for width, height, mines in ((7, 5, 9), (5, 9, 14)):
        for index, click in enumerate(edge_clicks(width, height)):
            yield width, height, mines, *click, 1000 * index + 31
    yield from ((11, 7, 8, 6, 2, seed) for seed in HARD_STATES)
    yield from [(6, 6, 7, 3, 3, 31), (6, 6, 6, 0, 0, 3), (9, 9, 10, 4, 4, 1), (7, 7, 12, 5, 1, 8)]
    yield from [(7, 5, 0, 1, 3, 31), (9, 1, 3, 6, 0, 5), (1, 9, 3, 0, 6, 5), (1, 1, 0, 0, 0, 0)]
    yield from [(5, 4, 11, 3, 1, 7), (5, 4, 16, 4, 0, 0), (13, 11, 60, 10, 3, 31)]
    yield from [(30, 16, 99, 15, 8, 100), (30, 16, 99, 29, 10, 2**32 - 1), (30, 16, 300, 15, 8, 14)]


LEVEL_RANGES = {
    "width": (6, 1, 14),
    "height": (6, 1, 9),
    "mines": (7, 0, 30),
    "click_x": (3, 0, 5),
    "click_y": (3, 0, 5),
    "seed": (31, 0, 65535),
}

# The mines slider stops short of a trap, where a correct function would never finish.
LEVEL_LIMITS: dict[str, Callable[[Any], int]] = {
    "click_x": lambda v: v.width - 1,
    "click_y": lambda v: v.height - 1,
    "mines": lambda v: mines_that_land(v.width, v.height, 30, v.click_x, v.click_y, v.seed),
}
