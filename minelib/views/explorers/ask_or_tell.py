"""Two ways to count a whole board: each cell asks, or each mine tells."""

from minelib.board import Board, every_cell
from minelib.level import Level, square_around
from minelib.views.cells import EMPTY, MINE_LOOK, Outline, board_grid, count_legend
from minelib.views.explorers.window import BOARD
from minelib.views.frame import Explorer, Scene, play_button, slider
from minelib.views.painter import paint
from minelib.views.palette import CLOSED, FOCUS

NOT_YET = EMPTY._replace(colour=CLOSED)
CELLS = every_cell(BOARD.width, BOARD.height)


def ask_or_tell_explorer() -> Explorer:
    """Walk over the board, counting in both ways at once."""
    steps = slider("cells done", 12, 1, len(CELLS))
    return Explorer(show, {"done": steps}, height=300, extras=[play_button(steps, 500)])


def show(done: int) -> Scene:
    mines, here = BOARD.mine_cells, CELLS[done - 1]
    askers = [cell for cell in CELLS[:done] if cell not in mines]
    tellers = [cell for cell in CELLS[:done] if cell in mines]
    ask = board_grid(BOARD, "Each cell asks")
    ask.marks = {cell: NOT_YET for cell in CELLS[done:] if cell not in mines}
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
        paint(ask, tell, legend=count_legend((NOT_YET, "not asked yet"))),
        f"Cell {here} {action} its neighbours.\n"
        f"Neighbours visited so far: {asked} by asking, {added} by telling.",
    )
