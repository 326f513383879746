"""What lesson 03 draws: the safe zone."""

import numpy as np

from minelib.generator import PLACED, attempts, landed
from minelib.level import Level, square_around
from minelib.views.cells import (
    CLICK_KEY,
    CROSSED,
    FOCUS_EDGE,
    MINE_KEY,
    ZONE_KEY,
    Area,
    Look,
    Outline,
    plain_grid,
)
from minelib.views.frame import SEEDS, Limits, Scene, explorer
from minelib.views.heat import Scale, paint_heat
from minelib.views.level_controls import CLICK_LIMITS
from minelib.views.painter import paint
from minelib.views.palette import FOCUS, MINE_ORANGE

WIDTH, HEIGHT, MINES = 12, 7, 16
NEW_MINE = Look(MINE_ORANGE, "+")


@explorer(click_x=(6, 0, WIDTH - 1), click_y=(3, 0, HEIGHT - 1), seed=(31, *SEEDS))
def zone_explorer(click_x: int, click_y: int, seed: int) -> Scene:
    """Move the first click, and see which mines it displaces."""
    level = Level(WIDTH, HEIGHT, MINES, (click_x, click_y))
    mines = landed(attempts(level, seed))
    without_zone = landed(attempts(Level(WIDTH, HEIGHT, MINES, None), seed))
    dropped = [cell for cell in without_zone if cell not in mines]
    extra = [cell for cell in mines if cell not in without_zone]
    grid = plain_grid(WIDTH, HEIGHT, mines)
    grid.marks |= dict.fromkeys(extra, NEW_MINE)
    grid.crossed.update(dropped)
    grid.show_click(level.first_click)
    legend = MINE_KEY | {CROSSED: "dropped", NEW_MINE: "mine instead"} | ZONE_KEY | CLICK_KEY
    return Scene(
        paint(grid, legend=legend),
        f"The safe zone around ({click_x}, {click_y}) has {len(level.safe_zone)} cells.\n"
        f"Dropped from the zone: {', '.join(map(str, dropped)) or 'none'}. "
        f"Placed instead: {', '.join(map(str, extra)) or 'none'}. "
        f"Mines that stay where they were: {len(mines) - len(extra)}.",
    )


@explorer(
    width=(8, 1, 16), height=(5, 1, 10), click_x=(0, 0, 7), click_y=(2, 0, 4), limits=CLICK_LIMITS
)
def zone_size_explorer(width: int, height: int, click_x: int, click_y: int) -> Scene:
    """Show a heatmap of the safe zone's size, for a click on each cell."""
    sizes = [
        [len(square_around((x, y), width, height)) for x in range(width)] for y in range(height)
    ]
    grid = Area(np.array(sizes))
    grid.show_click((click_x, click_y))
    return Scene(
        paint_heat(grid, scale=Scale("cells in the zone", 0, 9), legend=ZONE_KEY | CLICK_KEY),
        f"Cells in the zone of a click at ({click_x}, {click_y}): {sizes[click_y][click_x]}.\n"
        f"Sizes on this board: {', '.join(map(str, np.unique(sizes)))}.",
    )


LEVEL = Level(8, 5, 9, (5, 1))
KEYS = MINE_KEY | ZONE_KEY | {CROSSED: "dropped", FOCUS_EDGE: "this attempt"}
LAST_ATTEMPT: Limits = {"attempt": lambda v: len(list(attempts(LEVEL, v.seed)))}


@explorer(attempt=(1, 1, 2), seed=(31, *SEEDS), limits=LAST_ATTEMPT, play=1200)
def attempt_explorer(attempt: int, seed: int) -> Scene:
    """Step or play through the attempts on an 8x5 board with 9 mines."""
    every = list(attempts(LEVEL, seed))
    so_far = every[:attempt]
    x_value, y_value, (x, y), fate = so_far[-1]
    mines = landed(so_far)
    grid = plain_grid(LEVEL.width, LEVEL.height, mines)
    grid.crossed.update(made.cell for made in so_far if made.cell in LEVEL.safe_zone)
    if fate != PLACED:
        grid.crossed.update([(x, y)])
    grid.outlines += [Outline(LEVEL.safe_zone), Outline([(x, y)], FOCUS)]
    news = "A mine is placed." if fate == PLACED else f"Dropped: it is {fate}."
    if attempt == len(every):
        news += " Done." if len(mines) == LEVEL.mines else " From here on this seed only repeats."
    return Scene(
        paint(grid, legend=KEYS),
        f"Attempt {attempt} uses R({2 * attempt - 1}) = {x_value} and R({2 * attempt}) = "
        f"{y_value}.\n"
        f"x = {x_value} % {LEVEL.width} = {x} and y = {y_value} % {LEVEL.height} = {y}. {news}\n"
        f"Mines placed: {len(mines)} of {LEVEL.mines}. Values used: {2 * attempt}.",
    )
