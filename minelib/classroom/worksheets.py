"""Pencil worksheets and their key, in black and white."""

import io
import random
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from minelib.generator import PLACED, Attempt, attempts, generate, landed
from minelib.level import Level
from minelib.prng import STATES, stream

Point = tuple[float, float]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres, as is all else here
USED = (180, 250)  # This fits on both, with room for any printer's margins.
SIZES = [(6, 4), (7, 4), (6, 5), (7, 5), (8, 5), (4, 5), (5, 4)]
MINES, ROWS = 5, 9  # There is always a row to spare, so the table does not say when to stop.
KEYS_PER_PAGE = 6
STEPS = {  # by how far down the page they are
    37: "1. On the board below, outline the safe zone: the 3x3 square around the click, cut off at "
    "the edges.",
    44: "2. Work through the attempts in order. % is the remainder of a division: 38 % 7 is 3.",
    49.5: "    Drop an attempt if its cell is in the safe zone or has a mine. Otherwise write # in "
    "that cell.",
    55: f"    Stop when {MINES} mines are down. You will not need every row.",
}
LAST_STEP = (
    "3. In each cell with no mine, write how many of its neighbours are mines. Write a dot for "
    "none."
)


class Sheet(NamedTuple):
    name: str
    width: int
    height: int
    x: int
    y: int
    seed: int

    @property
    def level(self) -> Level:
        return Level(self.width, self.height, MINES, (self.x, self.y))

    def attempts(self) -> list[Attempt]:
        return list(attempts(self.level, self.seed))


def choose_sheets(count: int, seed: int) -> list[Sheet]:
    """Pick levels that finish, drop an attempt and cannot hide a swap of x and y."""
    draw = random.Random(seed).random  # The one method whose results Python promises to keep.
    sheets: dict[object, Sheet] = {}
    while len(sheets) < count:
        width, height = SIZES[int(draw() * len(SIZES))]
        x, y, start = (int(draw() * top) for top in (width, height, STATES))
        sheet = Sheet(f"Sheet {len(sheets) + 1} of set {seed}", width, height, x, y, start)
        made = sheet.attempts()
        if x != y and len(landed(made)) == MINES < len(made) < ROWS:
            sheets.setdefault((width, height, frozenset(landed(made))), sheet)
    return list(sheets.values())


class Page:
    """A page measured from the top left of the part that we use."""

    def __init__(self, paper: str) -> None:
        width, height = PAPERS[paper]
        self.figure = Figure(figsize=(width / 25.4, height / 25.4))
        left, top = (width - USED[0]) / 2, (height + USED[1]) / 2
        to_inches = Affine2D().scale(1, -1).translate(left, top).scale(1 / 25.4)
        self.place = to_inches + self.figure.dpi_scale_trans

    def write(self, x: float, y: float, text: str, size: float = 11, **style: Any) -> None:
        self.figure.text(x, y, text, size=size, transform=self.place, **style)

    def rule(self, xs: list[float], ys: list[float], pen: float = 0.6) -> None:
        """Draw a table's lines."""
        lines = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
        style = {"colors": "black", "linewidths": pen, "capstyle": "projecting"}
        self.figure.add_artist(LineCollection(lines, transform=self.place, **style))  # type: ignore[arg-type]

    def board(self, sheet: Sheet, corner: Point, cell: float) -> tuple[list[float], list[float]]:
        """Draw an empty board with its axes, and return where its lines are."""
        left, top = corner
        xs = [left + cell * x for x in range(sheet.width + 1)]
        ys = [top + cell * y for y in range(sheet.height + 1)]
        self.rule(xs, ys)
        for x in range(sheet.width):
            self.write(xs[x] + cell / 2, top - 1.5, str(x), 9, ha="center")
        for y in range(sheet.height):
            self.write(left - 3.5, ys[y] + cell / 2 + 1.2, str(y), 9)
        self.write(xs[-1] + 1.5, top - 1.5, "x", 9, style="italic")
        self.write(left - 3.5, ys[-1] + 3, "y", 9, style="italic")
        return xs, ys


