"""Which seeds are trapped, as the number of mines grows."""

import numpy as np

from minelib.board import cells_where
from minelib.census import take_census
from minelib.prng import STATES
from minelib.views.cells import EMPTY, Legend, heat_grid
from minelib.views.explorers.progress import FULL_LEVEL, MOST_MINES
from minelib.views.frame import Explorer, Scene, slider
from minelib.views.painter import paint

COLUMNS, ROWS = 20, 10
PAGE = COLUMNS * ROWS
LEGEND = Legend(((EMPTY.wrong(), "trapped"),), "most mines\nit can place", ("0", "180", "360"))


def trap_explorer() -> Explorer:
    """Show a heatmap of 200 seeds at a time on the 30x16 board, and count all that are trapped."""
    # One census of a full board gives each seed's limit, and so answers for any number of mines.
    limits = take_census(30, 16, FULL_LEVEL.mines, (15, 8), progress=False).placed

    def show(mines: int, first: int) -> Scene:
        page = limits[first : first + PAGE].reshape(ROWS, COLUMNS)
        grid = heat_grid(page, MOST_MINES, digits=True)
        grid.axes = ("add this to the row's seed", "")
        grid.origin, grid.row_step = (0, first), COLUMNS
        grid.cross(cells_where(page < mines))
        trapped = np.count_nonzero(limits < mines)
        return Scene(
            paint(grid, legend=LEGEND),
            f"Mines wanted: {mines}. Trapped among seeds {first} to {first + PAGE - 1}: "
            f"{np.count_nonzero(page < mines)}.\n"
            f"Among all {STATES:,} seeds: {trapped:,}, which is {trapped / STATES:.1%}.",
        )

    controls = {
        "mines": slider("mines", 99, 1, MOST_MINES),
        "first": slider("from seed", 0, 0, STATES - PAGE),
    }
    return Explorer(show, controls)
