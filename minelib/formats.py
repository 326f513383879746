"""Boards as text: the puzzle's input line, its output, the framed table and the bare map."""

import re
from pathlib import Path

import numpy as np
import webencodings

from minelib.board import MINE, MOST_CELLS, Board, Counts, LevelError, count_mines
from minelib.rows import find_rows, several_boards

PUZZLE_FIELDS = ("width", "height", "mines", "x", "y", "seed")
TITLE = "========== MINESWEEPER BOARD =========="
TABLE_CELLS = np.array([f" {symbol} " for symbol in "012345678*"], dtype="S3")
MOST_BYTES = 500_000_000  # More than the table of any board that is allowed.


def read_numbers(words: list[str], names: tuple[str, ...]) -> list[int]:
    """Return one whole number for each name."""
    for word, name in zip(words, names, strict=False):
        if not re.fullmatch(r"[+-]?\d{1,30}", word):
            raise LevelError(f"Expected a whole number for {name}, but got {word[:40]!r}.")
    if len(words) != len(names):
        raise LevelError(f"Expected {len(names)} numbers ({' '.join(names)}), got {len(words)}.")
    return [int(word) for word in words]


def table(board: Board) -> str:
    """Return the framed table, exactly as the classic C program writes it."""
    header = "    " + "".join(f"{x:2d} " for x in range(board.width))
    border = "    " + "-" * (3 * board.width + 1)
    rows = (
        f"{y:2d} | {TABLE_CELLS.take(row).tobytes().decode('ascii')}|"
        for y, row in enumerate(board.counts)
    )
    return "\n".join(["", TITLE, "", header, border, *rows, border, ""])


def read_board(path: str | Path) -> Board:
    """Read a board from a file in any of the three formats."""
    if Path(path).stat().st_size > MOST_BYTES:
        raise LevelError(f"That file is too large for a board: the limit is {MOST_BYTES:,} bytes.")
    text, _ = webencodings.decode(Path(path).read_bytes(), "utf-8")
    return parse_board(text)


def parse_board(text: str) -> Board:
    """Read puzzle text, a framed table or a bare map, and verify any digits in it."""
    rows, gaps = find_rows(text)
    width = len(rows[0][1])
    if width * len(rows) > MOST_CELLS:
        raise LevelError(f"That board has more than the limit of {MOST_CELLS:,} cells.")
    symbols = "".join(row for _, row in rows)
    as_digits = symbols.encode("ascii").translate(bytes.maketrans(b".#*", b"0//"))  # "/" is "0" - 1
    shown = np.frombuffer(as_digits, dtype=np.int8).reshape(-1, width) - ord("0")
    board = Board(shown == MINE)
    has_digits = any(digit in symbols for digit in "012345678")
    if has_digits and (shown != board.counts).any():
        y, x = divmod(int(np.argmax(shown != board.counts)), width)
        fault = (
            f"Cell ({x}, {y}) on line {rows[y][0]} shows {rows[y][1][x]!r}, but the mines "
            f"around it add up to {board.counts[y, x]}."
        )
        seams = gaps or [at for at in (y, y + 1) if 1 < at < len(rows) - 1 and is_seam(shown, at)]
        raise LevelError(f"{fault} {several_boards(rows[seams[0]][0])}" if seams else fault)
    for y in gaps:
        if not has_digits or is_seam(shown, y):
            advice = "If it is one board, remove its blank lines."
            raise LevelError(f"{several_boards(rows[y][0])} {advice}")
    return board


def is_seam(shown: Counts, y: int) -> bool:
    """Say whether the counts are right for a board that ends above row y, and one that starts."""
    last_row = count_mines(shown[:y][-2:] == MINE)[-1]
    first_row = count_mines(shown[y:][:2] == MINE)[0]
    return np.array_equal(shown[y - 1 : y + 1], [last_row, first_row])
