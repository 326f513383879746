"""A board: where the mines are, and how many touch each cell."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minelib.errors import PlainError

Cell = tuple[int, int]  # (x, y), from the top left
Mask = NDArray[np.bool_]  # [y, x]: yes or no for each cell
Counts = NDArray[np.int8]  # [y, x]: MINE, or the number of neighbouring mines

MINE = -1
MOST_CELLS = 25_000_000
SYMBOLS = b".12345678#"  # Indexed by count. Index -1 is the last one, so MINE is "#".


class LevelError(PlainError):
    """A level that cannot exist, or input that cannot be read."""


def every_cell(width: int, height: int) -> list[Cell]:
    """Return all the cells of a board, row by row."""
    return [(x, y) for y in range(height) for x in range(width)]


def cells_where(mask: ArrayLike) -> list[Cell]:
    """Return the cells at which an array [y, x] is true, row by row."""
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def count_mines(is_mine: Mask) -> Counts:
    """Return each cell's count: add up three cells across, then three of those sums down."""
    across = is_mine.astype(np.int8)
    across[:, 1:] += is_mine[:, :-1]  # the cell to the left
    across[:, :-1] += is_mine[:, 1:]  # the cell to the right
    counts = across.copy()
    counts[1:] += across[:-1]  # the three above
    counts[:-1] += across[1:]  # the three below
    counts *= ~is_mine  # A mine's sum becomes 0,
    counts -= is_mine  # and then -1.
    return counts


class Board:
    """A finished board. It never changes."""

    def __init__(
        self, is_mine: ArrayLike, *, first_click: Cell | None = None, seed: int | None = None
    ) -> None:
        is_mine = np.asarray(is_mine, dtype=bool)
        if is_mine.ndim != 2 or is_mine.size == 0:
            raise LevelError("A board needs at least one row, with at least one cell in it.")
        self.height, self.width = is_mine.shape
        self.first_click = first_click
        self.seed = seed
        self.counts = count_mines(is_mine)
        self.counts.flags.writeable = False

    @property
    def mine_cells(self) -> list[Cell]:
        """The mines, row by row."""
        return cells_where(self.counts == MINE)

    def __str__(self) -> str:
        """Return the puzzle's text, with no final newline."""
        text = np.full((self.height, self.width + 1), ord("\n"), dtype=np.uint8)
        text[:, :-1] = np.frombuffer(SYMBOLS, dtype=np.uint8)[self.counts]
        return text.tobytes()[:-1].decode("ascii")

    def __repr__(self) -> str:
        mines = np.count_nonzero(self.counts == MINE)
        return f"<Board {self.width}x{self.height}, mines {mines}, seed {self.seed}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and np.array_equal(self.counts, other.counts)

    def __hash__(self) -> int:
        return hash(self.counts.tobytes())
