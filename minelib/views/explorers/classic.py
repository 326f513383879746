"""The classic rules: rows first, and no safe zone."""

from minelib.generator import generate_fair
from minelib.views.cells import board_grid, count_legend
from minelib.views.frame import Explorer, Scene, seed_slider, slider
from minelib.views.painter import paint


def classic_explorer() -> Explorer:
    """Show the board that `minelib classic` makes."""
    controls = {
        "rows": slider("rows", 5, 1, 16),
        "columns": slider("columns", 8, 1, 30),
        "bombs": slider("bombs", 9, 0, 40),
        "seed": seed_slider(1),
    }
    return Explorer(show, controls, {"bombs": lambda v: v.rows * v.columns}, height=320)


def show(rows: int, columns: int, bombs: int, seed: int) -> Scene:
    board = generate_fair(columns, rows, bombs, seed=seed)
    return Scene(
        paint(board_grid(board), legend=count_legend(), room=(860, 320)),
        f"minelib classic {rows} {columns} {bombs} --seed {seed}\n"
        f"The board is {columns} wide and {rows} high. Cells with no bomb: "
        f"{rows * columns - bombs}.",
        str(board),
    )
