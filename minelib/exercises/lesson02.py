"""Self-checks of lesson 02: overflow."""

from typing import Any

from minelib import prng
from minelib.checking.guard import Aborted
from minelib.checking.kinds import (
    Args,
    Catch,
    Endless,
    Exercise,
    Function,
    Hunt,
    Prediction,
    Sliders,
    Suspect,
)
from minelib.checking.mistakes import Mistake, Section
from minelib.exercises import pictures
from minelib.exercises.caret import uses_a_caret
from minelib.exercises.inventing import invent
from minelib.exercises.levels import HARD_STATES
from minelib.level import whole_number
from minelib.prng import INCREMENT, LARGEST_SEED, MULTIPLIER, STATES, whole_sum

FIVE_VALUES = Prediction(
    name="five-values",
    section=Section("02", "The formula as printed"),
    answer="b",
    replies={
        "a": "Five matches show that it is right for five states. There are 65,536. Run the next "
        "cell.",
        "b": "A test speaks only of the inputs that it tried. So let us try more.",
    },
)
EIGHT_BITS = Prediction(
    name="eight-bits",
    section=Section("02", "Numbers that do not fit"),
    answer="c",
    replies={
        "a": "300 needs nine bits, and there are only eight. Which bit has to go?",
        "b": "A speedometer stops at its top. A word is more like a mileage counter: what "
        "follows its largest number?",
        "c": "The ninth bit, worth 256, is lost, and 300 - 256 = 44.",
        "d": "That would be a kindness, but C and Java say nothing and carry on. What is left if "
        "the ninth bit is lost?",
    },
)

# Few are huge, as a loop that takes 2**32 away again and again is a right answer too.
NUMBERS = [
    *(0, 1, 5, 34, 1000, 65536, 2**31 - 1, 2**31, 2**31 + 5, 2**32 - 2, 2**32 - 1, 2**32),
    *(2**32 + 1, 2**32 + 44, 2**32 + 2**31 - 1, 2**32 + 2**31, 2**33 - 1, 2**33, 2**33 + 7),
    *(3**power for power in range(19, 31)),
    *(2**40 - 1, 2**48 + 2**31, 2**50 - 1, 2**50),
    2**53 + 1,  # the first that a float cannot hold
]


def wrap32(number: int) -> int:
    """Return what an unsigned 32-bit word holds of this number."""
    return number % 2**32


WRAP32 = Exercise(
    solution=wrap32,
    section=Section("02", "Numbers that do not fit"),
    cases=NUMBERS,
    coverage_text=f"{len(NUMBERS)} numbers up to 2**53, on both sides of every edge",
    invent=invent,
    hints=[
        "An 8-bit word made 44 of 300, just as a clock with 256 marks would. How many marks has "
        "a 32-bit clock?",
        "Take the remainder, with `%`. In Python, 2 to the power of 8 is written `2**8`.",
    ],
    picture=pictures.wrapped_bits,
)
CARET = Mistake(
    "xor-for-power",
    "It looks as if you wrote a power with `^`. In Python that means something else: try `2^3` "
    "in a cell. How does Python write a power?",
)
WRAP32.mistake(
    "no-wrap",
    "The answer still has the bits that a word would lose. Which number can reach `2**32`, and "
    "is it that one which you wrap?",
    lambda number: number,
)
WRAP32.recognise(
    CARET, lambda number: number % 2 ^ 32, lambda number: number % (2 ^ 32), detector=uses_a_caret
)
WRAP32.mistake(
    "signed-wrap",
    "From `2**31` on, your 32-bit numbers turn negative, as signed ones do. Can an unsigned "
    "number be below 0?",
    lambda number: wrap_signed(number),
)
WRAP32.mistake(
    "31-bit-wrap",
    "Your word keeps only 31 bits. How many different numbers fit in 32?",
    lambda number: number % 2**31,
)
WRAP32.mistake(
    "modulus-off-by-one",
    "You seem to take the remainder by `2**32 - 1`, or `0xFFFFFFFF`. That is the largest number "
    "in a word. But counting 0, how many numbers are there?",
    lambda number: number % 0xFFFFFFFF,
    lambda number: number % 0xFFFFFFFF if number > 0xFFFFFFFF else number,
    lambda number: number and (number - 1) % 0xFFFFFFFF + 1,
)
WRAP32.mistake(
    "clamped",
    "Your numbers stop at the largest one. A word does not stop: it rolls over, like a mileage "
    "counter. What comes after the largest?",
    lambda number: min(number, 2**32 - 1),
)
WRAP32.mistake(
    "bits-for-numbers",
    "You take the remainder by 32, the number of bits. How many different numbers can 32 bits "
    "hold?",
    lambda number: number % 32,
)
WRAP32.mistake(
    "8-bit-wrap",
    "That is the 8-bit word of the example. This one has 32 bits: how many numbers fit in those?",
    lambda number: number % 256,
)
WRAP32.mistake(
    "wraps-once",
    "You take `2**32` away once. What if the number is still too large after that?",
    lambda number: number - 2**32 if number >= 2**32 else number,
)


