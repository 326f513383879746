"""A 3x3 window sliding over the board, with and without Python's index -1."""

from minelib.formats import parse_board
from minelib.level import square_around
from minelib.views.cells import EMPTY, MINE_KEY, Legend, Look, Outline, plain_grid
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint
from minelib.views.palette import FOCUS, INK

BOARD = parse_board("..*....*\n*......*\n...**..*\n.*..*...\n..*....*")
LEGEND = Legend(
    (
        MINE_KEY,
        (EMPTY._replace(edge=FOCUS), "the cell"),
        (EMPTY._replace(edge=INK), "cells read"),
        (EMPTY.wrong(), "no neighbour"),
    )
)


def window_explorer() -> Explorer:
    """Count the mines around one cell, beside a count that lets an index go down to -1."""
    controls = {"x": slider("x", 2, 0, BOARD.width - 1), "y": slider("y", 2, 0, BOARD.height - 1)}
    return Explorer(show, controls, height=280)


def show(x: int, y: int) -> Scene:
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
        grid.marks.setdefault((x, y), Look(2 * count, str(count)))
        grid.outlines += [Outline(window), Outline([(x, y)], FOCUS)]
    grids[1].cross(far)
    grids[1].marks |= {cell: grids[1].look(cell)._replace(edge=INK) for cell in far}
    caption = f"({x}, {y}) has {len(window) - 1} neighbours. Mines among them: {right}.\n"
    if far:
        caption += (
            f"Index -1 also reads {len(far)} cells on the far edge. Mines among those: "
            f"{len(mines & far)}."
        )
    else:
        caption += "No index is -1 here, so the two counts agree."
    return Scene(paint(*grids, legend=LEGEND), caption)
