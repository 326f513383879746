"""Self-checks of lesson 04: neighbour counting."""

from functools import partial
from typing import Any

from minelib.board import Cell, LevelError, count_mines, every_cell
from minelib.checking.answers import Opaque, as_unordered
from minelib.checking.kinds import (
    Args,
    Catch,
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
from minelib.generator import generate_fair
from minelib.level import checked_cell, square_around

Rows = list[list[Any]]

MINUS_ONE = Prediction(
    name="minus-one",
    section=Section("04", "Looking around"),
    answer="b",
    replies={
        "a": "That is what happens past the other end, at index 4. Run the next cell.",
        "b": "A negative index counts from the end. That is handy in most programs, and a trap "
        "in this one.",
        "c": "Python does not stop at the start of the list. Run the next cell.",
    },
)
ASK_OR_TELL = Prediction(
    name="ask-or-tell",
    section=Section("04", "Ask, or tell"),
    answer="b",
    replies={
        "a": "Every cell with no mine has to ask. Are there more of those, or more mines?",
        "b": "Only the mines have work to do, and there are far fewer of them.",
        "c": "They end with the same counts, but by different amounts of work. Watch the caption "
        "below.",
    },
)


def grid_with(width: int, height: int, mines: list[Cell]) -> list[list[bool]]:
    return [[(x, y) in mines for x in range(width)] for y in range(height)]


def fair_grid(width: int, height: int, mines: int, seed: int) -> Rows:
    return grid_with(width, height, generate_fair(width, height, mines, seed=seed).mine_cells)


def grids() -> list[Rows]:
    """Return boards with one mine, which are the easiest to think about, and then harder ones."""
    drawn = [
        *("##.. .... ....", "#.#. .... ....", "### #.# ###", "#### #### ####", "... ...", "#", "."),
        *("#..#.", "# . . # .", "#. .#", "..# #.# ..#", "#.. ..# .#."),
        # With mines all along the far edges, code that would run off those edges gets through.
        *("...# ...# ####", "#..# .#.# ####", "..# #.# ..# ###"),
    ]
    levels = [(7, 5, 12, 1), (5, 7, 22, 2), (12, 11, 40, 3), (32, 18, 130, 4)]
    return [
        *(grid_with(*size, [cell]) for size in ((4, 3), (3, 4)) for cell in every_cell(*size)),
        *([[symbol == "#" for symbol in row] for row in rows.split()] for rows in drawn),
        *(fair_grid(*level) for level in levels),
    ]


def neighbours(x: int, y: int, width: int, height: int) -> list[tuple[int, int]]:
    """Return the cells around (x, y) that are on the board."""
    cells = []
    for row in [y - 1, y, y + 1]:
        for column in [x - 1, x, x + 1]:
            on_board = 0 <= column < width and 0 <= row < height
            if on_board and (column, row) != (x, y):
                cells.append((column, row))
    return cells


def neighbours_filtered_by(keep: Function) -> Function:
    """Make a wrong `neighbours`, which keeps those of the eight cells that pass a test."""
    return lambda x, y, width, height: [
        (column - 1, row - 1)
        for column, row in neighbours(x + 1, y + 1, width + 2, height + 2)
        if keep(column - 1, row - 1, width, height)
    ]


NEIGHBOURS = Exercise(
    solution=neighbours,
    section=Section("04", "Looking around"),
    cases=lambda: [
        (*cell, *size)
        for size in ((4, 3), (3, 5), (3, 3), (4, 1), (1, 4), (1, 1), (32, 18))
        for cell in every_cell(*size)
    ],
    coverage_text="every cell of seven boards: wide, tall, one row, one column and one cell",
    same_job=[square_around],
    invent=invent,
    hints=[
        "`on_board` needs two tests, joined by `and`: `0 <= column < width`, and the like for the "
        "row.",
        "The middle is the cell whose `column` equals `x`, and whose `row` equals `y` too. Python "
        "compares with `==`.",
    ],
    normalise=as_unordered,
    picture=pictures.cells_around,
)
NEIGHBOURS.mistake(
    "includes-itself",
    "The cell in the middle is taken too. Is a cell its own neighbour?",
    lambda x, y, width, height: [(x, y), *neighbours(x, y, width, height)],
)
NEIGHBOURS.mistake(
    "no-diagonals",
    "Only the cells straight across and straight up and down are taken. What about the four "
    "corners?",
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if c == x or r == y],
)
NEIGHBOURS.mistake(
    "only-diagonals",
    "Only the corners are taken. To leave out the middle you seem to leave out its whole row "
    "and column. Should that test have `and` or `or`?",
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if c != x and r != y],
)
NEIGHBOURS.mistake(
    "range-one-short",
    "Nothing to the right or below is taken. Which numbers does `range(-1, 1)` give?",
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if c <= x and r <= y],
)
NEIGHBOURS.mistake(
    "no-bounds",
    "You take all eight cells, even at an edge. Can your test for being on the board ever be "
    "false? It has to look at `column` and `row`, and join its parts with `and`.",
    neighbours_filtered_by(lambda c, r, width, height: True),
)
NEIGHBOURS.mistake(
    "no-upper-bound",
    "You mind the top and the left, but run off the right or the bottom. On a board 4 wide, "
    "what is the last column's number?",
    neighbours_filtered_by(lambda c, r, width, height: c >= 0 and r >= 0),
    neighbours_filtered_by(lambda c, r, width, height: c >= 0 and 0 <= r < height),
    neighbours_filtered_by(lambda c, r, width, height: 0 <= c < width and r >= 0),
)
NO_LOWER_BOUND = [
    neighbours_filtered_by(lambda c, r, width, height: c < width and r < height),
    neighbours_filtered_by(lambda c, r, width, height: c < width and 0 <= r < height),
    neighbours_filtered_by(lambda c, r, width, height: 0 <= c < width and r < height),
]
NEIGHBOURS.mistake(
    "no-lower-bound",
    "You mind the right and the bottom, but there are cells at -1. Where does the board begin?",
    *NO_LOWER_BOUND,
)
NEIGHBOURS.recognise(
    TOO_EARLY,
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if r < y],
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if c < x],
    lambda x, y, *size: [(c, r) for c, r in neighbours(x, y, *size) if c < x and r < y],
)
NEIGHBOURS.mistake(
    "zero-left-out",
    "Row 0 and column 0 are never taken. Is 0 on the board?",
    neighbours_filtered_by(lambda c, r, width, height: 0 < c < width and 0 < r < height),
)
NEIGHBOURS.mistake(
    "axes-swapped",
    "Across and down are mixed up somewhere. `x` goes with the width, and `y` with the height. "
    "A cell is `(x, y)`, but a grid is read as `grid[y][x]`.",
    lambda x, y, width, height: [(r, c) for c, r in neighbours(x, y, width, height)],
    lambda x, y, width, height: neighbours(y, x, width, height),
    lambda x, y, width, height: neighbours(x, y, height, width),
    lambda x, y, width, height: neighbours(y, x, height, width),
)


