"""The same jobs in plain Python, sharing no code with minelib: baselines, and the tests' oracle.

python -m benchmarks.plain ROWS COLUMNS BOMBS    is the plain `minelib classic`
"""

import random
import sys
from collections import Counter
from collections.abc import Collection
from pathlib import Path

Cell = tuple[int, int]


def place(width: int, height: int, mines: int, cx: int, cy: int, seed: int) -> set[Cell]:
    """Return the mines that land: fewer than were asked for, if the seed is trapped."""
    placed: set[Cell] = set()
    seen = set()
    while len(placed) < mines and seed not in seen:
        seen.add(seed)
        seed = ((seed * 214013 + 2531011) & 0xFFFFFFFF) >> 16
        x = seed % width
        seed = ((seed * 214013 + 2531011) & 0xFFFFFFFF) >> 16
        y = seed % height
        if abs(x - cx) > 1 or abs(y - cy) > 1:
            placed.add((x, y))
    return placed


def counts_around(width: int, height: int, mines: Collection[Cell]) -> list[list[int]]:
    """Have each mine tell its neighbours, inside a rim that saves testing for edges."""
    grid = [[0] * (width + 2) for _ in range(height + 2)]
    for x, y in mines:
        for row in grid[y : y + 3]:
            row[x] += 1
            row[x + 1] += 1
            row[x + 2] += 1
    for x, y in mines:
        grid[y + 1][x + 1] = -1
    return [row[1:-1] for row in grid[1:-1]]


def text(width: int, height: int, mines: set[Cell]) -> str:
    """Return the puzzle's text."""
    rows = counts_around(width, height, mines)
    return "\n".join(["".join([".12345678#"[count] for count in row]) for row in rows])


def verify(board: str) -> bool:
    rows = board.split("\n")
    mines = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "#"}
    return text(len(rows[0]), len(rows), mines) == board


def census(
    width: int, height: int, mines: int, cx: int, cy: int
) -> tuple[list[int], list[list[float]], int]:
    """Return the trapped seeds, each cell's share, and the number of different boards."""
    trapped, boards = [], set()
    totals: Counter[Cell] = Counter()
    for seed in range(65536):
        placed = place(width, height, mines, cx, cy, seed)
        if len(placed) < mines:
            trapped.append(seed)
            continue
        boards.add(frozenset(placed))
        totals.update(placed)
    finished = max(65536 - len(trapped), 1)
    shares = [[totals[x, y] / finished for x in range(width)] for y in range(height)]
    return trapped, shares, len(boards)


def classic_counts(rows: int, columns: int, bombs: int) -> list[list[int]]:
    """Drop bombs at random, and have each tell its neighbours."""
    indexes = random.sample(range(rows * columns), bombs)
    return counts_around(columns, rows, [(index % columns, index // columns) for index in indexes])


def table(counts: list[list[int]]) -> str:
    border = "    " + "---" * len(counts[0]) + "-\n"
    parts = ["\n========== MINESWEEPER BOARD ==========\n\n    "]
    parts += [str(x).rjust(2) + " " for x in range(len(counts[0]))] + ["\n", border]
    symbols = [f" {symbol} " for symbol in "012345678*"]
    for y, row in enumerate(counts):
        cells = "".join([symbols[count] for count in row])
        parts.append(f"{str(y).rjust(2)} | {cells}|\n")
    return "".join([*parts, border])


if __name__ == "__main__":
    framed = table(classic_counts(*map(int, sys.argv[1:])))
    print(framed, end="")
    Path("plain.txt").write_text(framed, encoding="utf-8")
