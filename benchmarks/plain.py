"""The same jobs in plain Python, sharing no code with minelib: baselines, and the tests' oracle.

python -m benchmarks.plain ROWS COLUMNS BOMBS    is the plain `minelib classic`
"""

import random
import sys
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


def text(width: int, height: int, mines: set[Cell]) -> str:
    """Return the puzzle's text, with each cell asking its neighbours."""
    grid = [[False] * width for _ in range(height)]
    for x, y in mines:
        grid[y][x] = True
    lines = []
    for y in range(height):
        line = ""
        for x in range(width):
            if grid[y][x]:
                line += "#"
                continue
            count = 0
            for row in (y - 1, y, y + 1):
                for column in (x - 1, x, x + 1):
                    if 0 <= row < height and 0 <= column < width and grid[row][column]:
                        count += 1
            line += str(count) if count else "."
        lines.append(line)
    return "\n".join(lines)


def verify(board: str) -> bool:
    rows = board.split("\n")
    mines = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "#"}
    return text(len(rows[0]), len(rows), mines) == board


def census(
    width: int, height: int, mines: int, cx: int, cy: int
) -> tuple[list[int], list[list[float]], int]:
    """Return the trapped seeds, each cell's share, and the number of different boards."""
    trapped, boards = [], set()
    totals = [[0] * width for _ in range(height)]
    for seed in range(65536):
        placed = place(width, height, mines, cx, cy, seed)
        if len(placed) < mines:
            trapped.append(seed)
            continue
        boards.add(frozenset(placed))
        for x, y in placed:
            totals[y][x] += 1
    finished = max(65536 - len(trapped), 1)
    return trapped, [[total / finished for total in row] for row in totals], len(boards)


def classic_counts(rows: int, columns: int, bombs: int) -> list[list[int]]:
    """Drop bombs at random, and have each tell its neighbours."""
    board = [[0] * columns for _ in range(rows)]
    cells = [divmod(index, columns) for index in random.sample(range(rows * columns), bombs)]
    for y, x in cells:
        board[y][x] = -1
    for y, x in cells:
        for line in board[max(y - 1, 0) : y + 2]:
            for column in range(max(x - 1, 0), min(x + 2, columns)):
                if line[column] != -1:
                    line[column] += 1
    return board


def table(counts: list[list[int]]) -> str:
    border = "    " + "---" * len(counts[0]) + "-\n"
    parts = ["\n========== MINESWEEPER BOARD ==========\n\n    "]
    parts += [str(x).rjust(2) + " " for x in range(len(counts[0]))] + ["\n", border]
    for y, row in enumerate(counts):
        cells = "".join(" * " if count == -1 else f" {count} " for count in row)
        parts.append(f"{str(y).rjust(2)} | {cells}|\n")
    return "".join([*parts, border])


if __name__ == "__main__":
    framed = table(classic_counts(*map(int, sys.argv[1:])))
    print(framed, end="")
    Path("plain.txt").write_text(framed, encoding="utf-8")
