"""What lesson 05 draws: the whole generator."""

from minelib.board import cells_where
from minelib.generator import generate_fair
from minelib.level import Level
from minelib.views.cells import (
    COUNT_KEY,
    MINE_KEY,
    ZONE_KEY,
    Outline,
    board_grid,
    board_so_far,
    plain_grid,
)
from minelib.views.frame import SEEDS, Limits, Scene, explorer
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

WIDTH, HEIGHT = 6, 4


@explorer(x=(4, 0, WIDTH - 1), y=(1, 0, HEIGHT - 1))
def shared_row_explorer(x: int, y: int) -> Scene:
    """Run grid[y][x] = True on both kinds of grid."""
    made = {
        "A new list for each row": [[False] * WIDTH for _ in range(HEIGHT)],
        f"[[False] * {WIDTH}] * {HEIGHT}": [[False] * WIDTH] * HEIGHT,
    }
    grids = []
    for title, rows in made.items():
        rows[y][x] = True
        grids.append(plain_grid(WIDTH, HEIGHT, cells_where(rows), title))
        grids[-1].outlines.append(Outline([(x, y)], FOCUS))
    return Scene(
        paint(*grids, legend=MINE_KEY),
        f"grid[{y}][{x}] = True sets one cell on the left.\n"
        f"On the right the whole of column {x} changes: all {HEIGHT} rows are the same list.",
    )


MINES, SEED = 7, 31
ROOM_FOR_BOMBS: Limits = {"bombs": lambda v: v.rows * v.columns}


@explorer(width=(6, 5, 10), height=(6, 5, 10), click_x=(3, 0, 4), click_y=(3, 0, 4))
def swap_explorer(width: int, height: int, click_x: int, click_y: int) -> Scene:
    """Show when mixing up across and down changes the board, and when it hides."""
    readings = {
        "As meant": Level(width, height, MINES, (click_x, click_y)),
        "Height read first": Level(height, width, MINES, (click_x, click_y)),
        "Click y read first": Level(width, height, MINES, (click_y, click_x)),
    }
    boards = {name: board_so_far(level, SEED) for name, level in readings.items()}
    same = {name: board == boards["As meant"] for name, board in boards.items()}
    grids = [
        board_grid(board, name + ("" if same[name] else " ✗")) for name, board in boards.items()
    ]
    news = [
        f"{name}: {'the same board, so the fault stays hidden' if same[name] else 'another board'}."
        for name in list(readings)[1:]
    ]
    return Scene(
        paint(*grids, legend=COUNT_KEY | ZONE_KEY),
        "\n".join([f"Input line: {width} {height} {MINES} {click_x} {click_y} {SEED}", *news]),
    )


@explorer(
    rows=(5, 1, 16), columns=(8, 1, 30), bombs=(9, 0, 40), seed=(1, *SEEDS), limits=ROOM_FOR_BOMBS
)
def classic_explorer(rows: int, columns: int, bombs: int, seed: int) -> Scene:
    """Show the board that `minelib classic` makes."""
    board = generate_fair(columns, rows, bombs, seed=seed)
    return Scene(
        paint(board_grid(board), legend=COUNT_KEY),
        f"minelib classic {rows} {columns} {bombs} --seed {seed}\n"
        f"The board is {columns} wide and {rows} high. Cells with no bomb: "
        f"{rows * columns - bombs}.",
        str(board),
    )