def wrap_signed(number: int) -> int:
    """Return what a signed 32-bit word holds of this number."""
    kept = wrap32(number)
    if kept >= 2**31:
        return kept - 2**32
    return kept


WRAP_SIGNED = Exercise(
    solution=wrap_signed,
    optional=True,
    section=Section("02", "Signed words"),
    cases=WRAP32.cases,
    coverage_text=WRAP32.coverage_text,
    invent=invent,
    hints=[
        "A signed word keeps the same 32 bits, so start with `wrap32`. Which results are in the "
        "upper half?",
        "In 8 bits, 128 to 255 are read as -128 to -1: each is 256 less. Do the same with "
        "`2**31` and `2**32`.",
    ],
)
WRAP_SIGNED.mistake(
    "unsigned-wrap",
    "That is the unsigned reading, which is never negative. What should happen from `2**31` on?",
    wrap32,
)
WRAP_SIGNED.mistake(
    "edge-off-by-one",
    "Only one number is wrong: the first of the upper half. Look at your comparison.",
    lambda number: wrap_signed(number) if wrap32(number) != 2**31 else 2**31,
)
WRAP_SIGNED.mistake(
    "subtracts-half",
    "You seem to take away `2**31`. In 8 bits, 255 is read as -1. How much less is that?",
    lambda number: number % 2**31,
    lambda number: wrap32(number) - 2**31,
)
WRAP_SIGNED.mistake(
    "no-wrap",
    "The bits above the 32nd are still there. Which of your functions cuts them off?",
    lambda number: number,
    lambda number: number - 2**32 if number >= 2**31 else number,
)


def next_value(state: int) -> int:
    """Return the puzzle's value after this state."""
    return wrap32(214013 * state + 2531011) // 65536


def next_value_with(wrap: Function) -> Function:
    return lambda state: wrap(whole_sum(state)) // 65536


