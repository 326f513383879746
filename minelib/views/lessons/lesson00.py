"""What lesson 00 draws: start here."""

from minelib.board import Cell
from minelib.level import Level
from minelib.views.cells import (
    CLICK_KEY,
    COUNT_KEY,
    ZONE_KEY,
    board_grid,
    board_so_far,
)
from minelib.views.frame import Explorer, Scene
from minelib.views.level_controls import LEVEL_LIMITS, level_controls
from minelib.views.painter import paint


def board_explorer(
    width: int = 30,
    height: int = 16,
    mines: int = 99,
    first_click: Cell | None = None,
    seed: int = 100,
) -> Explorer:
    """Show the puzzle's board. The first click is in the middle, unless you name one."""
    level = Level(width, height, 0, None)
    click = (level.width // 2, level.height // 2) if first_click is None else first_click
    return Explorer(show_board, level_controls(width, height, mines, click, seed), LEVEL_LIMITS)


def show_board(width: int, height: int, mines: int, click_x: int, click_y: int, seed: int) -> Scene:
    board = board_so_far(Level(width, height, mines, (click_x, click_y)), seed)
    placed = len(board.mine_cells)
    caption = f"Input line: {width} {height} {mines} {click_x} {click_y} {seed}\n"
    if placed < mines:
        caption += (
            f"Trapped: only {placed} of the {mines} mines landed. Then this seed's numbers "
            "began to repeat, so no new cell can come up."
        )
    else:
        caption += (
            f"Mines on this {width}x{height} board: {mines}. None is in the safe zone around "
            f"the first click, ({click_x}, {click_y})."
        )
    picture = paint(board_grid(board), legend=COUNT_KEY | ZONE_KEY | CLICK_KEY)
    return Scene(picture, caption, str(board))
