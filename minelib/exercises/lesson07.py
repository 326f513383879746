"""Self-checks of lesson 07: is it fair?"""

import random
from functools import partial
from itertools import product
from typing import Any

from minelib.board import Cell, every_cell
from minelib.checking.answers import as_rounded, as_unordered
from minelib.checking.kinds import Args, Exercise, Function, Hunt, Prediction, Sliders
from minelib.checking.mistakes import Mistake, Section
from minelib.exercises import pictures
from minelib.exercises.fairness import DRAWS, UNLAWFUL, find_bias
from minelib.exercises.inventing import invent
from minelib.exercises.lesson03 import safe_zone_size
from minelib.exercises.levels import edge_clicks
from minelib.generator import generate_fair
from minelib.level import whole_number
from minelib.prng import next_value, path_and_cycle

THIRTY_BOARDS = Prediction(
    name="thirty-boards",
    section=Section("07", "Noise or bias?"),
    answer="b",
    replies={
        "a": "Toss a coin 30 times: do you expect exactly 15 heads? "
        "You will see such a heatmap in a moment.",
        "b": "Fair means an equal chance, and not an equal result. So patches alone prove nothing.",
    },
)
ALL_SEEDS = Prediction(
    name="all-seeds",
    section=Section("07", "Noise or bias?"),
    answer="c",
    replies={
        "a": "That is what the fair generator does. Now see below.",
        "b": "That would be bad enough. Now see below.",
        "c": "Now see below, and watch the bias come out of the noise.",
    },
)


def fair_chance(width: int, height: int, mines: int, click_x: int, click_y: int) -> float:
    """Return a fair generator's chance of a mine, on one cell outside the safe zone."""
    free_cells = width * height - safe_zone_size(width, height, click_x, click_y)
    return mines / free_cells


def with_room(width: int, height: int, *rest: int) -> Args:
    """With no free cell there is no chance to work out."""
    return (width + 3 * (max(width, height) <= 3), height, *rest)


LEVELS = [(5, 4, 2), (4, 7, 5), (30, 16, 99)]
FAIR_CHANCE = Exercise(
    solution=fair_chance,
    section=Section("07", "What fair means"),
    cases=lambda: [
        *((w, h, mines, *click) for w, h, mines in LEVELS for click in edge_clicks(w, h)),
        *[(9, 1, 3, 4, 0), (1, 9, 3, 0, 8), (5, 4, 0, 3, 1), (5, 4, 11, 3, 1)],
    ],
    invent=lambda names, rng, sizes: with_room(*invent(names, rng, sizes)),
    coverage_text="31 boards, with clicks on every edge and in every corner",
    hints=[
        "If 2 mines are shared fairly among 10 cells, each has a chance of 0.2. How many cells "
        "can take a mine here?",
        "Take `safe_zone_size(width, height, click_x, click_y)` away from the number of cells. "
        "Then divide, with `/`.",
    ],
    normalise=as_rounded,
)
FAIR_CHANCE.mistake(
    "no-safe-zone",
    "You share the mines among all the cells. Can every cell take one?",
    lambda width, height, mines, x, y: mines / (width * height),
)
FAIR_CHANCE.mistake(
    "shared-among-the-zone",
    "You share the mines among the cells of the safe zone. Which cells can take a mine?",
    lambda width, height, mines, x, y: mines / safe_zone_size(width, height, x, y),
)
FAIR_CHANCE.mistake(
    "missing-brackets",
    "It looks as if you divide before the free cells are worked out. Can you put their number "
    "in a variable first?",
    lambda w, h, mines, x, y: mines / w * h - safe_zone_size(w, h, x, y),
    lambda w, h, mines, x, y: mines / (w * h) - safe_zone_size(w, h, x, y),
)
FAIR_CHANCE.mistake(
    "always-nine",
    "You take nine cells away, wherever the click is. How large is the zone at an edge?",
    lambda width, height, mines, x, y: mines / (width * height - 9),
)
FAIR_CHANCE.mistake(
    "percent-not-share",
    "That is a percentage. A chance here runs from 0 to 1.",
    lambda *level: 100 * fair_chance(*level),
)
ROUNDED = Mistake(
    "rounded",
    "That is the right number, but rounded. Return it as it is: rounding is for printing.",
)
FAIR_CHANCE.recognise(
    ROUNDED, *(lambda *level, n=n: round(fair_chance(*level), n) for n in (2, 3, 4))
)
FAIR_CHANCE.mistake(
    "floor-division",
    "The fraction has been thrown away. Which division keeps it?",
    lambda *level: int(fair_chance(*level)),
)


def mine_frequency(
    layouts: list[list[tuple[int, int]]], width: int, height: int
) -> list[list[float]]:
    """Return rows of shares: at [y][x], the share of the layouts with a mine at (x, y)."""
    shares = []
    for y in range(height):
        row = []
        for x in range(width):
            hits = 0
            for layout in layouts:
                if (x, y) in layout:
                    hits += 1
            row.append(hits / len(layouts))
        shares.append(row)
    return shares


