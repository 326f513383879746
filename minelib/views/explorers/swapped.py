"""A program that reads the height first, beside one that reads the line as it is meant."""

from minelib.level import Level
from minelib.views.cells import ZONE_KEY, board_grid, count_legend
from minelib.views.explorers.board import board_so_far
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint

MINES, SEED = 7, 31


def swap_explorer() -> Explorer:
    """Show when mixing up across and down changes the board, and when it hides."""
    controls = {
        "width": slider("width", 6, 5, 10),
        "height": slider("height", 6, 5, 10),
        "x": slider("click x", 3, 0, 4),
        "y": slider("click y", 3, 0, 4),
    }
    return Explorer(show, controls, height=364)


def show(width: int, height: int, x: int, y: int) -> Scene:
    readings = {
        "As meant": Level(width, height, MINES, (x, y)),
        "Height read first": Level(height, width, MINES, (x, y)),
        "Click y read first": Level(width, height, MINES, (y, x)),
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
        paint(*grids, legend=count_legend(ZONE_KEY), room=(860, 364)),
        "\n".join([f"Input line: {width} {height} {MINES} {x} {y} {SEED}", *news]),
    )
