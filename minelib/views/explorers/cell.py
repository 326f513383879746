"""From two values to one cell."""

from minelib.views.cells import MINE_KEY, MINE_LOOK, Legend, Look, plain_grid
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint

COLUMN, ROW = Look(4, "↓"), Look(4, "→")


def cell_explorer() -> Explorer:
    """Show the column and the row that two values pick."""
    controls = {
        "first": slider("first", 139, 0, 1000),
        "second": slider("second", 492, 0, 1000),
        "width": slider("width", 12, 1, 30),
        "height": slider("height", 7, 1, 16),
    }
    return Explorer(show, controls, height=340)


def show(first: int, second: int, width: int, height: int) -> Scene:
    x, y = first % width, second % height
    grid = plain_grid(width, height)
    grid.marks |= {(x, above): COLUMN for above in range(y)}
    grid.marks |= {(before, y): ROW for before in range(x)}
    grid.marks[x, y] = MINE_LOOK
    legend = Legend((MINE_KEY, (COLUMN, "its column"), (ROW, "its row")))
    return Scene(
        paint(grid, legend=legend, room=(860, 340)),
        f"x = {first} % {width} = {x}\ny = {second} % {height} = {y}\nThe cell is ({x}, {y}).",
    )
