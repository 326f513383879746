"""Each clue is about the fault. That it holds on fresh inputs is tested with the mutants."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minelib.checking import experiments
from minelib.checking.answers import as_value
from minelib.checking.checker import check as check_in
from minelib.checking.course import Course
from minelib.checking.how_wrong import contrasts
from minelib.checking.kinds import Exercise
from minelib.checking.mistakes import CLUE_KINDS, Section
from minelib.checking.verdict import VERDICT_MIME
from minelib.exercises import check
from tests.helpers import with_the_others

COUNT = """
def count_neighbours(grid, x, y):
    count = 0
    for row in range(y - 1, y + 2):
        for column in range(x - 1, x + 2):
            if {}:
                count += grid[row][column]
    return count
"""
NOT_ITSELF = " and (column, row) != (x, y)"
PLACE = """
def place_mines(width, height, mines, click_x, click_y, seed):
    state = seed
    while len(placed) < mines:
        x = next_value(state) % width
        state = next_value(next_value(state))
        if not in_safe_zone(x, state % height, click_x, click_y):
            placed.append((x, state % height))
    return placed
"""
MAX = """
def max_mines(width, height, click_x, click_y, seed):
    seen, placed, state = set(), set(), 1
    while state not in seen:
        seen.add(state)
        x = next_value(state) % width
        state = next_value(next_value(state))
        if not in_safe_zone(x, state % height, click_x, click_y):
            placed.add((x, state % height))
    return len(placed)
"""
FREQUENCY = """
def mine_frequency(layouts, width, height):
    hits, rows = 0, [[] for _ in range(height)]
    for y in range(height):
        for x in range(width):
            hits += sum((x, y) in layout for layout in layouts)
            rows[y].append(hits / len(layouts))
    return rows
