"""Finding a board's rows in a file, among titles, a frame or a spreadsheet's commas.

A line that could be a row is never dropped: in doubt, the file is refused.
"""

import csv
import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from minelib.board import LevelError

Line = tuple[int, str]  # a line's number in the file, and its text
Record = tuple[int, list[str]]  # a line's number, and the spreadsheet cells on it

CELL_SYMBOLS = ".#*012345678"
ROW = re.compile(f"[{CELL_SYMBOLS}]+")
SIZE = re.compile(r"(\d{1,9})\s+(\d{1,9})")
PUZZLE_LINE = re.compile(r"(\d+\s+){5}\d+")
DASHES = re.compile("-+")
TABLE_ROW = re.compile(r"\d+\s*\|[\s\d*]")
# No letters at all, or three cells side by side.
SHEET_ROW = re.compile(r'^[-.#*|,;"\d\s]+$|[.#*\d]([,;\t])[.#*\d]\1[.#*]')
CELLS_ARE = "A cell is '.', '#', '*' or 0 to 8."
WRITE_DOTS = "Write '.' in each empty cell."


class Rows(NamedTuple):
    """Rows of cell symbols, all of one length."""

    lines: list[Line]
    gaps: list[int]  # the rows above which a blank line may have ended another board


def several_boards(number: int) -> str:
    """Return the words for a file in which another board shows on that line."""
    return f"The file seems to hold several boards: see line {number}. Keep one board in a file."


def find_rows(text: str) -> Rows:
    """Return the rows of the one board in a file's text."""
    text = text.replace("…", "...")  # Word processors turn three dots into one symbol.
    lines = list(enumerate(text.splitlines(), start=1))
    separator = find_separator(lines)
    records = [split_cells(line, separator) for line in lines] if separator else []
    if records:
        lines = [(number, " ".join(cells)) for number, cells in records]
    filled = stripped(lines)
    if not filled:
        raise LevelError("There is no board to read: the file is empty.")
    if is_table(filled):
        return Rows(table_rows(filled), gaps=[])
    return plain_rows(joined_cells(without_numbering(records)) if records else lines)


def stripped(lines: list[Line]) -> list[Line]:
    """Return the lines that are not blank, without the spaces at their ends."""
    return [(number, text) for number, line in lines if (text := line.strip())]


def check_symbols(number: int, row: str) -> None:
    """Refuse a row with anything in it that is no cell."""
    if row and not ROW.fullmatch(row):
        stray = row.lstrip(CELL_SYMBOLS)[0]
        advice = {
            " ": f"{WRITE_DOTS} Put no spaces between cells.",
            "\ufffd": "Save the file as UTF-8.",
        }.get(stray, CELLS_ARE)
        raise LevelError(f"Line {number} has {stray!r} in it. {advice}")


# The framed table


def is_table(lines: list[Line]) -> bool:
    """Know a table by its bars, or by its dashes if a spreadsheet split it at the bars."""
    return any(TABLE_ROW.match(line) for _, line in lines) or bool(
        DASHES.fullmatch(lines[-1][1]) and table_tops(lines)
    )


def table_tops(lines: list[Line]) -> list[int]:
    """Return the index of each line of dashes that has a row 0 below it."""
    return [
        index
        for index, ((_, line), (_, below)) in enumerate(pairwise(lines))
        if DASHES.fullmatch(line) and re.match(r"0[\s|]", below)
    ]


def table_rows(lines: list[Line]) -> list[Line]:
    """Return a table's rows without the frame, which must show that nothing is missing."""
    if len(tops := table_tops(lines)) > 1:
        raise LevelError(several_boards(lines[tops[1]][0]))
    borders = [index for index, (_, line) in enumerate(lines) if DASHES.fullmatch(line)]
    if len(borders) < 2 or borders[-2] + 1 == borders[-1]:
        raise LevelError("A table must have a line of dashes above its rows, and end with one.")
    top, bottom = borders[-2:]
    above, below = lines[:top], lines[bottom + 1 :]
    has_column_numbers = above and above[-1][1].startswith("0") and "|" not in above[-1][1]
    check_no_other_board((above[:-1] if has_column_numbers else above) + below)
    if below:
        raise LevelError(f"Line {below[0][0]} is below the table, which must end with its dashes.")
    rows = []
    for y, (number, line) in enumerate(lines[top + 1 : bottom]):
        label = re.match(r"(\d+)[\s|]", line)
        if not label or label[1] != str(y):
            raise LevelError(f"Line {number} should be row {y} of the table: '{y} | ... |'.")
        row = line[label.end() :].replace(" ", "").replace("\t", "").replace("\xa0", "").strip("|")
        check_symbols(number, row)
        if 3 * len(row) + 1 != len(lines[top][1]) or not row:
            raise LevelError(f"Line {number} has {len(row)} cells, which do not fit the frame.")
        rows.append((number, row))
    return rows


