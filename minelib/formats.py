"""Boards as text: the puzzle's input line, its output, the framed table and the bare map."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import webencodings

from minelib.board import MINE, MOST_CELLS, Board, Counts, LevelError, count_mines
from minelib.rows import SEVERAL, Line, find_rows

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
    rows, size = find_rows(text)
    width = len(rows[0].text)
    if width * len(rows) > MOST_CELLS:
        raise LevelError(f"That board has more than the limit of {MOST_CELLS:,} cells.")
    if size:
        check_size(rows, *size)
    symbols = "".join(row.text for row in rows)
    as_digits = symbols.encode("ascii").translate(bytes.maketrans(b".#*", b"0//"))  # "/" is "0" - 1
    shown = np.frombuffer(as_digits, dtype=np.int8).reshape(-1, width) - ord("0")
    board = Board(shown == MINE)
    has_digits = any(digit in symbols for digit in "012345678")
    gaps = [] if size else find_gaps(rows)
    if has_digits and (shown != board.counts).any():
        y, x = divmod(int(np.argmax(shown != board.counts)), width)
        fault = (
            f"Cell ({x}, {y}) on line {rows[y].number} shows {rows[y].text[x]!r}, but the mines "
            f"around it add up to {board.counts[y, x]}."
        )
        seams = gaps or [at for at in (y, y + 1) if 1 < at < len(rows) - 1 and is_seam(shown, at)]
        raise LevelError(f"{fault} {SEVERAL.format(rows[seams[0]].number)}" if seams else fault)
    for y in gaps:
        if not has_digits or is_seam(shown, y):
            advice = "If it is one board, remove its blank lines."
            raise LevelError(f"{SEVERAL.format(rows[y].number)} {advice}")
    return board


def check_size(rows: list[Line], height: int, width: int) -> None:
    """Refuse rows that do not bear out the size line."""
    has_rows_to_spare = width == len(rows[0].text) and 0 < height < len(rows)
    if has_rows_to_spare and (height in find_gaps(rows) or len(rows) % height == 0):
        raise LevelError(f"The size line says {height} rows. {SEVERAL.format(rows[height].number)}")
    if (height, width) != (len(rows), len(rows[0].text)):
        found = f"{len(rows)} rows of {len(rows[0].text)} cells follow"
        raise LevelError(f"The size line says {height} rows and {width} columns, but {found}.")


def find_gaps(rows: list[Line]) -> list[int]:
    """Return the index of each row with extra blank lines above it, if they leave real blocks."""
    steps = [below.number - above.number for above, below in pairwise(rows)]
    spacing = min(steps, default=1)  # 2 if the file is double-spaced
    gaps = [y for y, step in enumerate(steps, start=1) if step > spacing]
    blocks = sum(end - start > 1 for start, end in pairwise([0, *gaps, len(rows)]))
    return gaps if blocks > 1 else []


def is_seam(shown: Counts, y: int) -> bool:
    """Say whether the counts are right for a board that ends above row y, and one that starts."""
    last_row = count_mines(shown[:y][-2:] == MINE)[-1]
    first_row = count_mines(shown[y:][:2] == MINE)[0]
    return np.array_equal(shown[y - 1 : y + 1], [last_row, first_row])
