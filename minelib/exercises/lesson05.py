"""Self-checks of lesson 05: the whole generator."""

from functools import partial
from typing import Any

from minelib.board import Board, LevelError, cells_where
from minelib.checking.answers import Opaque, as_text
from minelib.checking.guard import Raised
from minelib.checking.kinds import (
    Args,
    Endless,
    Exercise,
    Finding,
    Function,
    Hunt,
    Prediction,
    Sliders,
)
from minelib.checking.mistakes import TOO_EARLY, Mistake, Section
from minelib.exercises import pictures
from minelib.exercises.inventing import invent
from minelib.exercises.lesson03 import PLACE_MINES, place_mines, place_mines_with
from minelib.exercises.lesson04 import COUNT_ALL, ONE_ROW, count_all, grids, neighbours, telling
from minelib.exercises.levels import LEVEL_LIMITS, LEVEL_RANGES, finishing_levels
from minelib.formats import PUZZLE_FIELDS, read_numbers
from minelib.generator import generate
from minelib.level import whole_number

SHARED_ROW = Prediction(
    name="shared-row",
    section=Section("05", "From cells to a grid"),
    answer="b",
    replies={
        "a": "That is what the line seems to say. But how many row lists did the first line "
        "make? Run the next cell.",
        "b": "`* 3` repeats the same list three times. It makes no copies.",
        "c": "The four cells of a row are separate. It is the three rows that are not. Run the "
        "next cell.",
    },
)
SWAPPED_EXAMPLE = Prediction(
    name="swapped-example",
    section=Section("05", "What the example cannot notice"),
    answer="a",
    replies={
        "a": "6 and 6 are the same either way round, so this example cannot notice.",
        "b": "Look at the first two numbers of the line again. What changes when they swap?",
        "c": "An error would be lucky. What changes when the line's first two numbers swap?",
    },
)


def make_grid(width: int, height: int, mine_cells: list[tuple[int, int]]) -> list[list[bool]]:
    """Return rows of True and False, so that grid[y][x] says whether (x, y) is a mine."""
    grid = []
    for _ in range(height):
        grid.append([False] * width)
    for x, y in mine_cells:
        grid[y][x] = True
    return grid


MAKE_GRID = Exercise(
    solution=make_grid,
    section=Section("05", "From cells to a grid"),
    cases=lambda: [(len(grid[0]), len(grid), cells_where(grid)[::-1]) for grid in grids()],
    coverage_text="over 40 boards: wide, tall, empty and full",
    invent=invent,
    hints=[
        "Copy the first three lines of the cell with the cure. The grid needs `height` rows, each "
        "of `width` cells.",
        "In the loop over the mines, the row comes first: `grid[y][x] = True`. Return the grid "
        "after that loop.",
    ],
    picture=pictures.mine_grid,
)
MAKE_GRID.recognise(
    ONE_ROW, lambda width, height, cells: make_grid(width, 1, [(x, 0) for x, _ in cells]) * height
)
MAKE_GRID.mistake(
    "axes-swapped",
    "Rows and columns are mixed up. The grid has `height` rows, and the row comes first in "
    "`grid[y][x]`.",
    lambda width, height, cells: make_grid(width, height, [(y, x) for x, y in cells]),
    lambda width, height, cells: make_grid(height, width, [(y, x) for x, y in cells]),
    lambda width, height, cells: make_grid(height, width, cells),
    lambda width, height, cells: [[(y, x) in cells for x in range(width)] for y in range(height)],
)


def render(counts: list[list[int]]) -> str:
    """Return the puzzle's text: # for a mine, . for 0, and a digit for any other count."""
    lines = []
    for row in counts:
        line = ""
        for count in row:
            if count == -1:
                line += "#"
            elif count == 0:
                line += "."
            else:
                line += str(count)
        lines.append(line)
    return "\n".join(lines)


def spaced(counts: list[list[int]], ending: str = "") -> str:
    return "\n".join(" ".join(line) + ending for line in render(counts).split("\n"))