def some_layouts(width: int, height: int, mines: int, boards: int) -> Args:
    layouts = [generate_fair(width, height, mines, seed=seed).mine_cells for seed in range(boards)]
    return layouts, width, height


def frequency_with(change: Function) -> Function:
    """Make a wrong `mine_frequency`, from `change(share, layouts)`."""
    return lambda layouts, *size: [
        [change(share, layouts) for share in row] for row in mine_frequency(layouts, *size)
    ]


MINE_FREQUENCY = Exercise(
    solution=mine_frequency,
    optional=True,
    section=Section("07", "Shares of your own"),
    cases=lambda: [
        ([[(1, 0)], [(1, 0)], [(2, 1)], [(0, 0)]], 3, 2),
        *(some_layouts(*level) for level in ((3, 2, 2, 1), (2, 4, 3, 5), (3, 3, 2, 7))),
        *(some_layouts(*level) for level in ((5, 1, 2, 3), (1, 5, 2, 3))),  # thin
        some_layouts(3, 2, mines=0, boards=2),
        some_layouts(9, 6, mines=10, boards=40),
    ],
    coverage_text="samples of 1 to 40 layouts, on wide, tall and thin boards",
    hints=[
        'The example under "Measuring it" does it for (0, 0). What did `hits` start as? '
        "What did the `if` ask?",
        "Here the `if` asks about `(x, y)`. A share is `hits` divided by the number of layouts.",
    ],
    normalise=as_rounded,
    invent=invent,
    picture=pictures.shares,
    sliders=Sliders(
        {"width": (4, 2, 7), "height": (4, 2, 5), "boards": (1, 1, 60)},
        lambda width, height, boards: some_layouts(width, height, 3, boards),
    ),
)
MINE_FREQUENCY.mistake(
    "counts-not-shares",
    "Those are the numbers of mines seen. A share runs from 0 to 1: what should you divide by?",
    frequency_with(lambda share, layouts: share * len(layouts)),
)
MINE_FREQUENCY.recognise(
    ROUNDED, *(frequency_with(lambda share, _, n=n: round(share, n)) for n in (2, 3, 4))
)
MINE_FREQUENCY.mistake(
    "divides-by-mines",
    "You seem to divide by the number of mines seen. A share of what is wanted?",
    frequency_with(lambda share, layouts: share and share / len(layouts[0])),
)
MINE_FREQUENCY.mistake(
    "axes-swapped",
    "Rows and columns are mixed up. A mine is `(x, y)`, and its share stands at `[y][x]`.",
    lambda layouts, w, h: list(zip(*mine_frequency(layouts, w, h), strict=True)),
    lambda layouts, w, h: mine_frequency([[(y, x) for x, y in cells] for cells in layouts], w, h),
)


def fair_mines(width: int, height: int, mines: int, rng: random.Random) -> list[tuple[int, int]]:
    """Return the mines as (x, y), with every layout equally likely."""
    cells = []
    for y in range(height):
        for x in range(width):
            cells.append((x, y))
    return rng.sample(cells, mines)


