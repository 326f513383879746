"""A board as a matplotlib Figure, to save or print."""

import io
from typing import Any

from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from minelib.board import Board, LevelError
from minelib.views.cells import COUNT_LOOKS, Grid, board_grid, count_legend
from minelib.views.painter import paint_cells
from minelib.views.palette import FOCUS, HEX, INK, MINE_ORANGE, RGB

MOST_PIXELS = 2000  # along one side


class NotebookFigure(Figure):
    """A Figure that a notebook can show without pyplot, which would keep it for ever."""

    def png(self, dpi: int = 100) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 3})
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.png()


def draw(board: Board) -> NotebookFigure:
    """Return a Figure of the board. Past 2000 cells a side, it shows evenly spaced cells."""
    if not isinstance(board, Board):
        raise LevelError(f"draw needs a board from generate, not a {type(board).__name__}.")
    longest = max(board.width, board.height)
    skip = -(-longest // MOST_PIXELS)
    grid = board_grid(board) if skip == 1 else Grid(board.counts[::skip, ::skip], COUNT_LOOKS)
    pixels = paint_cells(grid, max(1, min(96, 1400 // longest)))

    # Placed by hand, in inches: matplotlib's automatic layout would draw everything twice.
    cell = min(0.45, 6.8 / board.width, 6.8 / board.height)
    across, down = max(board.width * cell, 0.1), max(board.height * cell, 0.1)
    width, height = across + 2.5, max(down, 2.4) + 0.8
    figure = NotebookFigure(figsize=(width, height))

    def box(left: float, top: float, wide: float, high: float) -> tuple[float, float, float, float]:
        return left / width, 1 - (top + high) / height, wide / width, high / height

    axes = figure.add_axes(box(0.85, 0.65, across, down), xlabel="x", ylabel="y")
    extent = (-0.5, board.width - 0.5, board.height - 0.5, -0.5)
    axes.imshow(RGB.take(pixels, axis=0), extent=extent, aspect="auto")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5]))

    def key(marker: Any, fill: str, edge: int) -> Line2D:
        return Line2D([], [], ls="", marker=marker, ms=11, mfc=fill, mec=HEX[edge], mew=1.5)

    keys: dict[str, Any] = {
        "mine": (key("s", HEX[MINE_ORANGE], MINE_ORANGE), key((8, 2, 0), "none", INK))
    }
    if board.first_click is not None:
        keys |= {"safe zone": key("s", "none", INK), "first click": key("s", "none", FOCUS)}
    corner = ((across + 0.9) / width, 1 - 0.55 / height)
    figure.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=corner, frameon=False)
    colours = ListedColormap([HEX[look.colour] for look in COUNT_LOOKS[:-1]])
    scale = ScalarMappable(BoundaryNorm([count - 0.5 for count in range(10)], 9), colours)
    bar = figure.add_axes(box(across + 1.12, 1.5, 0.18, 1.5))
    figure.colorbar(scale, bar, ticks=range(0, 9, 2), label=count_legend().title).minorticks_off()
    bar.invert_yaxis()
    return figure