def as_pdf(pages: Iterator[Page]) -> bytes:
    """Draw each page as it is asked for, so that a user's own style does not get in."""
    file = io.BytesIO()
    # No date, so that the same options give the same bytes.
    with matplotlib.rc_context(), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        matplotlib.rcdefaults()
        matplotlib.rc("pdf", use14corefonts=True)  # Every reader has these, and they are quick.
        matplotlib.rc("font", weight="medium")
        for page in pages:
            pdf.savefig(page.figure)
    return file.getvalue()


def sheets_pdf(sheets: list[Sheet], paper: str) -> bytes:
    return as_pdf(sheet_page(sheet, paper) for sheet in sheets)


def sheet_page(sheet: Sheet, paper: str) -> Page:
    page = Page(paper)
    page.write(0, 6, "Be the Minesweeper generator", 17, weight="bold")
    page.write(180, 6, sheet.name, ha="right")
    page.write(0, 17, "Name: " + "_" * 40)
    level = (
        f"Width {sheet.width}, height {sheet.height}, {MINES} mines. First click at x = "
        f"{sheet.x}, y = {sheet.y}. Seed {sheet.seed}."
    )
    page.write(0, 28, level, 12, weight="bold")
    for y, text in STEPS.items():
        page.write(0, y, text)
    xs, ys = [0.0, 20, 45, 77, 102, 134, 180], [60 + 9.0 * row for row in range(ROWS + 2)]
    page.rule(xs, ys)
    heads = [
        "attempt",
        "first value",
        f"x = first % {sheet.width}",
        "second value",
        f"y = second % {sheet.height}",
        "placed, or why dropped",
    ]
    for x, head in zip(xs, heads, strict=False):
        page.write(x + 1.5, ys[0] + 6, head, 10, weight="bold")
    values = list(islice(stream(sheet.seed), 2 * ROWS))
    for row, y in enumerate(ys[1:-1]):
        for column, number in ((0, row + 1), (1, values[2 * row]), (3, values[2 * row + 1])):
            page.write(xs[column] + 3, y + 6, str(number))
    page.write(0, 160, LAST_STEP)
    page.board(sheet, (10, 171), 15)
    return page


def key_pdf(sheets: list[Sheet], paper: str) -> bytes:
    firsts = range(0, len(sheets), KEYS_PER_PAGE)
    return as_pdf(key_page(sheets[first : first + KEYS_PER_PAGE], paper) for first in firsts)


def key_page(sheets: list[Sheet], paper: str) -> Page:
    page = Page(paper)
    page.write(0, 4, "Answer key. The thick line is the safe zone.", 12, weight="bold")
    for index, sheet in enumerate(sheets):
        write_key(page, sheet, (index % 2 * 92, 14 + index // 2 * 80))
    return page


def write_key(page: Page, sheet: Sheet, corner: Point) -> None:
    left, top = corner
    line = f"{sheet.width} {sheet.height} {MINES} {sheet.x} {sheet.y} {sheet.seed}"
    page.write(left, top, f"{sheet.name}:  {line}", 10, weight="bold")
    for number, (_, _, cell, fate) in enumerate(sheet.attempts(), start=1):
        news = fate if fate == PLACED else f"dropped, {fate}"
        page.write(left, top + 1 + 3.8 * number, f"{number}.  {cell}  {news}", 9)
    xs, ys = page.board(sheet, (left + 6, top + 39), 6.5)
    board = generate(sheet.width, sheet.height, MINES, (sheet.x, sheet.y), sheet.seed)
    for y, row in enumerate(str(board).split("\n")):
        for x, symbol in enumerate(row):
            weight = "bold" if symbol == "#" else "medium"
            page.write(xs[x] + 2.2, ys[y] + 4.6, symbol, weight=weight)
    columns, rows = zip(*sheet.level.safe_zone, strict=True)
    page.rule([xs[min(columns)], xs[max(columns) + 1]], [ys[min(rows)], ys[max(rows) + 1]], 2.8)