RENDER = Exercise(
    solution=render,
    section=Section("05", "From counts to text"),
    cases=lambda: [(count_all(grid),) for grid in grids()],
    coverage_text="over 40 boards, with every symbol, one row and one column",
    same_job=[Board.__str__],
    invent=invent,
    hints=[
        'Each `line +=` adds one character: `"#"`, `"."`, or the count as a string: `str(count)`.',
        'The `elif` asks whether the count is 0. At the end, return `"\\n".join(lines)`.',
    ],
    normalise=as_text,
    picture=pictures.text,
)
RENDER.mistake(
    "zero-not-dot",
    "A count of 0 is written as a digit. What does the puzzle print for it?",
    lambda counts: render(counts).replace(".", "0"),
)
RENDER.mistake(
    "mine-not-hash",
    "The mines have the wrong symbol. What does the puzzle print for -1?",
    lambda counts: render(counts).replace("#", "-1"),
    lambda counts: render(counts).replace("#", "*"),
)
RENDER.mistake(
    "spaces-between-cells",
    "There are spaces between the cells, and the puzzle has none. What do you join a row with?",
    spaced,
    partial(spaced, ending=" "),
)
RENDER.mistake(
    "transposed",
    "Each of your lines is a column of the board. Should the outer loop go over `x` or over `y`?",
    lambda counts: render([list(column) for column in zip(*counts, strict=True)]),
    lambda counts: render(
        [[counts[x][y] for x in range(len(counts[0]))] for y in range(len(counts))]
    ),
)
RENDER.mistake(
    "no-newlines",
    "All the rows have run together into one line. Which character ends a line?",
    lambda counts: render(counts).replace("\n", ""),
)
RENDER.mistake(
    "wrong-slash",
    "The rows are joined by a slash and an n. Which way does the slash lean in a new line?",
    lambda counts: render(counts).replace("\n", "/n"),
)
RENDER.recognise(TOO_EARLY, lambda counts: render(counts[:1]))
RENDER.mistake(
    "list-not-text",
    "The lines are right, but they are still a list. How do you join them into one string?",
    lambda counts: render(counts).split("\n"),
)


def solve(line: str) -> str:
    """Return the puzzle's text for the input line `width height mines x y seed`."""
    words = line.split()
    width, height, mines = int(words[0]), int(words[1]), int(words[2])
    x, y, seed = int(words[3]), int(words[4]), int(words[5])
    mine_cells = place_mines(width, height, mines, x, y, seed)
    grid = make_grid(width, height, mine_cells)
    counts = count_all(grid)
    return render(counts)


def solve_with(
    line: str,
    order: tuple[int, ...] = (0, 1, 2, 3, 4, 5),
    place: Function = place_mines_with,
    make: Function = make_grid,
    count: Function = count_all,
    write: Function = render,
) -> Any:
    """`solve` with parts that can be changed for wrong ones."""
    numbers = [int(line.split()[index]) for index in order]
    if numbers[3] >= numbers[0] or numbers[4] >= numbers[1]:
        raise Endless  # With the click misread off the board, a program may do anything.
    return write(count(make(*numbers[:2], place(*numbers))))


class Word(int):
    def strip(self, *args: Any) -> int:
        return self


class SplitsIntoNumbers(str):
    def split(self, *args: Any, **named: Any) -> Any:
        return [Word(word) for word in super().split(*args, **named)]

    def strip(self, *args: Any) -> str:
        return self


def cured_by_numbers(run: Function, args: Args, got: Any) -> bool:
    """A TypeError has many causes. This is the one if the error goes when the words are numbers."""
    if not isinstance(got, Raised) or got.kind is not TypeError:
        return False
    again = run(SplitsIntoNumbers(args[0]))
    return not isinstance(again, Raised) or again.kind not in (TypeError, AttributeError)


def every_line_is_alike(run: Function, args: Args, got: Any) -> bool:
    """Shared rows give one line again and again, and do no harm where there is only one row."""
    width, height = map(int, args[0].split()[:2])
    lines, one_row = str(got).split("\n"), "9 1 3 6 0 5"
    is_repeated = height > 1 and lines == lines[:1] * height and len(lines[0]) == width
    return is_repeated and "#" in lines[0] and run(one_row, normalise=as_text) == solve(one_row)


def told_twice(line: str) -> str:
    """A second hit on a mine tells its neighbours again."""
    width, height, *rest = map(int, line.split())
    cells = place_mines_with(width, height, *rest, again=True)
    grid = make_grid(width, height, cells)
    return render(telling(grid, lambda x, y, *size: neighbours(x, y, *size) * cells.count((x, y))))


def input_line(*numbers: int) -> Args:
    return (" ".join(map(str, numbers)),)


