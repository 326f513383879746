"""A board as a matplotlib Figure, to save or print."""

from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, ListedColormap, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from minelib.board import Board, LevelError
from minelib.views.cells import COUNT_LOOKS, board_grid
from minelib.views.chart import Chart, our_style
from minelib.views.digits import Numbers
from minelib.views.palette import FOCUS, INK, MINE_ORANGE, STEPS, is_light

MOST_PIXELS = 2000  # along one side
COLOURS = to_rgba_array(["#f3f4f6", *STEPS, MINE_ORANGE])  # by count


@our_style()
def draw(board: Board) -> Chart:
    """Return a Figure of the board. Past 2000 cells a side, it shows evenly spaced cells."""
    if not isinstance(board, Board):
        raise LevelError(f"draw needs a board from generate, not a {type(board).__name__}.")
    longest = max(board.width, board.height)
    skip, cell = -(-longest // MOST_PIXELS), min(36, 640 / longest)
    across, down = max(board.width * cell, 8), max(board.height * cell, 8)
    figure = Chart(across + 200, max(down, 200) + 60, f"A {board.width}x{board.height} board.")
    axes = figure.panel(66, 50, across, down, xlabel="x", ylabel="y")
    extent = (-0.5, board.width - 0.5, board.height - 0.5, -0.5)
    pixels = (COLOURS * 255).astype(np.uint8)[board.counts[::skip, ::skip]]
    axes.imshow(pixels, extent=extent, aspect="auto", interpolation="none")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5]))
    if cell >= 5:
        symbols, numbers = np.array([look.symbol for look in COUNT_LOOKS]), Numbers()
        numbers.write(symbols[board.counts], is_light(COLOURS[:, :3])[board.counts], 0.75 * cell)
        axes.add_artist(numbers)
    for outline in board_grid(board).outlines:
        xs, ys = outline.box
        corner = (xs.start - 0.5, ys.start - 0.5)
        axes.add_patch(Rectangle(corner, len(xs), len(ys), fill=False, ec=outline.colour, lw=2))

    def key(marker: Any, fill: str, edge: str) -> Line2D:
        return Line2D([], [], ls="", marker=marker, ms=13, mfc=fill, mec=edge, mew=1.5)

    keys: dict[str, Any] = {
        "mine": (key("s", MINE_ORANGE, MINE_ORANGE), key((8, 2, 0), "none", INK))
    }
    if board.first_click is not None:
        keys |= {"safe zone": key("s", "white", INK), "first click": key("s", "white", FOCUS)}
    corner = figure.box(across + 66, 38, 0, 0)[:2]
    figure.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=corner, frameon=False)
    scale = ScalarMappable(BoundaryNorm(np.arange(10) - 0.5, 9), ListedColormap(COLOURS[:-1]))
    bar = figure.panel(across + 84, 130, 14, 116)
    figure.colorbar(scale, bar, ticks=range(0, 9, 2), label="mines around").minorticks_off()
    return figure
