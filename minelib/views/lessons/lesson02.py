"""What lesson 02 draws: overflow."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from minelib.board import Board
from minelib.generator import attempts, landed
from minelib.level import Level
from minelib.prng import EVERY_STATE, INCREMENT, MULTIPLIER, STATES, next_value, whole_sum
from minelib.views.bits import BitRow, ones, paint_bits
from minelib.views.cells import (
    COUNT_KEY,
    CROSSED,
    INK_EDGE,
    ZONE_KEY,
    Area,
    Outline,
    board_grid,
)
from minelib.views.frame import SEEDS, Explorer, Scene, explorer
from minelib.views.heat import Scale, paint_heat
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

LAST_STEP = 12


def unwrapped_value(state: int) -> int:
    return whole_sum(state) // 2**16


@explorer(mines=(1, 1, 20), seed=(31, *SEEDS))
def wrap_explorer(mines: int, seed: int) -> Scene:
    """Show a board made with the wrap, beside one made without."""
    level = Level(7, 6, mines, (4, 2))
    right = landed(attempts(level, seed))
    wrong = landed(islice(attempts(level, seed, unwrapped_value), 1000))
    boards = [Board(level.mask(cells), first_click=level.first_click) for cells in (right, wrong)]
    wrapped, unwrapped = board_grid(boards[0], "With the wrap"), board_grid(boards[1], "No wrap")
    stray = set(wrong) - set(right)
    unwrapped.crossed.update(stray)
    legend = COUNT_KEY | ZONE_KEY | {CROSSED: "a mine only here"}
    caption = f"Cells that have a mine only when there is no wrap: {len(stray)}."
    if len(right) < mines:
        caption += f"\nWith the wrap, this seed places only {len(right)}. Lesson 06 finds out why."
    return Scene(paint(wrapped, unwrapped, legend=legend), caption)


def first_wrong_steps() -> NDArray[np.int64]:
    """Return, for each seed, the first n for which R(n) needs the wrap."""
    steps = np.zeros(STATES, dtype=np.int64)
    states = EVERY_STATE
    for step in range(1, LAST_STEP + 1):
        overflows = whole_sum(states) >= 2**32
        steps[overflows & (steps == 0)] = step
        states = next_value(states)
    return steps


def wrong_step_explorer() -> Explorer:
    """Show a 256x256 heatmap: for each seed, the step at which no wrap first goes wrong."""
    steps = first_wrong_steps()
    last = int(steps.max())
    overall = (
        f"Wrong at once: {np.mean(steps == 1):.0%} of the seeds. "
        f"Right for five values: {np.mean(steps > 5):.1%}. "
        f"By R({last}), every seed has gone wrong."
    )

    def show(seed: int) -> Scene:
        rows, names = steps.reshape(256, 256), ("seed % 256", "seed // 256")
        whole = Area(rows, "All 65,536 seeds", axes=names, stretch=(256, 256))
        top = Area(rows[:8], "The top 8 rows, enlarged", axes=names, stretch=(384, 256))
        for area in (whole, top) if seed < top.values.size else (whole,):
            area.outlines = [Outline([(seed % 256, seed // 256)], FOCUS)]
        return Scene(
            paint_heat(whole, top, scale=Scale("first wrong step", 1, last), legend={}),
            f"With no wrap, seed {seed} (in the box) first goes wrong at "
            f"R({steps[seed]}).\n{overall}",
        )

    return Explorer(show, {"seed": (31, *SEEDS)})


PLACES = 36


@explorer(state=(17705, *SEEDS), word_size=(32, 17, PLACES))
def bits_explorer(state: int, word_size: int) -> Scene:
    """Show which bits of one step fit in the word, and which are lost."""
    total, word = whole_sum(state), word_size
    kept = total % 2**word
    value = kept // 2**16
    lost = ones(total, range(word, PLACES))
    rows = [
        BitRow(
            f"Multiply and add: {MULTIPLIER} * {state} + {INCREMENT} = {total:,}",
            total,
            lost,
            range(word),
        ),
        BitRow(
            f"What a {word}-bit word keeps: {kept:,}. The next row takes the outlined bits.",
            kept,
            window=range(16, word),
        ),
        BitRow(
            f"Divide by 65536, which moves the bits 16 places right: {value}",
            value,
            window=range(word - 16),
        ),
    ]
    if lost:
        news = (
            f"Overflow: {total - kept:,} is lost. The next value is {value}, where Python's "
            f"unlimited numbers give {total // 2**16}."
        )
    else:
        news = f"It fits, so nothing is lost. The next value is {value}."
    caption = f"The sum needs {total.bit_length()} bits, and the word has {word}.\n{news}"
    return Scene(
        paint_bits(rows, PLACES, {CROSSED: "lost", INK_EDGE: "the bits that go on"}), caption
    )


def one_step(state: int) -> dict[str, tuple[int, int]]:
    """Return each language's sum, and that sum >> 16. This imitates them; it runs none."""
    total = whole_sum(state)
    unsigned = total % 2**32
    signed = (total + 2**31) % 2**32 - 2**31
    return {
        "Python, int": (total, total >> 16),
        "C, uint32_t": (unsigned, unsigned >> 16),
        "Java, int": (signed, signed >> 16),
        "JavaScript, number": (total, signed >> 16),  # Its >> first cuts down to a signed 32 bits.
        "NumPy, uint32": (unsigned, unsigned >> 16),
    }


@explorer(state=(17705, *SEEDS))
def language_explorer(state: int) -> Scene:
    """Show what (214013 * state + 2531011) >> 16 gives in each language."""
    rows, wrong = [], []
    for name, (total, value) in one_step(state).items():
        right = value == next_value(state)
        label = f"{name}: the sum is {total:,}, and >> 16 gives {value}{'' if right else '  ✗'}"
        if name.startswith(("Python", "JavaScript")):
            rows.append(BitRow(label, total))
        else:
            rows.append(BitRow(label, total % 2**32, window=range(32)))
        if not right:
            wrong.append(f"{name.split(',')[0]} ({value})")
    return Scene(
        paint_bits(rows, PLACES, {INK_EDGE: "a 32-bit word"}),
        f"After {state}, the puzzle's next value is {next_value(state)}.\n"
        + (f"These give something else: {', '.join(wrong)}." if wrong else "All five agree."),
    )
