"""Finding a board's rows in a file, among titles, a frame or a spreadsheet's commas.

Titles stand on top, and every line below them must be a row. In doubt, the file is refused.
"""

import re
from typing import NamedTuple

from minelib.board import LevelError

Size = tuple[int, int]  # (rows, columns)

CELL_SYMBOLS = ".#*012345678"
ROW = re.compile(f"[{CELL_SYMBOLS}]+")
SIZE = re.compile(r"(\d{1,9})\s+(\d{1,9})")
DASHES = re.compile("-+")
HEADING = re.compile(r"=+|\d+ ?[x×] ?\d+|[1-9]\d*(\s+\d+){5}")  # a rule, "7x4" or puzzle input
LABELS = re.compile(r"(?!0\s+0)\d[\d\s]*(\.\d+)*")  # column numbers or a date, but no row of zeros
CELLS_ARE = "A cell is '.', '#', '*' or 0 to 8."
WRITE_DOTS = "Write '.' in each empty cell."
SEVERAL = "The file seems to hold several boards: see line {}. Keep one board in a file."


class Line(NamedTuple):
    """A line of the file. One from a spreadsheet reads as if it had been typed."""

    number: int
    text: str
    padded: str  # the text with its margins
    cells: list[str]  # what stood between commas, semicolons or tabs


def read_line(number: int, typed: str) -> Line:
    """Split a line into cells. No cell of a board holds a separator, so quotes can just go."""
    typed = typed.replace(";", ",").replace("\t", ",")
    quote = '"' if '"' in typed and typed.count('"') % 2 == 0 else ""  # A lone one is a slip.
    if "," not in typed:
        padded = typed.strip(quote)
        return Line(number, padded.strip(), padded, [padded])
    cells = [cell.strip().strip(quote) for cell in typed.split(",")]
    if max(map(len, cells)) > 1:
        padded = " ".join(filter(None, cells))
    else:
        padded = "".join([cell or " " for cell in cells])
    return Line(number, padded.strip(), padded, cells)


def spaced(line: Line) -> str:
    """Return a line with spaces between its cells, which keeps 4 and 7 apart from 47."""
    return " ".join(line.cells).strip()


def find_rows(text: str) -> tuple[list[Line], Size | None]:
    """Return the board's rows, and the size that a frame or a size line gives it."""
    text = text.replace("…", "...")  # Word processors turn three dots into one symbol.
    lines = [read_line(number, typed) for number, typed in enumerate(text.splitlines(), start=1)]
    filled = [line for line in lines if line.text]
    if not filled:
        raise LevelError("There is no board to read: the file is empty.")
    # A spreadsheet may have split a table at its bars, which leaves the dashes to know it by.
    table_row = r"\d+\s*\|[\s\d*]" + (r"|0\s" if DASHES.fullmatch(filled[-1].text) else "")
    if any(re.match(table_row, spaced(line)) for line in filled):
        rows = table_rows(filled)
        return rows, (len(rows), len(rows[0].text))
    rows, size = below_heading(filled)
    if size != (len(rows), len(rows[0].text)):
        check_no_blank_cells(rows, lines)
    check_rectangle(rows)
    return rows, size


def table_rows(lines: list[Line]) -> list[Line]:
    """Return a table's rows without the frame, which must show that nothing is missing."""
    borders = [index for index, line in enumerate(lines) if DASHES.fullmatch(line.text)]
    if len(borders) < 2 or borders[-2] + 1 == borders[-1]:
        raise LevelError("A table must have a line of dashes above its rows, and end with one.")
    top, bottom = borders[-2:]
    above = [line for line in lines[:top] if not LABELS.fullmatch(spaced(line))]
    strays = [line for line in above if re.fullmatch(r"[.#*|\d\s]+", line.text)]
    if outside := strays + lines[bottom + 1 :]:
        advice = "Remove it. If there are several boards, keep one board."
        raise LevelError(f"Line {outside[0].number} is outside the table's frame. {advice}")
    rows = []
    for y, line in enumerate(lines[top + 1 : bottom]):
        label, _, rest = spaced(line).replace("|", " ").replace("\xa0", " ").partition(" ")
        row = read_line(line.number, rest.replace(" ", ""))
        if label != str(y):
            raise LevelError(f"Line {row.number} should be row {y} of the table: '{y} | ... |'.")
        if not row.text or 3 * len(row.text) + 1 != len(lines[top].text):
            raise LevelError(f"Line {row.number} has {len(row.text)} cells, unlike the frame.")
        rows.append(row)
    check_rectangle(rows)
    return rows


