"""The safe zone: what it does to the mines, and how large it is."""

import numpy as np

from minelib.generator import attempts, landed
from minelib.level import Level, square_around
from minelib.views.cells import (
    CLICK_KEY,
    EMPTY,
    MINE_KEY,
    ZONE_KEY,
    Legend,
    Look,
    heat_grid,
    plain_grid,
)
from minelib.views.frame import Explorer, Scene, seed_slider, slider
from minelib.views.level_controls import CLICK_LIMITS
from minelib.views.painter import paint
from minelib.views.palette import MINE_ORANGE

WIDTH, HEIGHT, MINES = 12, 7, 16
NEW_MINE = Look(MINE_ORANGE, "+")


def zone_explorer() -> Explorer:
    """Move the first click, and see which mines it displaces."""
    controls = {
        "click_x": slider("click x", 6, 0, WIDTH - 1),
        "click_y": slider("click y", 3, 0, HEIGHT - 1),
        "seed": seed_slider(31),
    }
    return Explorer(show_mines, controls)


def show_mines(click_x: int, click_y: int, seed: int) -> Scene:
    level = Level(WIDTH, HEIGHT, MINES, (click_x, click_y))
    mines = landed(attempts(level, seed))
    without_zone = landed(attempts(Level(WIDTH, HEIGHT, MINES, None), seed))
    dropped = [cell for cell in without_zone if cell not in mines]
    extra = [cell for cell in mines if cell not in without_zone]
    grid = plain_grid(WIDTH, HEIGHT, mines)
    grid.marks |= dict.fromkeys(extra, NEW_MINE)
    grid.cross(dropped)
    grid.show_click(level.first_click)
    keys = (MINE_KEY, (EMPTY.wrong(), "dropped"), (NEW_MINE, "mine instead"), ZONE_KEY, CLICK_KEY)
    return Scene(
        paint(grid, legend=Legend(keys)),
        f"The safe zone around ({click_x}, {click_y}) has {len(level.safe_zone)} cells.\n"
        f"Dropped from the zone: {', '.join(map(str, dropped)) or 'none'}. "
        f"Placed instead: {', '.join(map(str, extra)) or 'none'}. "
        f"Mines that stay where they were: {len(mines) - len(extra)}.",
    )


def zone_size_explorer() -> Explorer:
    """Show a heatmap of the safe zone's size, for a click on each cell."""
    controls = {
        "width": slider("width", 8, 1, 16),
        "height": slider("height", 5, 1, 10),
        "click_x": slider("click x", 0, 0, 7),
        "click_y": slider("click y", 2, 0, 4),
    }
    return Explorer(show_sizes, controls, CLICK_LIMITS, height=320)


def show_sizes(width: int, height: int, click_x: int, click_y: int) -> Scene:
    sizes = [
        [len(square_around((x, y), width, height)) for x in range(width)] for y in range(height)
    ]
    grid = heat_grid(sizes, 9, digits=True)
    grid.show_click((click_x, click_y))
    legend = Legend((ZONE_KEY, CLICK_KEY), "cells in the zone", ("0", "3", "6", "9"))
    return Scene(
        paint(grid, legend=legend, room=(860, 320)),
        f"Cells in the zone of a click at ({click_x}, {click_y}): {sizes[click_y][click_x]}.\n"
        f"Sizes on this board: {', '.join(map(str, np.unique(sizes)))}.",
    )