def count_neighbours(grid: list[list[bool]], x: int, y: int) -> int:
    """Return how many of the cells around (x, y) hold a mine."""
    count = 0
    for column, row in neighbours(x, y, len(grid[0]), len(grid)):
        if grid[row][column]:
            count += 1
    return count


def count_with(around: Function) -> Function:
    return lambda grid, x, y: sum(grid[r][c] for c, r in around(x, y, len(grid[0]), len(grid)))


def sliced_count(grid: list[list[bool]], x: int, y: int) -> int:
    count = 0
    for row in grid[y - 1 : y + 2]:
        count += sum(row[x - 1 : x + 2])
    return count - grid[y][x]


COUNT_NEIGHBOURS = Exercise(
    solution=count_neighbours,
    section=Section("04", "Counting around one cell"),
    cases=lambda: [
        (grid, *cell) for grid in grids() for cell in every_cell(len(grid[0]), len(grid))
    ],
    coverage_text="every cell of over 40 boards, with counts from 0 to 8, one row and one column",
    same_job=[count_mines],
    invent=invent,
    hints=[
        "Start with `width = len(grid[0])` and `height = len(grid)`. Which call gives you the list "
        "of cells around `(x, y)`?",
        "Once you have that list in `cells`, the rest is the lines of `mines_among`.",
    ],
    picture=pictures.counted_mines,
)
FAR_EDGE = Mistake(
    "negative-index-wraps",
    "It looks as if a mine was counted from the far edge of the board. What does Python do with "
    "`row[-1]`?",
)
COUNT_NEIGHBOURS.inherit(NEIGHBOURS, count_with, without=["no-lower-bound"])
COUNT_NEIGHBOURS.recognise(FAR_EDGE, *map(count_with, NO_LOWER_BOUND))
COUNT_NEIGHBOURS.mistake(
    "negative-slice",
    "Along the top and the left, mines are missed. Where does a slice begin when its start is -1?",
    sliced_count,
)