def below_heading(lines: list[Line]) -> tuple[list[Line], Size | None]:
    """Return the lines below the titles and the size line, and the size if one is given."""
    width = len(next((ln for ln in reversed(lines) if ROW.fullmatch(ln.text)), lines[-1]).text)
    top, *rest = rows = below_titles(lines, width)
    words = spaced(top).split()
    if len(words) > 1 and words == [str(x) for x in range(len(words))]:
        raise LevelError(f"Line {top.number} numbers the columns. Keep only the board's cells.")
    size = SIZE.fullmatch(spaced(top))
    # A sheet two cells wide may start with two counts. They have the same neighbours, so are equal.
    is_pair = size and width == 2 and top.text == 2 * size[1]
    if not size or (is_pair and re.search(r"\d|^#*$", "".join(row.text for row in rest))):
        return rows, None
    end = -1 if rows[-1].text == "0 0" else None  # Contests end their files with "0 0".
    return below_titles(rest[:end], width), (int(size[1]), int(size[2]))


def below_titles(lines: list[Line], width: int) -> list[Line]:
    """Return the lines from the first that is no title."""
    for index, line in enumerate(lines):
        if not is_title(line, width):
            return lines[index:]
    raise LevelError("There is no board to read: no line is a row of '.', '#', '*' or digits.")


def is_title(line: Line, width: int) -> bool:
    """Tell a title from a row. A damaged row must count as a row, or it would vanish unseen."""
    words = line.text.replace('"', " ").split()
    squeezed = "".join(words)
    fits = len(squeezed) == width
    is_marked = len(words) == 1 and re.search("[.#*]", squeezed)
    if HEADING.fullmatch(line.text):
        return True
    if len(set(filter(str.isalpha, squeezed.lower()))) < 3:  # Two letters are enough for a row.
        # An undecodable symbol may be "…", and an emoji has an invisible second half.
        likely = sum(symbol in CELL_SYMBOLS + "\ufffd\ufe0f" for symbol in squeezed)
        return not (fits or is_marked or 2 * likely >= len(squeezed) or not squeezed.strip("xXoO"))
    # The words may be only a note beside a row, or a slip in one of its cells.
    has_row = any(ROW.fullmatch(word) and "." in word and len(word) == width > 2 for word in words)
    cells = [cell for cell in line.cells if len(cell) == 1 and cell in CELL_SYMBOLS]
    return not (has_row or "." in cells or len(cells) >= max(2, width - 1) or (is_marked and fits))


def check_no_blank_cells(rows: list[Line], lines: list[Line]) -> None:
    """Refuse blanks that stand for empty cells: taken for a margin, they would change the shape."""
    has_dots = any("." in row.text or "0" in row.text for row in rows)
    only_mines = not any(row.text.strip("#*") for row in rows)
    in_sheet = all(len(row.cells) > 1 for row in rows)
    widths = {len(row.padded) for row in rows}
    shifted = len({len(row.padded) - len(row.padded.lstrip()) for row in rows}) > 1
    ragged = len(widths) == 1 and len({len(row.text) for row in rows}) > 1
    blank_row = any(not line.text and {len(line.padded)} == widths for line in lines)
    signs = (
        shifted and (in_sheet or only_mines),
        ragged and not has_dots,
        # Puzzle text may have no dots, but it never has stars.
        blank_row and not has_dots and (only_mines or any("*" in row.text for row in rows)),
        in_sheet and only_mines and widths != {len(rows[0].text)},
    )
    if any(signs) and all(ROW.fullmatch(row.text) for row in rows):
        raise LevelError(f"The board seems to have blanks for its empty cells. {WRITE_DOTS}")


def check_rectangle(rows: list[Line]) -> None:
    """Refuse the first line that is no row, or is not as long as the top one."""
    width = len(rows[0].text)
    for y, row in enumerate(rows):
        if not ROW.fullmatch(row.text):
            fault = name_stray(row)
        elif len(row.text) != width:
            fault = f"has {len(row.text)} cells, but line {rows[0].number} has {width}."
        else:
            continue
        below = rows[y + 1].text if y + 1 < len(rows) else ""
        divides = is_title(row, width) or SIZE.fullmatch(spaced(row)) or DASHES.fullmatch(row.text)
        resized = y > 1 and len(row.text) == len(below) != width
        if y and below and (divides or resized):
            fault += " " + SEVERAL.format(row.number)
        raise LevelError(f"Line {row.number} {fault}")


def name_stray(line: Line) -> str:
    """Say what a line has in it that is no cell."""
    if len(line.cells) > 1 and len(crowded := max(line.cells, key=len)) > 1:
        return f"has {crowded[:40]!r} in one cell. {CELLS_ARE}"
    stray = line.text.lstrip(CELL_SYMBOLS)[0]
    advice = {" ": f"{WRITE_DOTS} Put no spaces between cells.", "\ufffd": "Save it as UTF-8."}
    return f"has {stray!r} in it. {advice.get(stray, CELLS_ARE)}"