"""


@pytest.fixture(autouse=True)
def no_call_is_cut_short(monkeypatch):
    monkeypatch.setattr(experiments, "CALL_SECONDS", 0.5)


def verdict_on(source):
    return check(with_the_others(source, source.rsplit("def ", 1)[1].split("(")[0]), quiet=True)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            COUNT.format("0 <= row < len(grid) and 0 <= column < len(grid)" + NOT_ITSELF),
            "only when the board was not square",
        ),
        (COUNT.format("0 <= row < 5 and 0 <= column < 5" + NOT_ITSELF), "board was not 5x5"),
        (
            COUNT.format("True"),
            "`grid[-1][-1]`, from the far edge. It also read the cell (0, 0) it",
        ),
        ("def wrap32(n): return n & (1 << 32 - 1)", "ever gave was `0` or `2147483648`"),
        (MAX, "Changing `seed` never changed its answer"),
        ("placed = [(3, 2), (1, 0)]" + PLACE, "`placed` from elsewhere in the notebook"),
        (FREQUENCY, "all the earlier ones added to it"),
        (
            "from minelib.exercises.lesson05 import render as ours\ndef render(c): return '\\n' + "
            "ours(c)",
            "began with an empty line",
        ),
        ("def to_cell(a, b, w, h): return (str(a % w), str(b % h))", "an item in it was text"),
        ("def lcg_step(s, a, c, m): return (a * s + c) % m + 1", "it was 1 too large"),
        ("def cell_at(rows, x, y): return rows[y + 2][x]", "`rows` was a list of length 2"),
        (
            "def is_trapped(w, h, mines, x, y, seed): return max_mines < mines",
            "`max_mines` without",
        ),
        ("def next_value(s):\n wrap32 = wrap32(s)\n return wrap32", "a variable named `wrap32`"),
        ("def solve(line): return line.split", "`line.split` without calling it"),
        (
            "def count_values(n): return len({next_value(n) for _ in range(n)})",
            "`next_value(0)`, and yours",
        ),
        (
            "def fair_mines(w, h, mines, rng):\n for y in range(h):\n"
            "  return rng.sample([(x, y) for x in range(w)], mines)",
            "`return` on line 3 of your function is inside a loop",
        ),
        ("def count_values(states): return states + 2", "it was 2 too large"),
        (
            "def mended_solve(line):\n *rest, seed = line.split()\n"
            " return solve(' '.join([*rest, str(int(seed) % 65535)]))",
            "`seed` was 65535 or more",
        ),
        ("def make_grid(w, h, cells): return [[False] * 5] * 5", "always had 5 rows of 5"),
        (
            "def make_grid(w, h, cells):\n grid = [[False] * w for _ in range(h)]\n"
            " for x, y in cells:\n  grid[y][x] == True\n return grid",
            "Line 4 of your function compares, and does nothing",
        ),
        (
            "def wrap32(n):\n fits = n >= 0, n < 2**32\n return n + 1 if fits else 0",
            "line 2 of your function, a comma makes a tuple",
        ),
        (
            "stuck = ['?1', '?1']\ndef cell_at(rows, x, y): return stuck[0][0]",
            "`stuck` from elsewhere in the notebook",
        ),
    ],
)
def test_a_fault_that_no_list_holds_gets_a_clue(source, words):
    verdict = verdict_on(source)
    assert any(words in clue for clue in verdict.clues), verdict.clues
    assert verdict.mistake is None and len(verdict.clues) <= 2 and verdict.clues[0] in str(verdict)
    assert set(verdict._repr_mimebundle_()[VERDICT_MIME]["clues"]) <= set(CLUE_KINDS)


@pytest.mark.parametrize(
    ("body", "gave"),
    [("[[(x, y)]]", "[[(0, 0)]]"), ("[[]]", "[[]]"), ("[((x, y),)]", "[((0, 0),)]")],
)
def test_brackets_too_many_are_shown_as_they_were_given(body, gave):
    verdict = verdict_on(f"def neighbours(x, y, w, h):\n x = y = 0\n return {body}")
    assert dict(verdict.facts)["yours gave"] == gave


def test_a_tuple_is_neither_shown_as_a_list_nor_called_one():
    verdict = verdict_on("def cell_at(rows, x, y): return x, [y]")
    assert dict(verdict.facts)["yours gave"] == "(0, [0])"
    assert len(verdict.clues) == 1 and "A comma makes a tuple" in verdict.clues[0]


def test_an_error_gets_no_clue_about_the_wrong_answers_of_other_calls():
    source = "def all_mines(rows, x, y):\n cells = around(rows, x, y, '?')\n"
    verdict = verdict_on(f"{source} return cells if len(cells) == int(rows[1][1]) else []")
    assert "raised an error" in verdict.text and "was wrong," not in "".join(verdict.clues)


def test_join_is_told_of_a_list_inside_its_list():
    assert "a list inside it" in str(verdict_on("def render(counts): return ''.join([['.']])"))


def test_the_cells_that_were_read_are_drawn():
    assert "Times read" in verdict_on(COUNT.format("True")).picture.description


def test_a_constant_from_the_notebook_is_no_clue():
    verdict = verdict_on("top = 2**32\ndef wrap32(number): return number % top + 1")
    assert verdict.clues and not any("elsewhere" in clue for clue in verdict.clues)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("random.Random(31).sample(cells, mines)", "replaces-rng"),
        ("rng.seed(1) or rng.sample(cells, mines)", "replaces-rng"),
        ("random.Random().sample(cells, mines)", "ignores-rng"),
        ("[(y, x) for x, y in rng.sample(cells, mines)]", "axes-swapped"),
        ("[(x + 1, y) for x, y in rng.sample(cells, mines)]", "off-the-board"),
        ("[(x * 3, y) for x, y in rng.sample(cells, mines)]", None),
    ],
)
def test_an_unlawful_fair_mines_is_told_its_own_fault(body, mistake):
    source = (
        "def fair_mines(width, height, mines, rng):\n"
        f" cells = [(x, y) for x in range(width) for y in range(height)]\n return {body}"
    )
    verdict = verdict_on(source)
    assert (verdict.status, verdict.mistake) == ("failed", mistake) and (mistake or verdict.clues)


@pytest.mark.parametrize("answer", ["float('nan')", "[float('nan')]", "object()", "lambda: n"])
def test_an_answer_that_never_equals_itself_is_not_taken_for_a_memory(answer):
    assert verdict_on(f"def wrap32(n): return {answer}").mistake is None


def test_a_teachers_exercise_gets_clues_for_nothing():
    def area(width, height):
        return width * height

    cases = [(width, height) for width in range(1, 9) for height in range(1, 9)]
    exercise = Exercise(solution=area, section=Section("01", ""), cases=cases, hints=["."])
    wrong = with_the_others("def area(width, height): return width * width", "area")
    assert "Changing `height` never" in check_in(Course([], [exercise]), wrong).clues[0]


@pytest.mark.parametrize(
    ("got", "expected", "first"),
    [
        (3, 5, "it was 2 too small"),
        ("5", 5, "it was text, where a whole number is wanted"),
        ((2, 1), (1, 2), "its two items had changed places"),
        ([3, 2, 1], [1, 2, 3], "it had the right items, in reverse order"),
        ([[1, 2]], [[1], [2]], "it had a row for each column of the answer"),
        ("ab\ncd\nef", "ab\ncd", "it had `'e'` in it, which the answer has not"),
        (
            "a\nab",
            "a\nb",
            "each line was longer than the one before, as if it never started afresh",
        ),
        ([[0, 1], [1, 1]], [[-1, 1], [1, 1]], "it had `0` where `-1` is wanted"),
    ],
)
def test_the_words_for_a_difference(got, expected, first):
    assert next(contrasts(got, expected)) == first


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("#.1\n ", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=9,
)


@given(st.lists(st.tuples(st.text(), st.tuples(st.integers(), st.booleans())), min_size=2))
def test_items_that_are_built_alike_are_never_said_to_be_of_the_wrong_kind(moves):
    assume(moves[1:] != moves[:1])
    assert not re.search("was .*, where .* is wanted", str(list(contrasts(moves[1:], moves[:1]))))


@given(VALUES, VALUES, st.booleans())
def test_any_two_answers_can_be_compared(got, expected, in_detail):
    got, expected = as_value(got), as_value(expected)
    assume(got != expected)
    assert all(words and "\n" not in words for words in contrasts(got, expected, in_detail))
