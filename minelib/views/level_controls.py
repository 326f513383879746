"""The sliders of a level, and the limits by which they keep each other valid."""

from typing import Any

from minelib.board import Cell, LevelError
from minelib.level import Level, checked_seed
from minelib.views.frame import SEEDS, Limits

WIDEST, HIGHEST = 200, 100

CLICK_LIMITS: Limits = {"click_x": lambda v: v.width - 1, "click_y": lambda v: v.height - 1}
LEVEL_LIMITS: Limits = {
    **CLICK_LIMITS,
    "mines": lambda v: Level(v.width, v.height, 0, (v.click_x, v.click_y)).free_cells,
}


def level_controls(
    width: int, height: int, mines: int, first_click: Cell, seed: int
) -> dict[str, Any]:
    """Return six sliders, in the order of the puzzle's input line."""
    level = Level(width, height, mines, first_click)
    if level.width > WIDEST or level.height > HIGHEST:
        raise LevelError(f"An explorer shows up to {WIDEST}x{HIGHEST} cells. Try views.draw.")
    if level.first_click is None:
        raise LevelError("An explorer needs a first click, as a pair (x, y).")
    return {
        "width": (level.width, 1, 40),
        "height": (level.height, 1, 24),
        "mines": (level.mines, 0, level.free_cells),
        "click_x": (level.first_click[0], 0, level.width - 1),
        "click_y": (level.first_click[1], 0, level.height - 1),
        "seed": (checked_seed(seed), *SEEDS),
    }