def check_no_other_board(outside: list[Line]) -> None:
    """Refuse rows outside a table's frame. A year or a banner of stars is only a title."""
    for number, line in outside:
        if re.match(r"\d+\s*\|", line):
            raise LevelError(several_boards(number))
    rows = [(n, row) for n, line in outside if ROW.fullmatch(row := "".join(line.split()))]
    symbols = set("".join(row for _, row in rows))
    if symbols == {"."} or (symbols & set("#*") and symbols - set("#*")):
        raise LevelError(several_boards(rows[0][0]))


# Puzzle text and the bare map


def plain_rows(lines: list[Line]) -> Rows:
    """Return the rows of puzzle text or a bare map, without the titles and the size on top."""
    rows = stripped(lines)
    last_line = rows[-1][1] if rows else ""
    width = len(next((line for _, line in reversed(rows) if ROW.fullmatch(line)), last_line))
    rows = below_titles(rows, width)
    size = SIZE.fullmatch(rows[0][1]) if rows else None
    if size:
        end = -1 if rows[-1][1] == "0 0" else None  # Contests end their files with "0 0".
        rows = below_titles(rows[1:end], width)
    if not rows:
        raise LevelError("There is no board to read: no line is a row of '.', '#', '*' or digits.")
    for index, (number, line) in enumerate(rows):
        if not ROW.fullmatch(line):
            divides = SIZE.fullmatch(line) or DASHES.fullmatch(line) or is_title(line, width)
            if index and divides and any(ROW.fullmatch(later) for _, later in rows[index:]):
                raise LevelError(several_boards(number))
            check_symbols(number, line)
    stated = (int(size[1]), int(size[2])) if size else None
    if stated != (len(rows), width):
        check_spaces_are_no_cells(rows, lines)
    check_lengths(rows)
    if stated:
        check_size(rows, *stated)
    return Rows(rows, gaps=[] if stated else find_gaps(rows))


def below_titles(lines: list[Line], width: int) -> list[Line]:
    """Return the lines from the first that is neither a title nor a title's underline."""
    underline = ""
    for index, (_, line) in enumerate(lines):
        if line != underline and not is_title(line, width):
            return lines[index:]
        underline = "-" * len(line)
    return []


def is_title(line: str, width: int) -> bool:
    """Tell a title from a row. A damaged row must count as a row, or it would vanish unseen."""
    if re.fullmatch(r"=+|\d+ ?[x×] ?\d+", line) or PUZZLE_LINE.fullmatch(line):
        return True
    if ROW.fullmatch(line) or could_be_a_row(line, width):
        return False
    squeezed = "".join(line.split())
    few_cells = 2 * sum(symbol in CELL_SYMBOLS for symbol in squeezed) < len(squeezed)
    return bool(few_cells or re.search(r"[^\W\d_]{3}", line))


def could_be_a_row(line: str, width: int) -> bool:
    """Say whether a line may be a row in other symbols, with a slip in it or a note beside it."""
    words = line.split()
    if width > 2 and any(len(w) == width and "." in w and ROW.fullmatch(w) for w in words):
        return True
    marked = len(words) == 1 and bool(re.search("[.#*]", line))
    if len(set(filter(str.isalpha, line.lower()))) > 2:  # A row needs two letters at most.
        return marked and len(line) == width
    symbols = "".join(words).replace("\ufe0f", "")  # an emoji's invisible second half
    lengths = len(symbols), len(symbols.replace("\ufffd", "..."))  # "…" in an old code page
    return marked or width in lengths or bool(re.fullmatch("[xXoO]+", symbols))


def check_spaces_are_no_cells(rows: list[Line], lines: list[Line]) -> None:
    """Refuse a board whose empty cells are spaces: stripping its lines would change its shape."""
    if any("." in row or "0" in row for _, row in rows):
        return
    typed = [lines[number - 1][1] for number, _ in rows]
    indents = {len(line) - len(line.lstrip()) for line in typed}
    is_uneven = len(indents) > 1 or len({len(row) for _, row in rows}) > 1
    is_rectangle = len(set(map(len, typed))) == 1
    has_row_of_spaces = is_rectangle and any(line == " " * len(typed[0]) for _, line in lines)
    if not any(row.strip("#*") for _, row in rows):  # only mines
        is_suspect = len(indents) > 1 or has_row_of_spaces
    else:  # Puzzle text may have no dots, but it never has stars.
        is_suspect = has_row_of_spaces and any("*" in row for _, row in rows)
    if is_suspect or (is_rectangle and is_uneven):
        raise LevelError(f"The board seems to have spaces for its empty cells. {WRITE_DOTS}")


def check_lengths(rows: list[Line]) -> None:
    """Refuse rows of different lengths."""
    runs = [list(run) for _, run in groupby(rows, key=lambda row: len(row[1]))]
    if len(runs) > 1:
        (first, top), (number, row) = runs[0][0], runs[1][0]
        fault = f"Line {number} has {len(row)} cells, but line {first} has {len(top)}."
        follows_gap = number - runs[0][-1][0] > row_spacing(rows)
        if follows_gap or (len(runs[0]) > 1 and len(runs[1]) > 1):
            fault += f" {several_boards(number)}"
        raise LevelError(fault)


