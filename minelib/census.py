"""One level over all 65,536 seeds: the attempts of generator.py, made for many seeds at once."""

import sys
from dataclasses import dataclass
from functools import cache
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from minelib.board import Cell, LevelError, Mask
from minelib.level import Level
from minelib.prng import EVERY_STATE, STATES, next_value, path_and_cycle

Numbers = NDArray[np.int64]

MOST_CENSUS_CELLS = 10_000
BATCH = 4096  # This many boards at a time stay in the processor's cache.


@dataclass(frozen=True, eq=False, repr=False)
class Census:
    """What every seed from 0 to 65535 makes of one level."""

    placed: Numbers  # [seed]: how many mines it gets down
    trapped: Numbers  # the seeds that never finish, ascending
    frequency: NDArray[np.float64]  # [y, x]: share of the finishing seeds with a mine there
    distinct_boards: int  # among the finishing seeds
    layouts: NDArray[np.uint8]  # [seed]: its mines, row by row, eight cells to a byte

    def is_mine(self, seeds: Numbers) -> Mask:
        """Return the mines that these seeds place, as an array [which seed, y, x]."""
        cells = np.unpackbits(self.layouts[seeds], axis=-1, count=self.frequency.size)
        return cells.view(bool).reshape(-1, *self.frequency.shape)

    def __repr__(self) -> str:
        return f"<Census: {len(self.trapped)} trapped seeds, {self.distinct_boards} boards>"


def take_census(
    width: int, height: int, mines: int, first_click: Cell, progress: bool = True
) -> Census:
    """Run every seed. If that takes over a second, show progress on standard error."""
    level = Level(width, height, mines, first_click)
    cells = level.width * level.height
    if cells > MOST_CENSUS_CELLS:
        raise LevelError(f"A census takes at most {MOST_CENSUS_CELLS:,} cells, not {cells:,}.")
    # Seeds with the same first value make the same attempts, so one can stand for them all.
    _, seeds, stand_in, copies = np.unique(
        next_value(EVERY_STATE), return_index=True, return_inverse=True, return_counts=True
    )
    placed = np.zeros(len(seeds), dtype=np.int64)
    layouts = np.zeros((len(seeds), (cells + 7) // 8), dtype=np.uint8)
    totals = np.zeros(cells, dtype=np.int64)
    walk = Walk(level)
    started, shown = monotonic(), False
    for first in range(0, len(seeds), BATCH):
        batch = slice(first, first + BATCH)
        is_mine, placed[batch] = walk.place_mines(seeds[batch])
        layouts[batch] = np.packbits(is_mine, axis=1)
        finishers = np.repeat(is_mine, copies[batch] * (placed[batch] == level.mines), axis=0)
        totals += finishers.sum(axis=0, dtype=np.uint16)
        if progress and monotonic() - started > 1:
            shown = True
            print(f"\rTaking the census: {first / len(seeds):.0%}", end="", file=sys.stderr)
    if shown:
        print("\rTaking the census: 100%", file=sys.stderr)
    finished = placed == level.mines
    return Census(
        placed=placed[stand_in],
        trapped=np.flatnonzero(~finished[stand_in]),
        frequency=totals.reshape(level.height, -1) / max(copies[finished].sum(), 1),
        distinct_boards=len(set(layouts[finished].view(f"V{layouts.shape[1]}").ravel().tolist())),
        layouts=layouts[stand_in],
    )


class Walk:
    """For every state: the cell that an attempt from there lands on, and the state after it."""

    def __init__(self, level: Level) -> None:
        self.level = level
        x_values = next_value(EVERY_STATE)
        self.state_after = next_value(x_values)
        self.cell = self.state_after % level.height * level.width + x_values % level.width

    def place_mines(self, seeds: Numbers) -> tuple[Mask, Numbers]:
        """Return each seed's mines as one row of cells, and how many there are."""
        safe = self.level.mask(self.level.safe_zone).ravel()
        is_free = np.tile(~safe, len(seeds))  # All the boards, end to end.
        start = np.arange(len(seeds)) * safe.size  # Where each unfinished board begins.
        placed = np.zeros(len(seeds), dtype=np.int64)
        to_place = np.full(len(seeds), self.level.mines)
        state, made = seeds, 0
        trapped_after = attempts_before_repeat()[seeds]
        while len(state):
            going = (to_place > 0) & (trapped_after > made)
            if not going.all():
                placed[start // safe.size] = self.level.mines - to_place
                state, start = state[going], start[going]
                to_place, trapped_after = to_place[going], trapped_after[going]
            target = start + self.cell[state]
            to_place -= is_free[target]
            is_free[target] = False
            state, made = self.state_after[state], made + 1
        return ~(is_free.reshape(len(seeds), -1) | safe), placed


@cache
def attempts_before_repeat() -> Numbers:
    """Return, for each seed, how many attempts it makes before one starts from an old state."""
    jumps = [next_value(next_value(EVERY_STATE))]  # the state 1, 2, 4 ... attempts later
    for _ in range(10):
        jumps.append(jumps[-1][jumps[-1]])
    on_its_cycle = jumps[-1]  # No seed needs 1024 attempts to get there.
    lap = np.zeros(STATES, dtype=np.int64)
    for state in set(on_its_cycle.tolist()):
        if not lap[state]:
            _, cycle = path_and_cycle(state)
            # An attempt takes two states, so a cycle of odd length has to be gone round twice.
            lap[cycle] = len(cycle) if len(cycle) % 2 else len(cycle) // 2
    way_in = (lap == 0).astype(np.int64)
    for jump in jumps:  # Each round doubles the stretch of the path that has been counted.
        way_in += way_in[jump]
    return np.asarray(way_in + lap[on_its_cycle])