def count_all(grid: list[list[bool]]) -> list[list[int]]:
    """Return new rows: -1 for a mine, and the count for every other cell."""
    counts = []
    for y in range(len(grid)):
        row = []
        for x in range(len(grid[0])):
            if grid[y][x]:
                row.append(-1)
            else:
                row.append(count_neighbours(grid, x, y))
        counts.append(row)
    return counts


def count_all_with(count: Function) -> Function:
    return lambda grid: [
        [-1 if mine else count(grid, x, y) for x, mine in enumerate(row)]
        for y, row in enumerate(grid)
    ]


def telling(
    grid: Rows, around: Function = neighbours, mark: str = "last", shared: bool = False
) -> Rows:
    """Have each mine tell its neighbours. `mark` says when the mines' own -1 is written."""
    width, height = len(grid[0]), len(grid)
    counts = [[0] * width] * height if shared else [[0] * width for _ in grid]
    mines = [(x, y) for x, y in every_cell(width, height) if grid[y][x]]
    for x, y in mines if mark in ("first", "first, and read back") else ():
        counts[y][x] = -1
    for x, y in mines:
        if mark == "first, and read back" and counts[y][x] != -1:
            continue
        if mark == "in turn":
            counts[y][x] = -1
        for column, row in around(x, y, width, height):
            counts[row][column] += 1
    for x, y in mines if mark == "last" else ():
        counts[y][x] = -1
    return counts


def rows_are_one_list(run: Function, args: Args, got: Any) -> bool:
    rows = run(*args)
    is_tall = type(rows) is list and len(rows) == len(args[0]) > 1
    return is_tall and type(rows[0]) is list and all(row is rows[0] for row in rows)


NOT_NEW = Mistake(
    "changes-the-grid",
    "You write the counts into `grid` itself, so the mines are lost to whoever called you, and "
    "perhaps to your own loop. Where else could the counts go?",
)


def must_be_new(run: Function) -> Finding | None:
    grid = [[True, False]]
    if run(grid) is not grid:
        return None
    got, expected = Opaque("the grid itself"), Opaque("a new list of rows")
    summary = "has the right numbers, in the wrong place"
    return Finding(([[True, False]],), got, expected, mistake=NOT_NEW, summary=summary)