def check_size(rows: list[Line], height: int, width: int) -> None:
    """Refuse rows that do not bear out the size line."""
    has_rows_to_spare = width == len(rows[0][1]) and 0 < height < len(rows)
    if has_rows_to_spare and (height in find_gaps(rows) or len(rows) % height == 0):
        raise LevelError(f"The size line says {height} rows. {several_boards(rows[height][0])}")
    if (height, width) != (len(rows), len(rows[0][1])):
        raise LevelError(
            f"The size line says {height} rows and {width} columns, but {len(rows)} rows "
            f"follow, and the first has {len(rows[0][1])} cells."
        )


def row_spacing(rows: list[Line]) -> int:
    """Return the least step in line number from row to row: 2 if the file is double-spaced."""
    return min((below - above for (above, _), (below, _) in pairwise(rows)), default=1)


def find_gaps(rows: list[Line]) -> list[int]:
    """Return the index of each row with extra blank lines above it, if they leave real blocks."""
    spacing = row_spacing(rows)
    gaps = [y for y in range(1, len(rows)) if rows[y][0] - rows[y - 1][0] > spacing]
    blocks = sum(end - start > 1 for start, end in pairwise([0, *gaps, len(rows)]))
    return gaps if blocks > 1 else []


# Spreadsheets


def find_separator(lines: list[Line]) -> str | None:
    """Return what stands between the cells, if anything does. A title has no say in it."""
    found: Counter[str] = Counter()
    for _, line in stripped(lines):
        marks = [mark for mark in ',;\t"' if mark in line]
        if marks and SHEET_ROW.search(line) and re.search(r"[^\d\s]", line):  # "3\t4" is a size.
            found.update(marks)
    return max(",;\t", key=lambda mark: found[mark]) if found else None


def split_cells(line: Line, separator: str) -> Record:
    """Return a line's cells. Each line is read alone, so that a stray quote swallows no rows."""
    number, text = line
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise LevelError(f"Line {number} cannot be split into cells: {error}.") from None
    return number, list(map(str.strip, cells))


def joined_cells(records: list[Record]) -> list[Line]:
    """Return a sheet's lines as they would be typed: titles, a size, and rows."""
    grid = [cells for _, cells in records if is_row_of_cells(cells)]
    if set().union(*grid) in ({"*", ""}, {"#", ""}):  # A margin cannot be told from empty cells.
        raise LevelError(f"The sheet has only mines and empty cells. {WRITE_DOTS}")
    width = len(grid[-1]) - grid[-1].count("") if grid else 0
    lines = [(number, "") for number, _ in records]
    records = [(number, cells) for number, cells in records if any(cells)]
    is_on_top = True
    for index, (number, cells) in enumerate(records):
        filled = list(filter(None, cells))
        line = " ".join(filled)
        crowded = [cell for cell in filled if len(cell) > 1]
        if len(filled) == 2 and SIZE.fullmatch(line) and is_size_row(records, index, is_on_top):
            is_on_top = False
        elif not crowded:
            line = "".join([cell or " " for cell in cells])
            is_on_top = is_on_top and not is_row_of_cells(cells)
        elif not (is_on_top and PUZZLE_LINE.fullmatch(line)):
            singles = len(filled) - len(crowded)
            if "." in filled or (singles > len(crowded) and singles >= width - 1):
                raise LevelError(f"Line {number} has {crowded[0][:40]!r} in one cell. {CELLS_ARE}")
        lines[number - 1] = number, line
    return lines


def is_row_of_cells(cells: list[str]) -> bool:
    """Say whether a sheet's row has cell symbols in it, and nothing else."""
    return any(cells) and set(cells) <= {"", *CELL_SYMBOLS}


def is_size_row(records: list[Record], index: int, is_on_top: bool) -> bool:
    """Tell a size from two counts, which is hard only on a board that is two cells wide."""
    first, second = filter(None, records[index][1])
    below = records[index + 1][1] if index + 1 < len(records) else []
    width = len(below) - below.count("")
    if width != 2:
        return bool(below) and (is_on_top or str(width) == second)
    if not is_on_top:
        return False
    # Two counts side by side have the same neighbours there, so they are equal.
    symbols = {cell for _, cells in records[index + 1 :] for cell in cells if cell}
    is_bare_map = symbols <= set(".#*") and symbols != {"#"}
    return first != second or is_bare_map


def without_numbering(records: list[Record]) -> list[Record]:
    """Blank out a heading 0, 1, 2 ..., and the row numbers below its empty corner."""
    for top, (number, cells) in enumerate(records):
        heading = list(filter(None, cells))
        # No board has such a row: its last cell cannot count more than the cell beside it.
        if len(heading) > 1 and heading == [str(x) for x in range(len(heading))]:
            left, body = cells.index("0"), records[top + 1 :]
            labels = [label for _, row in body for label in row[:left] if label]
            if labels == [str(y) for y in range(len(labels))]:
                return [*records[:top], (number, []), *((n, row[left:]) for n, row in body)]
        if is_row_of_cells(cells):
            break
    return records
