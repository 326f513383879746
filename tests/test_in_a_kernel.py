"""What goes wrong only in a notebook: its `exit`, its `display`, and cells that are run again."""

import pytest

from tests.helpers import run_cells

STUB = 'def wrap32(number):\n    """Doc."""\n    ...'
RIGHT = "def wrap32(number):\n    return number % 2**32"
MISSPELT = RIGHT.replace("wrap32", "warp32")
SOLVE = """%%time
def solve(line):
    n = [int(word) for word in line.split()]
    return render(count_all(make_grid(n[0], n[1], place_mines(*n))))"""
STORIES = {
    "exit": (["def wrap32(n): exit()"], "Which word ends only your function?"),
    "quit in a loop": (["def wrap32(n):\n while True: quit()"], "SystemExit"),
    "display": (["def wrap32(n):\n while True: display(n)"], "a loop never ends"),
    "display for return": (["def wrap32(n): display(n % 2**32)"], "prints, but it returns nothing"),
    "a built-in": (["wrap32 = int"], "bits that a word would lose"),
    "misspelt over the stub": ([STUB, MISSPELT], "You defined `warp32`: did you mean `wrap32`?"),
    "misspelt over a right one": ([RIGHT, MISSPELT], "You defined `warp32`"),
    "in capitals": ([RIGHT, RIGHT.replace("wrap", "Wrap")], "You defined `Wrap32`"),
    "spelling mended": ([MISSPELT, RIGHT], "Passed."),
    "a second version": (
        [RIGHT, RIGHT.replace("wrap32", "wrap32_b"), "def wrap16(n): 1"],
        "Passed.",
    ),
    "no indent": ([RIGHT, RIGHT.replace("    ", "")], "starts with four spaces"),
    "return outside": ([STUB, STUB.replace("    ...", "return 1")], "line 3 of the cell"),
    "body outside": ([STUB, STUB.replace("    ...", "kept = number")], "From line 3 on"),
    "syntax": ([RIGHT, RIGHT.replace(":", "")], "keeps the older version"),
    "= for ==": ([RIGHT, STUB.replace("...", "fits = number = 1 or number = 2")], "use `==`"),
    "magics": ([f"%%time\n{RIGHT}\n%time 1\nwrap32?"], "Passed."),
    "untouched": ([f"{STUB}\nprint(1)"], "Not attempted."),
}


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    cells, places = [], {}
    for name, (story, _) in STORIES.items():
        cells += ["%reset -f\nfrom minelib.exercises import check", *story, "check(wrap32)"]
        places[name] = len(cells) - 1
    results = run_cells(tmp_path_factory.mktemp("kernel"), *cells)
    return {name: results[place] for name, place in places.items()}


@pytest.mark.parametrize("name", STORIES)
def test_there_is_one_output_and_it_names_the_cause(told, name):
    [output] = told[name]
    assert STORIES[name][1] in output


def test_gather_takes_a_timed_cell_and_no_display(tmp_path):
    start = "from minelib.exercises import gather\nfrom minelib.exercises.lesson05 import *"
    showing = SOLVE.replace("    return", "    display(n)\n    return")
    *_, saved, _, refused = run_cells(
        tmp_path, start, SOLVE, "gather(solve)", showing, "gather(solve)"
    )
    assert saved[0].startswith("Saved.") and "'display' is not defined" in refused[0]