COUNT_ALL = Exercise(
    solution=count_all,
    section=Section("04", "Counting everywhere"),
    cases=grids,
    coverage_text="over 40 boards, with counts from 0 to 8, one row and one column",
    same_job=[count_mines],
    invent=invent,
    hints=[
        "Copy the lines of `as_letters`. Only the two things that it appends have to change.",
        'In place of `"M"`, append -1. In place of `"-"`, append what `count_neighbours` says of '
        "this cell.",
    ],
    picture=pictures.counts,
    further_test=must_be_new,
    sliders=Sliders(
        {"width": (6, 1, 14), "height": (6, 1, 9), "mines": (1, 0, 30), "seed": (3, 0, 1000)},
        lambda width, height, mines, seed: (fair_grid(width, height, mines, seed),),
        {"mines": lambda v: min(30, v.width * v.height)},
    ),
)
# A mine's own count is never shown, so includes-itself changes nothing here.
COUNT_ALL.inherit(COUNT_NEIGHBOURS, count_all_with, without=["includes-itself"])
COUNT_ALL.inherit(
    NEIGHBOURS,
    lambda around: partial(telling, around=around),
    without=["includes-itself", "no-lower-bound"],
)
COUNT_ALL.recognise(FAR_EDGE, *(partial(telling, around=way) for way in NO_LOWER_BOUND))
ONE_ROW = Mistake(
    "aliased-rows",
    "Every row is the same, because they are all one list. Neither `[row] * 3` nor "
    "`append(row)` copies `row`. How can you make a new list for each row?",
    Section("05", "From cells to a grid"),
)
COUNT_ALL.recognise(ONE_ROW, partial(telling, shared=True), detector=rows_are_one_list)
COUNT_ALL.mistake(
    "sets-not-adds",
    "No count gets past 1. When a second mine turns up, do you add to the count, or set it?",
    lambda grid: [[min(count, 1) for count in row] for row in count_all(grid)],
)
COUNT_ALL.mistake(
    "mines-overwritten",
    "Where two mines touch, one has added to the other's -1. What should you ask before you add "
    "1 to a neighbour?",
    *(partial(telling, mark=when) for when in ("first", "in turn", "first, and read back")),
)
COUNT_ALL.recognise(TOO_EARLY, lambda grid: count_all(grid)[:1])
COUNT_ALL.mistake(
    "row-appended-at-the-wrong-depth",
    "There are too many or too few rows. How often should the line "
    "that appends a row run, and how far is it indented?",
    lambda grid: count_all(grid)[-1:],
    lambda grid: [row for row in count_all(grid) for _ in row],
)
COUNT_ALL.mistake(
    "mines-not-marked",
    "A mine's own cell has a count, like any other. What should stand there?",
    partial(telling, mark="never"),
)


def in_place(grid: Rows) -> Rows:
    for x, y in every_cell(len(grid[0]), len(grid)):
        grid[y][x] = -1 if grid[y][x] else count_neighbours(grid, x, y)
    return grid


COUNT_ALL.recognise(NOT_NEW, in_place)


def refuse_illegal_cell(grid: Any, x: Any, y: Any) -> None:
    is_rows = type(grid) is list and grid and all(type(row) is list and row for row in grid)
    if not is_rows or any(
        len(row) != len(grid[0]) or any(cell not in (0, 1) for cell in row) for row in grid
    ):
        raise LevelError("A grid is a list of rows of one length, with True or False in each cell.")
    checked_cell("cell", (x, y), len(grid[0]), len(grid))


SLICED_COUNT = Hunt(
    faulty=sliced_count,
    section=Section("04", "Hunt, and mend"),
    right=count_neighbours,
    refuse_illegal=refuse_illegal_cell,
    example={"x": 0, "y": 1},
    lesson_learnt="A slice may run past the end, but a start of -1 means the last item. So "
    "`row[-1:2]` is empty, and the mines are missed.",
    hints=[
        "It is right in the middle of the board. Where has this lesson's trouble been?",
        "For which `x` does the slice start at -1? Pick such a cell, with a mine next to it.",
    ],
)


def mended_count(grid: list[list[bool]], x: int, y: int) -> int:
    """Return how many of the cells around (x, y) hold a mine."""
    count = 0
    for row in grid[max(y - 1, 0) : y + 2]:
        count += sum(row[max(x - 1, 0) : x + 2])
    return count - grid[y][x]


