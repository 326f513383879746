"""Boards as text: the puzzle's input line, its output, the framed table and the bare map."""

import re
from pathlib import Path

import numpy as np
import webencodings

from minelib.board import MINE, MOST_CELLS, Board, LevelError

Line = tuple[int, str]  # a line's number in the file, and its text

PUZZLE_FIELDS = ("width", "height", "mines", "x", "y", "seed")
TITLE = "========== MINESWEEPER BOARD =========="
TABLE_CELLS = np.array([f" {symbol} " for symbol in "012345678*"], dtype="S3")
CELL_SYMBOLS = ".#*012345678"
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
    numbered = enumerate(text.splitlines(), start=1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    if not lines:
        raise LevelError("There is no board to read: the file is empty.")
    is_table = any(re.match(r"\d+\s*\|[\s\d*]", line) for _, line in lines)
    return board_from_rows(table_rows(lines) if is_table else plain_rows(lines))


def table_rows(lines: list[Line]) -> list[Line]:
    """Return a table's rows without the frame, which must show that nothing is missing."""
    borders = [index for index, (_, line) in enumerate(lines) if re.fullmatch("-+", line)]
    if len(borders) < 2 or borders[-1] != len(lines) - 1:
        raise LevelError("A table must have a line of dashes above its rows, and end with one.")
    top = borders[-2]
    if any(re.match(r"\d+\s*\|", line) for _, line in lines[:top]):
        raise LevelError("The file has rows above its table. Keep one board in a file.")
    rows = []
    for y, (number, line) in enumerate(lines[top + 1 : -1]):
        label, *middle = line.split("|")
        if label.strip() != str(y) or len(middle) != 2 or middle[1]:
            raise LevelError(f"Line {number} should be row {y} of the table: '{y} | ... |'.")
        row = middle[0].replace(" ", "").replace("\t", "").replace("\xa0", "")
        if 3 * len(row) + 1 != len(lines[top][1]):
            raise LevelError(f"Line {number} has {len(row)} cells, which do not fit the frame.")
        rows.append((number, row))
    return rows


def plain_rows(lines: list[Line]) -> list[Line]:
    """Return the rows of puzzle text or a bare map, without a title or a size on top."""
    width = len(lines[-1][1])
    start = next((i for i, (_, line) in enumerate(lines) if not is_title(line, width)), len(lines))
    rows = lines[start:]
    size = re.fullmatch(r"(\d{1,9})\s+(\d{1,9})", rows[0][1]) if rows else None
    if size:
        rows = rows[1:]
        if rows and (int(size[1]), int(size[2])) != (len(rows), len(rows[0][1])):
            raise LevelError(
                f"The size line says {size[1]} rows and {size[2]} columns, but {len(rows)} rows "
                f"follow, and the first has {len(rows[0][1])} cells."
            )
    return rows


def is_title(line: str, width: int) -> bool:
    """Tell a title from a row. A damaged row must count as a row, or it would vanish unseen."""
    if len(line) == width and " " not in line and re.search("[.#*]", line):
        return False
    has_word = re.search(r"[^\W\d_]{3}", line)
    is_size_or_puzzle_line = re.fullmatch(r"\d+ ?[x×] ?\d+|(\d+\s+){5}\d+", line)
    squeezed = "".join(line.split())
    few_cells = 2 * sum(symbol in CELL_SYMBOLS for symbol in squeezed) < len(squeezed)
    return bool(has_word or is_size_or_puzzle_line or few_cells)


def board_from_rows(rows: list[Line]) -> Board:
    """Return the board that rows of cell symbols show."""
    if not rows:
        raise LevelError("There is no board to read: no line is a row of '.', '#', '*' or digits.")
    first, width = rows[0][0], len(rows[0][1])
    if width * len(rows) > MOST_CELLS:
        raise LevelError(f"That board has more than the limit of {MOST_CELLS:,} cells.")
    for number, row in rows:
        if stray := re.search(f"[^{CELL_SYMBOLS}]", row):
            raise LevelError(
                f"Line {number} has {stray[0]!r} in it. A cell is '.', '#', '*' or 0 to 8."
            )
        if len(row) != width:
            raise LevelError(f"Line {number} has {len(row)} cells, but line {first} has {width}.")
    text = "".join(row for _, row in rows)
    as_digits = text.encode("ascii").translate(bytes.maketrans(b".#*", b"0//"))  # "/" is "0" - 1
    shown = np.frombuffer(as_digits, dtype=np.int8).reshape(-1, width) - ord("0")
    board = Board(shown == MINE)
    if re.search("[0-8]", text) and (shown != board.counts).any():
        y, x = divmod(int(np.argmax(shown != board.counts)), width)
        raise LevelError(
            f"Cell ({x}, {y}) on line {rows[y][0]} shows {rows[y][1][x]!r}, but the mines "
            f"around it add up to {board.counts[y, x]}."
        )
    return board