SOLVE = Exercise(
    solution=solve,
    section=Section("05", "From the line to the board"),
    cases=lambda: [input_line(*level) for level in finishing_levels()],
    coverage_text=PLACE_MINES.coverage_text,
    same_job=[generate],
    unpack=lambda line: dict(zip(LEVEL_RANGES, map(int, line.split()), strict=True)),
    invent=invent,
    hints=[
        "Start with `words = line.split()`. Then make `width`, `height`, `mines`, `x`, `y` and "
        "`seed` from `words[0]` to `words[5]`, each with `int`.",
        'Each row of the table under "The plan" is one line of code. The first is `mine_cells = '
        "place_mines(width, height, mines, x, y, seed)`.",
    ],
    normalise=as_text,
    picture=pictures.text,
    sliders=Sliders(LEVEL_RANGES, lambda **values: input_line(*values.values()), LEVEL_LIMITS),
)
SOLVE.inherit(
    PLACE_MINES, lambda wrong: partial(solve_with, place=wrong), without=["true-division"]
)
# From outside, a grid that is made on its side looks just like one that is written on its side.
SOLVE.inherit(MAKE_GRID, lambda wrong: partial(solve_with, make=wrong), without=["axes-swapped"])
SOLVE.inherit(COUNT_ALL, lambda wrong: partial(solve_with, count=wrong))
SOLVE.inherit(RENDER, lambda wrong: partial(solve_with, write=wrong))
SOLVE.recognise(
    ONE_ROW, partial(solve_with, count=partial(telling, shared=True)), detector=every_line_is_alike
)
SOLVE.recognise(PLACE_MINES.mistakes["duplicates-counted"], told_twice)
SOLVE.mistake(
    "tokens-left-as-text",
    'At least one piece of the line is still text, and text such as `"5"` is not the number `5`. '
    "Is each of the six turned into a number?",
    lambda line: place_mines(*line.split()),
    detector=cured_by_numbers,
)
SOLVE.mistake(
    "height-read-first",
    "Your board has its width and its height the wrong way round. Which of the two comes first "
    "in the line?",
    partial(solve_with, order=(1, 0, 2, 3, 4, 5)),
    partial(solve_with, order=(1, 0, 2, 4, 3, 5)),
)


def thrifty_solve(line: str) -> str:
    words = line.split()
    words[5] = str(int(words[5]) % 65536)  # Every value is below 65536, after all.
    return solve(" ".join(words))


def refuse_illegal_line(line: Any) -> None:
    if not isinstance(line, str):
        raise LevelError('The line is a string, in quotes, such as "6 6 7 3 3 31".')
    width, height, mines, x, y, seed = read_numbers(line.split(), PUZZLE_FIELDS)
    size = whole_number("width", width, 1, 30), whole_number("height", height, 1, 16)
    generate(*size, mines, (x, y), seed)


THRIFTY_SOLVE = Hunt(
    faulty=thrifty_solve,
    section=Section("05", "Hunt, and mend"),
    right=solve,
    refuse_illegal=refuse_illegal_line,
    example={"line": "7 5 6 1 3 70000"},
    lesson_learnt="Every value is below 65536, but the seed is not a value: it can have 32 bits. "
    "Test each number of the input at its largest.",
    hints=[
        "For which seeds does `% 65536` change nothing?",
        'Look under "The plan": how large may a seed be?',
    ],
)


def mended_solve(line: str) -> str:
    """Return the puzzle's text for the input line `width height mines x y seed`."""
    words = line.split()
    words[5] = str(int(words[5]) % 2**32)
    return solve(" ".join(words))


MENDED_SOLVE = SOLVE.repair(
    thrifty_solve,
    mended_solve,
    section=THRIFTY_SOLVE.section,
    hints=[
        "Which line changes the seed? Does a legal seed need changing at all?",
        "Take that line out, or let it keep all 32 bits.",
    ],
)


def copy_grid(grid: list[list[Any]]) -> list[list[Any]]:
    """Return a copy of the grid that shares no list with it."""
    copy = []
    for row in grid:
        copy.append(list(row))
    return copy


SHARES_ROWS = Mistake(
    "shares-the-rows",
    "Your copy holds the very same lists as the grid, so a change to one shows in the other. How "
    "can you make a new list for each row?",
)


def must_share_nothing(run: Function) -> Finding | None:
    grid = [[1, 2], [1, 2]]  # Equal rows also catch a copy that uses one new list for both.
    rows = run(grid, normalise=list)
    if isinstance(rows, list) and len({*map(id, rows), *map(id, grid)}) == 4:
        return None
    got, expected = Opaque("rows that are not all new lists"), Opaque("two new lists")
    summary = "has the right items, but is no true copy"
    return Finding((grid,), got, expected, mistake=SHARES_ROWS, summary=summary)


COPY_GRID = Exercise(
    solution=copy_grid,
    optional=True,
    section=Section("05", "A true copy"),
    cases=lambda: [([[1, 2], [3, 4]],), *((grid,) for grid in grids())],
    coverage_text="over 40 grids, and shares no row",
    invent=invent,
    hints=[
        "Start with an empty list, and go through the rows with `for row in grid:`.",
        "Append `list(row)`, and not `row` itself.",
    ],
    further_test=must_share_nothing,
)
COPY_GRID.recognise(SHARES_ROWS)


EXERCISES = [SHARED_ROW, MAKE_GRID, RENDER, SOLVE]
EXERCISES += [COPY_GRID, SWAPPED_EXAMPLE, THRIFTY_SOLVE, MENDED_SOLVE]