MENDED_COUNT = COUNT_NEIGHBOURS.repair(
    sliced_count,
    mended_count,
    section=SLICED_COUNT.section,
    hints=[
        "A slice must not start at -1. Where should it start in that case?",
        "`max(x - 1, 0)` is never below 0. There are two slices to mend.",
    ],
)


def test_count_neighbours(count_neighbours: Function) -> None:
    """Pass a right count_neighbours, and fail a wrong one."""
    grid = [[False, True, True], [False, False, True]]
    assert count_neighbours(grid, 0, 1) == 1
    assert count_neighbours(grid, 1, 0) == 2


def first_test(count_neighbours: Function) -> None:
    grid = [[False, False, False, True], [False, True, False, True], [False, False, False, False]]
    assert count_neighbours(grid, 1, 2) == 1


TEST_COUNT_NEIGHBOURS = Catch(
    exercise=COUNT_NEIGHBOURS,
    solution=test_count_neighbours,
    start=first_test,
    section=Section("04", "By eye, and by test"),
    refuse_illegal=refuse_illegal_cell,
    suspects=[
        COUNT_NEIGHBOURS.suspect(
            "includes-itself", "counts the cell itself", "ask about a cell that holds a mine."
        ),
        COUNT_NEIGHBOURS.suspect(
            "no-diagonals",
            "misses the corners",
            "ask about a cell that touches a mine at a corner.",
        ),
        COUNT_NEIGHBOURS.suspect(
            FAR_EDGE.id,
            "lets an index reach -1",
            "ask about a cell on the left edge, with a mine across from it on the right edge.",
        ),
    ],
    hints=[
        "A wrong version shows itself only if a mine lies just where it goes wrong.",
        "Ask about a mine, and about a cell on the left edge. Count each answer by eye.",
    ],
)


def next_life(grid: list[list[bool]]) -> list[list[bool]]:
    """Return the next grid of the Game of Life."""
    result = []
    for y in range(len(grid)):
        row = []
        for x in range(len(grid[0])):
            count = count_neighbours(grid, x, y)
            row.append(count == 3 or (grid[y][x] and count == 2))
        result.append(row)
    return result


def life_by(rule: Function) -> Function:
    return lambda grid: [
        [rule(alive, count_neighbours(grid, x, y)) for x, alive in enumerate(row)]
        for y, row in enumerate(grid)
    ]


def life_in_place(grid: Rows) -> Rows:
    for x, y in every_cell(len(grid[0]), len(grid)):
        count = count_neighbours(grid, x, y)
        grid[y][x] = count == 3 or (grid[y][x] and count == 2)
    return grid


NEXT_LIFE = Exercise(
    solution=next_life,
    optional=True,
    section=Section("04", "The Game of Life"),
    cases=grids,
    coverage_text=COUNT_ALL.coverage_text,
    invent=invent,
    hints=[
        "Copy the lines of your `count_all`. For each cell, first get its count.",
        "Append `True` if the count is 3, or if the cell is alive and the count is 2. Otherwise "
        "append `False`.",
    ],
    picture=pictures.living_cells,
)
NEXT_LIFE.mistake(
    "born-with-two",
    "A dead cell with two living neighbours comes to life. Which cells may live on with two?",
    life_by(lambda alive, count: count in (2, 3)),
)
NEXT_LIFE.mistake(
    "changes-the-grid",
    "You change `grid` while you are still counting in it. All the cells must change at once: "
    "where else could the new ones go?",
    life_in_place,
)


EXERCISES = [MINUS_ONE, NEIGHBOURS, COUNT_NEIGHBOURS, COUNT_ALL, TEST_COUNT_NEIGHBOURS]
EXERCISES += [SLICED_COUNT, MENDED_COUNT, NEXT_LIFE, ASK_OR_TELL]
