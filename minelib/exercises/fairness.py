"""A statistical check of a mine placer, which has no single right answer.

We count events whose fair chance p is known: each layout of a small board, and each cell holding
a mine. By Chernoff's bound, a fair method's share q of n draws reaches n * KL(q, p) > t with a
chance of at most 2 * exp(-t). THRESHOLD makes that, summed over all the events, below FALSE_ALARM.
"""

import math
import random
from collections import Counter
from itertools import combinations
from typing import Any

from minelib.board import Cell, every_cell
from minelib.checking.answers import Opaque, as_unordered
from minelib.checking.guard import Aborted, Raised
from minelib.checking.kinds import Finding, Function
from minelib.checking.mistakes import Mistake
from minelib.exercises import pictures

Size = tuple[int, int, int]  # width, height, mines
Tally = Counter[tuple[Cell, ...]]  # how often each layout came up

DRAWS: dict[Size, int] = {(3, 2, 1): 1000, (2, 3, 3): 14_000, (3, 2, 4): 1000, (30, 16, 99): 150}
# Tried last, and only for a legal answer: a biased method may hang on a full board.
EXTREMES: list[Size] = [(3, 2, 0), (5, 1, 2), (1, 5, 4), (1, 1, 1), (4, 3, 12)]
SMALL = 6  # Up to this many cells, whole layouts are counted too.
FALSE_ALARM = 1e-6
RNG = Opaque("rng")

IGNORES_RNG, OFF_THE_BOARD, TWICE, WRONG_NUMBER = UNLAWFUL = [
    Mistake(
        "ignores-rng",
        "Its randomness seems to come from somewhere else, so no board could be made again. Call "
        "the methods of `rng`, not those of `random`.",
    ),
    Mistake(
        "off-the-board",
        "A mine is off the board. `x` runs from 0 to `width - 1`, and `y` from 0 to `height - 1`. "
        "Does your way of picking include its top number?",
    ),
    Mistake(
        "duplicates-counted",
        "Two mines share a cell. How can you keep a cell from being picked twice?",
    ),
    Mistake(
        "wrong-number-of-mines",
        "The number of mines is not the one that was asked for. It has to be exact, every time.",
    ),
]


def events(width: int, height: int, mines: int) -> dict[tuple[Cell, ...], float]:
    """Return each event, as the cells that all hold a mine, with its fair chance."""
    cells = sorted(every_cell(width, height))
    chances: dict[tuple[Cell, ...], float] = {(cell,): mines / len(cells) for cell in cells}
    if len(cells) <= SMALL:
        chances |= dict.fromkeys(combinations(cells, mines), 1 / math.comb(len(cells), mines))
    return chances


THRESHOLD = math.log(2 * sum(len(events(*size)) for size in DRAWS) / FALSE_ALARM)


def surprise(count: int, draws: int, chance: float) -> float:
    """Return n * KL(q, p): 0 for the expected count, and more the less likely the count is."""
    pairs = ((count, chance), (draws - count, 1 - chance))
    return sum(seen * math.log(seen / (draws * p)) for seen, p in pairs if seen)


def find_bias(run: Function, known: dict[Mistake, Function]) -> Finding | None:
    """Return the first thing that is wrong. `known` has a method for each bias."""
    for size, draws in [*DRAWS.items(), *((size, 3) for size in EXTREMES)]:
        tally = draw_layouts(run, size, draws)
        if isinstance(tally, Finding):
            return tally
        if size in DRAWS and (finding := judge_tally(size, tally, known)):
            return finding
    return None


def draw_layouts(run: Function, size: Size, draws: int) -> Tally | Finding:
    rng, tally = random.Random(2027), Tally()
    for _ in range(draws):
        got = run(*size, rng, normalise=as_unordered)
        try:
            layout = tuple(got)
            is_new = layout not in tally
        except TypeError:
            return illegal(size, got) or Finding((*size, RNG), got, Opaque("a list of cells"))
        if is_new and (finding := illegal(size, got)):
            return finding
        tally[layout] += 1
    first, again = (
        [run(*size, random.Random(seed), normalise=as_unordered) for seed in range(8)] for _ in "12"
    )
    if Aborted() in again:
        return Finding((*size, RNG), again[again.index(Aborted())], Opaque("a list of cells"))
    if first != again:
        got, expected = Opaque("other mines, from the same seed"), Opaque("the same mines again")
        summary = "does not follow `rng`"
        return Finding((*size, RNG), got, expected, mistake=IGNORES_RNG, summary=summary)
    return tally


def illegal(size: Size, got: Any) -> Finding | None:
    """Say so if this is not the right number of different cells on the board."""
    width, height, mines = size
    board = every_cell(width, height)
    finding = Finding(
        (*size, RNG), got, Opaque(f"different cells (x, y) on the board, {mines} in all")
    )
    if isinstance(got, Raised | Aborted) or got is None:
        return finding
    if not isinstance(got, list) or not all(is_pair(cell) for cell in got):
        return finding._replace(
            advice="Each mine should be a pair `(x, y)`, and all of them in a list."
        )
    if not set(got) <= set(board):
        return finding._replace(mistake=OFF_THE_BOARD)
    if len(set(got)) < len(got):
        return finding._replace(mistake=TWICE)
    return finding._replace(mistake=WRONG_NUMBER) if len(got) != mines else None


def is_pair(cell: Any) -> bool:
    return type(cell) is tuple and len(cell) == 2 and all(type(n) in (int, float) for n in cell)


def judge_tally(size: Size, tally: Tally, known: dict[Mistake, Function]) -> Finding | None:
    width, height, mines = size
    draws, chances = tally.total(), events(*size)
    counts = Tally()
    for layout, times in tally.items():
        for cell in layout:
            counts[cell,] += times
    if mines > 1:
        counts.update(tally)
    worst = max(chances, key=lambda event: surprise(counts[event], draws, chances[event]))
    if surprise(counts[worst], draws, chances[worst]) <= THRESHOLD:
        return None
    fitting = [mistake for mistake, method in known.items() if alike(size, tally, method)]
    general = (
        "That is too far out to be luck. At each step of your method, is every choice that is "
        "left equally likely?"
    )
    shares = [[counts[(x, y),] / draws for x in range(width)] for y in range(height)]
    return Finding(
        (*size, RNG),
        Opaque(f"mines at {', '.join(map(str, worst))} in {counts[worst]:,} of {draws:,} calls"),
        Opaque(f"about {draws * chances[worst]:,.0f}"),
        mistake=fitting[0] if len(fitting) == 1 else None,
        advice=general,
        picture=pictures.bias(shares, mines / (width * height), worst),
        summary="is not fair",
    )


def alike(size: Size, tally: Tally, method: Function) -> bool:
    """Tell whether a known method gives each layout about as often as the learner's does."""
    if size[0] * size[1] > SMALL:
        return False
    rng = random.Random(1)
    other = Counter(tuple(sorted(method(*size, rng))) for _ in range(tally.total()))
    gaps = [(tally[key] - other[key]) ** 2 / (tally[key] + other[key]) for key in tally | other]
    return sum(gaps) < len(gaps) + 4 * math.sqrt(2 * len(gaps))  # chi-square, to 4 deviations
