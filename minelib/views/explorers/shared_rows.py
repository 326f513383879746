"""One assignment, in a grid of separate rows and in a grid of one shared row."""

from minelib.board import cells_where
from minelib.views.cells import MINE_KEY, Legend, Outline, plain_grid
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

WIDTH, HEIGHT = 6, 4


def shared_row_explorer() -> Explorer:
    """Run grid[y][x] = True on both kinds of grid."""
    controls = {"x": slider("x", 4, 0, WIDTH - 1), "y": slider("y", 1, 0, HEIGHT - 1)}
    return Explorer(show, controls, height=270)


def show(x: int, y: int) -> Scene:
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
        paint(*grids, legend=Legend((MINE_KEY,))),
        f"grid[{y}][{x}] = True sets one cell on the left.\n"
        f"On the right the whole of column {x} changes: all {HEIGHT} rows are the same list.",
    )
