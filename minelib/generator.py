"""Placing the mines: by the puzzle's rules, and fairly."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from minelib.board import Board, Cell, LevelError
from minelib.level import Level, checked_seed
from minelib.prng import LARGEST_SEED, next_value

# What can become of an attempt.
PLACED = "placed"
IN_SAFE_ZONE = "in the safe zone"
ALREADY_A_MINE = "already a mine"

MOST_ATTEMPTS = 604  # No seed makes more than this many before its attempts repeat.
NEARBY = 100  # How far to look, up and down, for a seed that works.


class Attempt(NamedTuple):
    x_value: int
    y_value: int
    cell: Cell
    fate: str


def attempts(level: Level, seed: int, step: Callable[[int], int] = next_value) -> Iterator[Attempt]:
    """Yield each attempt, until every mine is down or the seed is trapped."""
    mines: set[Cell] = set()
    seen: set[int] = set()
    state = seed
    # The stream depends on the state alone, so a repeat means that no new cell will ever come up.
    while len(mines) < level.mines and state not in seen:
        seen.add(state)
        x_value = step(state)
        y_value = state = step(x_value)
        cell = (x_value % level.width, y_value % level.height)
        if cell in level.safe_zone:
            fate = IN_SAFE_ZONE
        elif cell in mines:
            fate = ALREADY_A_MINE
        else:
            fate = PLACED
            mines.add(cell)
        yield Attempt(x_value, y_value, cell, fate)


def landed(tries: Iterable[Attempt]) -> list[Cell]:
    """Return the cells where these attempts placed a mine, in order."""
    return [attempt.cell for attempt in tries if attempt.fate == PLACED]


def generate(width: int, height: int, mines: int, first_click: Cell, seed: int) -> Board:
    """Return the puzzle's board, or raise TrappedSeedError if it would never be finished."""
    level, seed = Level(width, height, mines, first_click), checked_seed(seed)
    cells = landed(attempts(level, seed))
    if len(cells) < level.mines:
        raise TrappedSeedError(level.mines, seed, len(cells), working_seed_near(level, seed))
    return Board(level.mask(cells), first_click=level.first_click, seed=seed)


def working_seed_near(level: Level, seed: int) -> int | None:
    """Return the nearest seed that finishes the level, or None if none is near."""
    if level.mines > MOST_ATTEMPTS:
        return None
    for distance in range(1, NEARBY + 1):
        for other in (seed + distance, seed - distance):
            if 0 <= other <= LARGEST_SEED and len(landed(attempts(level, other))) == level.mines:
                return other
    return None


class TrappedSeedError(LevelError):
    """The stream went round in a circle before all the mines were down."""

    def __init__(self, mines: int, seed: int, placed: int, working_seed: int | None) -> None:
        super().__init__(mines, seed, placed, working_seed)
        self.mines, self.seed, self.placed, self.working_seed = mines, seed, placed, working_seed

    def __str__(self) -> str:
        if self.working_seed is None:
            way_out = "No seed nearby works: use fewer mines, or generate_fair (minelib classic)."
        else:
            way_out = f"Seed {self.working_seed} works."
        return (
            f"Seed {self.seed} is trapped: its numbers start to repeat after {self.placed} of "
            f"{self.mines} mines, so the rest can never be placed. {way_out}"
        )


def generate_fair(
    width: int, height: int, mines: int, first_click: Cell | None = None, seed: int | None = None
) -> Board:
    """Return a board on which every layout is equally likely.

    It is a lottery: every free cell draws a ticket, and the lowest tickets get the mines.
    """
    level = Level(width, height, mines, first_click)
    seed = random.SystemRandom().getrandbits(32) if seed is None else checked_seed(seed)
    # NumPy promises that this raw stream never changes, so a seed keeps its board for good.
    bits = np.random.PCG64(seed)
    wins = np.zeros(level.free_cells, dtype=bool)
    while np.count_nonzero(wins) != level.mines:  # Only a tie for last place draws again.
        tickets = bits.random_raw(level.free_cells)
        last_winner = np.partition(tickets, level.mines - 1)[level.mines - 1]
        wins = tickets <= last_winner
    is_mine = level.mask([])
    is_mine[~level.mask(level.safe_zone)] = wins
    return Board(is_mine, first_click=level.first_click, seed=seed)
