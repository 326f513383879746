"""Counting by adding up eight shifted copies of the board."""

import numpy as np
from numpy.typing import NDArray

from minelib.board import MINE
from minelib.views.cells import COUNT_LOOKS, MINE_LOOK, Grid, count_legend, plain_grid
from minelib.views.explorers.window import BOARD
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint

SHIFTS = {
    "right": (1, 0),
    "right and down": (1, 1),
    "down": (0, 1),
    "left and down": (-1, 1),
    "left": (-1, 0),
    "left and up": (-1, -1),
    "up": (0, -1),
    "right and up": (1, -1),
}


def layer_explorer() -> Explorer:
    """Add the shifted layers one at a time."""
    return Explorer(show, {"layers": slider("layers", 1, 1, len(SHIFTS))}, height=240)


def shifted(dx: int, dy: int) -> NDArray[np.int8]:
    padded = np.pad(BOARD.counts == MINE, 1).astype(np.int8)
    return padded[1 - dy : 1 - dy + BOARD.height, 1 - dx : 1 - dx + BOARD.width]


def show(layers: int) -> Scene:
    names = list(SHIFTS)[:layers]
    copies = [shifted(*SHIFTS[name]) for name in names]
    total = Grid(np.sum(copies, axis=0), COUNT_LOOKS, f"Sum of {layers} of 8 layers")
    total.marks = dict.fromkeys(BOARD.mine_cells, MINE_LOOK)
    mines = plain_grid(BOARD.width, BOARD.height, BOARD.mine_cells, "The mines")
    layer = Grid(copies[-1], COUNT_LOOKS, f"Moved {names[-1]}")
    ending = "Now every count is right." if layers == len(SHIFTS) else f"To go: {8 - layers}."
    return Scene(
        paint(mines, layer, total, legend=count_legend()),
        f"Layer {layers} has a 1 for each mine, moved one cell {names[-1]}.\n"
        f"It is added to the sum. {ending}",
    )