NEXT_VALUE = Exercise(
    solution=next_value,
    section=Section("02", "Numbers that do not fit"),
    cases=[0, 1, 31, 139, 492, 17705, 40000, *HARD_STATES, *(7**n for n in range(6, 12))],
    coverage_text="all 65,536 states that it can give, and on larger seeds",
    same_job=[prng.next_value],
    invent=invent,
    hints=[
        "Start from `as_printed`. The explorer's three rows show the order: multiply and add, "
        "wrap, divide.",
        "Give the whole sum to your `wrap32`. Then divide what comes back by 65536, with `//`.",
    ],
    sweep=range(STATES),
    picture=pictures.step_bits,
    sliders=Sliders({"state": (31, 0, 65535)}),
)
NEXT_VALUE.inherit(WRAP32, next_value_with, without=["bits-for-numbers", "8-bit-wrap"])  # always 0
NEXT_VALUE.recognise(
    CARET,
    lambda state: whole_sum(state) % (2 ^ 32) // 65536,
    lambda state: (whole_sum(state) % 2 ^ 32) // 2 ^ 16,
    detector=uses_a_caret,
)
NEXT_VALUE.recognise(CARET, lambda state: whole_sum(state) % 2 ^ 32 // 65536)
NEXT_VALUE.recognise(
    WRAP32.mistakes["signed-wrap"], lambda state: int(wrap_signed(whole_sum(state)) / 65536)
)
NEXT_VALUE.mistake(
    "wrap-after-divide",
    "It looks as if you divide first and wrap afterwards. By then the extra bits have slid "
    "inside the word. Which number is it that has to fit in 32 bits?",
    lambda state: wrap32(whole_sum(state) // 65536),
)
NEXT_VALUE.mistake(
    "product-only-wrap",
    "You seem to wrap the product and add afterwards. Can the adding take a number past `2**32` "
    "too?",
    lambda state: (wrap32(MULTIPLIER * state) + INCREMENT) // 65536,
)
NEXT_VALUE.mistake(
    "true-division",
    "A fraction came back. `/` keeps the part after the point. Which division throws it away?",
    lambda state: wrap32(whole_sum(state)) / 65536,
)
NEXT_VALUE.mistake(
    "no-division",
    "The wrap is right, but all 32 bits come out. A value is below 65536: which step is missing?",
    lambda state: wrap32(whole_sum(state)),
)
NEXT_VALUE.mistake(
    "divide-by-65535",
    "Now and then a value is one too large: you seem to divide by 65535. What is `2**16`, exactly?",
    lambda state: wrap32(whole_sum(state)) // 65535,
)
NEXT_VALUE.mistake(
    "keeps-the-low-bits",
    "You keep the 16 bits on the right, and the puzzle wants the 16 on the left. Is that a "
    "remainder or a division?",
    lambda state: wrap32(whole_sum(state)) % 65536,
)


def almost_next_value(state: int) -> int:
    largest = 2**32 - 1
    return (214013 * state + 2531011) % largest // 65536


ALMOST_NEXT_VALUE = Hunt(
    faulty=almost_next_value,
    section=Section("02", "Hunt, and mend"),
    right=next_value,
    refuse_illegal=lambda state: whole_number("state", state, 0, LARGEST_SEED),
    example={"state": 50412},
    lesson_learnt="It is wrong on just one of the 65,536 small states, and on most large seeds. So "
    "try everything that is small enough to try, and something very large too.",
    hints=[
        "Use the loop above the hunt. It prints the first state on which two functions differ.",
        "In that loop, change `as_printed` to `almost_next_value`, and `range(20050, 20060)` to "
        "`range(65536)`.",
    ],
)


def mended_next_value(state: int) -> int:
    """Return the puzzle's value after this state."""
    marks = 2**32
    return (214013 * state + 2531011) % marks // 65536


MENDED_NEXT_VALUE = NEXT_VALUE.repair(
    almost_next_value,
    mended_next_value,
    section=ALMOST_NEXT_VALUE.section,
    hints=[
        "`% largest` makes 0 of the largest number, though that fits in the word. How many "
        "different numbers fit in 32 bits?",
        "The remainder is by how many numbers the word holds. That is one more than the largest.",
    ],
)
MENDED_NEXT_VALUE.inherit(NEXT_VALUE, lambda wrong: wrong, without=[CARET.id])


def ticks_between(start: int, end: int) -> int:
    """Return how many ticks take a 32-bit counter from start to end."""
    return (end - start) % 2**32


READINGS = [0, 3, 100, 130, 2**31, 2**31 + 7, 2**32 - 2, 2**32 - 1]
TICKS_BETWEEN = Exercise(
    solution=ticks_between,
    optional=True,
    section=Section("02", "A counter that wraps"),
    cases=[(start, end) for start in READINGS for end in READINGS],
    coverage_text="64 pairs of readings, with a wrap and without",
    hints=[
        "On a clock with 16 marks, from 14 to 3 is 5 ticks. `3 - 14` is -11. What turns -11 into "
        "5?",
        "In Python, a remainder by a positive number is never negative: `-11 % 16` is 5.",
    ],
)
TICKS_BETWEEN.mistake(
    "no-wrap",
    "After a wrap, your answer is negative. How many ticks has the subtraction lost? (If you "
    "use `%`: Python works it out before `-`.)",
    lambda start, end: end - start,
)
TICKS_BETWEEN.mistake(
    "distance-not-ticks",
    "That is how far apart the two numbers are. But a counter only goes forward, through its wrap.",
    lambda start, end: abs(end - start),
)


def tick_by_tick(start: int, end: int) -> int:
    if (ticks := ticks_between(start, end)) > 10**6:
        raise Endless
    return ticks


def right_on_short_counts(run: Function, args: Args, got: Any) -> bool:
    return isinstance(got, Aborted) and [run(100, 130), run(2**32 - 2, 3)] == [30, 5]


TICKS_BETWEEN.mistake(
    "one-tick-at-a-time",
    "It is right on short counts. But to go one tick at a time can take billions of turns. Can "
    "one subtraction do the job?",
    tick_by_tick,
    detector=right_on_short_counts,
)


def test_wrap32(wrap32: Function) -> None:
    """Pass a right wrap32, and fail a wrong one."""
    assert wrap32(5) == 5
    assert wrap32(2**32 - 1) == 2**32 - 1
    assert wrap32(2**33 + 5) == 5


def first_test(wrap32: Function) -> None:
    assert wrap32(5) == 5


TEST_WRAP32 = Catch(
    exercise=WRAP32,
    solution=test_wrap32,
    start=first_test,
    section=Section("02", "Test a wrap"),
    suspects=[
        WRAP32.suspect("no-wrap", "never wraps", "try a number that does not fit."),
        WRAP32.suspect("31-bit-wrap", "keeps only 31 bits", "try a large number that still fits."),
        WRAP32.suspect("wraps-once", "wraps only once", "try a number that goes round twice."),
        Suspect(
            lambda number: 0 if number == 2**32 - 1 else wrap32(number),
            "is wrong on a single number",
            "try the very last number that fits.",
        ),
    ],
    hints=[
        "A claim may have a sum in it, such as `wrap32(2**32 + 5) == 5`.",
        "Try the largest number that fits, and one that is more than twice as large.",
    ],
)


EXERCISES = [FIVE_VALUES, EIGHT_BITS, WRAP32, NEXT_VALUE, ALMOST_NEXT_VALUE, MENDED_NEXT_VALUE]
EXERCISES += [TICKS_BETWEEN, TEST_WRAP32, WRAP_SIGNED]
