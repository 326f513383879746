"""What lesson 04 draws: neighbour counting."""

import numpy as np
from numpy.typing import NDArray

from minelib.board import MINE, Board, every_cell
from minelib.formats import parse_board
from minelib.level import Level, square_around
from minelib.views.cells import (
    COUNT_KEY,
    COUNT_LOOKS,
    CROSSED,
    FOCUS_EDGE,
    INK_EDGE,
    MINE_KEY,
    MINE_LOOK,
    Grid,
    Look,
    Outline,
    board_grid,
    plain_grid,
)
from minelib.views.frame import Scene, explorer
from minelib.views.painter import paint
from minelib.views.palette import CLOSED, FOCUS

BOARD = parse_board("..*....*\n*......*\n...**..*\n.*..*...\n..*....*")
WINDOW_LEGEND = MINE_KEY | {
    FOCUS_EDGE: "the cell",
    INK_EDGE: "cells read",
    CROSSED: "not a neighbour",
}


@explorer(x=(2, 0, BOARD.width - 1), y=(2, 0, BOARD.height - 1))
def window_explorer(x: int, y: int) -> Scene:
    """Count the mines around one cell, beside a count that lets an index go down to -1."""
    width, height, mines = BOARD.width, BOARD.height, set(BOARD.mine_cells)
    window = square_around((x, y), width, height)
    far = {
        (column % width, row % height)
        for column in range(x - 1, min(x + 2, width))
        for row in range(y - 1, min(y + 2, height))
    } - window
    right = len(mines & window - {(x, y)})
    counts = {"All four edges checked": right, "Index -1 allowed": right + len(mines & far)}
    grids = [plain_grid(width, height, mines, f"{title}: {n}") for title, n in counts.items()]
    for grid, count in zip(grids, counts.values(), strict=True):
        grid.marks.setdefault((x, y), COUNT_LOOKS[count]._replace(symbol=str(count)))
        grid.outlines += [Outline(window), Outline([(x, y)], FOCUS)]
    grids[1].crossed.update(far)
    grids[1].outlines += [Outline([cell]) for cell in sorted(far)]
    caption = f"({x}, {y}) has {len(window) - 1} neighbours. Mines among them: {right}.\n"
    if far:
        caption += (
            f"Index -1 also reads {len(far)} cells on the far edge. Mines among those: "
            f"{len(mines & far)}."
        )
    else:
        caption += "No index is -1 here, so the two counts agree."
    return Scene(paint(*grids, legend=WINDOW_LEGEND), caption)


NOT_YET = Look(CLOSED)
CELLS = every_cell(BOARD.width, BOARD.height)


@explorer(cells_done=(12, 1, len(CELLS)), play=500)
def ask_or_tell_explorer(cells_done: int) -> Scene:
    """Walk over the board, counting in both ways at once."""
    mines, here = BOARD.mine_cells, CELLS[cells_done - 1]
    askers = [cell for cell in CELLS[:cells_done] if cell not in mines]
    tellers = [cell for cell in CELLS[:cells_done] if cell in mines]
    ask = board_grid(BOARD, "Each cell asks")
    ask.marks = {cell: NOT_YET for cell in CELLS[cells_done:] if cell not in mines}
    told = Board(Level(BOARD.width, BOARD.height, 0, None).mask(tellers))
    tell = board_grid(told, "Each mine tells")
    tell.marks = dict.fromkeys(mines, MINE_LOOK)
    busy = tell if here in mines else ask
    busy.outlines.append(Outline(square_around(here, BOARD.width, BOARD.height)))
    for grid in (ask, tell):
        grid.outlines.append(Outline([here], FOCUS))
    asked, added = (
        sum(len(square_around(cell, BOARD.width, BOARD.height)) - 1 for cell in cells)
        for cells in (askers, tellers)
    )
    action = "is a mine, so it tells" if here in mines else "is no mine, so it asks"
    return Scene(
        paint(ask, tell, legend=COUNT_KEY | {NOT_YET: "not asked yet"}),
        f"Cell {here} {action} its neighbours.\n"
        f"Neighbours visited so far: {asked} by asking, {added} by telling.",
    )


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


def shifted(dx: int, dy: int) -> NDArray[np.int8]:
    padded = np.pad(BOARD.counts == MINE, 1).astype(np.int8)
    return padded[1 - dy : 1 - dy + BOARD.height, 1 - dx : 1 - dx + BOARD.width]


@explorer(layers=(1, 1, len(SHIFTS)))
def layer_explorer(layers: int) -> Scene:
    """Add the shifted layers one at a time."""
    names = list(SHIFTS)[:layers]
    copies = [shifted(*SHIFTS[name]) for name in names]
    total = Grid(np.sum(copies, axis=0), f"Sum of {layers} of 8 layers")
    total.marks = dict.fromkeys(BOARD.mine_cells, MINE_LOOK)
    mines = plain_grid(BOARD.width, BOARD.height, BOARD.mine_cells, "The mines")
    layer = Grid(copies[-1], f"Moved {names[-1]}")
    ending = "Now every count is right." if layers == len(SHIFTS) else f"To go: {8 - layers}."
    return Scene(
        paint(mines, layer, total, legend=COUNT_KEY),
        f"In layer {layers}, each mine moves one cell {names[-1]}. It leaves a 1 there, unless it "
        "falls off.\n"
        f"The layer is added to the sum. {ending}",
    )