def next_free_cell(width: int, height: int, mines: int, rng: Any) -> list[Cell]:
    taken: list[int] = []
    for _ in range(mines):
        index = rng.randrange(width * height)
        while index in taken:
            index = (index + 1) % (width * height)
        taken.append(index)
    return [(index % width, index // width) for index in taken]


def swap_with_any(width: int, height: int, mines: int, rng: Any) -> list[Cell]:
    cells = every_cell(width, height)
    for index in range(len(cells)):
        other = rng.randrange(len(cells))
        cells[index], cells[other] = cells[other], cells[index]
    return cells[:mines]


def short_range(width: int, height: int, mines: int, rng: Any) -> list[Cell]:
    cells = every_cell(max(width - 1, 1), max(height - 1, 1))
    return list(rng.sample(cells, min(mines, len(cells))))


BIASES: dict[Mistake, Function] = {
    Mistake(
        "next-free-cell",
        "When a cell is taken, you seem to move on to the next one. That gives the cell after "
        "a mine two chances. What does the puzzle do with such an attempt?",
    ): next_free_cell,
    Mistake(
        "swap-with-any",
        "It looks like a shuffle that swaps each cell with any cell at all. That reaches some "
        "orders in more ways than others. Has `rng` a method that does the job?",
    ): swap_with_any,
    Mistake(
        "last-row-never",
        "The last column and the last row never get a mine. Does `randrange` include its top "
        "number?",
    ): short_range,
}
FAIR_MINES = Exercise(
    solution=fair_mines,
    section=Section("07", "A fair generator"),
    cases=[],  # There is no single right answer to compare with.
    coverage_text=f"{sum(DRAWS.values()):,} boards: no cell and no layout comes up more or less "
    "often than luck allows",
    same_job=[generate_fair],
    hints=[
        "The example made a list of every seat. Make a list of every cell `(x, y)`, with two "
        "loops.",
        "Then return what `rng.sample` draws from that list. How many should it draw?",
    ],
    normalise=as_unordered,
    further_test=partial(find_bias, known=BIASES),
)
for mistake in (*BIASES, *UNLAWFUL):
    FAIR_MINES.recognise(mistake)


def values_for_column(width: int, x: int) -> int:
    return 65536 // width


VALUES_FOR_COLUMN = Hunt(
    faulty=values_for_column,
    section=Section("07", "Hunt, and mend"),
    right=lambda width, x: len(range(x, 65536, width)),
    refuse_illegal=lambda width, x: whole_number("x", x, 0, whole_number("width", width, 1) - 1),
    example={"width": 30, "x": 0},
    lesson_learnt="Unless the width divides 65536, the first columns get one value more than the "
    "rest. That is a real bias, but a tiny one. It cannot explain a factor of seven.",
    hints=[
        "Deal 10 cards to 3 players, in turn. Does each get `10 // 3`?",
        "Pick a width that does not divide 65536. Which columns are dealt to first?",
    ],
)


def mended_values(width: int, x: int) -> int:
    """Return how many of the values 0 to 65535 pick column x."""
    if x < 65536 % width:
        return 65536 // width + 1
    return 65536 // width


MENDED_VALUES = Exercise(
    solution=mended_values,
    start=values_for_column,
    optional=True,
    section=VALUES_FOR_COLUMN.section,
    cases=[(width, x) for width in (3, 1, 7, 16, 30) for x in range(width)],
    coverage_text="every column of five widths",
    hints=[
        "Deal 10 cards to 3 players: `10 % 3` are left over, and go to the first players.",
        "A column gets one more if `x` is below `65536 % width`.",
    ],
)


def count_values(states: int) -> int:
    """Return how many different values come from the states 0 to states - 1."""
    values = set()
    for state in range(states):
        values.add(next_value(state))
    return len(values)


COUNT_VALUES = Exercise(
    solution=count_values,
    optional=True,
    section=Section("07", "The real cause"),
    cases=[1, 16, 100, 0, 20079, 65536, 1000],  # The last is run again, slowly, so it is small.
    coverage_text="up to all 65,536 states",
    hints=[
        "Copy the first three lines of the example. Two things change: the range, and the step.",
        "Add `next_value(state)` to the set. Then return how many items the set has.",
    ],
)
COUNT_VALUES.mistake(
    "duplicates-counted",
    "Your answer is just the number of states. Do you collect `next_value(state)`, and in "
    "something that holds each value only once?",
    lambda states: states,
)
COUNT_VALUES.mistake(
    "one-state-out",
    "Your loop tries one state too few, or one too many. Which numbers does `range(states)` give?",
    lambda states: count_values(states - 1),
    lambda states: count_values(states + 1),
)
COUNT_VALUES.mistake(
    "follows-one-stream",
    "You follow one stream, in which each value is the next state. Here, each state from 0 up "
    "takes one step of its own.",
    lambda states: min(states, sum(map(len, path_and_cycle(next_value(0))))),
)
COUNT_VALUES.mistake(
    "toy-modulus-left-in",
    "There are never more than 16 values. Is the example's `% 16` still in your code?",
    lambda states: len({next_value(state) % 16 for state in range(min(states, 1000))}),
)


def swap_in_turn(items: list[str], picks: list[int]) -> list[str]:
    """Swap each place in turn with the one that is picked for it, and return the list."""
    for place in range(len(items)):
        other = picks[place]
        items[place], items[other] = items[other], items[place]
    return items


def overwriting(items: list[str], picks: list[int]) -> list[str]:
    for place, other in enumerate(picks):
        items[place] = items[other]
    return items


SWAP_IN_TURN = Exercise(
    solution=swap_in_turn,
    optional=True,
    section=Section("07", "A shuffle"),
    cases=[
        (list("abcd"[:size]), list(picks))
        for size in (2, 3, 1, 4)
        for picks in product(range(size), repeat=size)
    ],
    coverage_text="every way to pick, for up to four items",
    invent=invent,
    hints=[
        "In each turn, the other place is `picks[place]`.",
        "Swap as the example does, with `place` and that other place for its 0 and 2. Return the "
        "list after the loop.",
    ],
)
SWAP_IN_TURN.mistake(
    "swap-loses-one",
    "One item is written over before it has been moved. How does the example move both at once?",
    overwriting,
)


EXERCISES = [FAIR_CHANCE, THIRTY_BOARDS, ALL_SEEDS, COUNT_VALUES, FAIR_MINES]
EXERCISES += [MINE_FREQUENCY, SWAP_IN_TURN, VALUES_FOR_COLUMN, MENDED_VALUES]
