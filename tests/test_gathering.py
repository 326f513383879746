import os
import subprocess
import sys
from pathlib import Path

import pytest

from minelib.exercises import gather
from tests.helpers import EXAMPLES, define

NOTEBOOK = """
import functools
import operator as op
from math import floor
from minelib.exercises.lesson03 import place_mines
from minelib.exercises.lesson04 import count_all
from minelib.exercises.lesson05 import render
WORD = 2**32
line = object()  # A leftover of the notebook, with the name of a parameter.

@functools.cache
def next_value(state):
    return floor(op.mod(214013 * state + 2531011, WORD) / 65536)

def make_grid(width, height, mine_cells):
    ...

def solve(line):
    n = [int(word) for word in line.split()]
    return render(count_all(make_grid(n[0], n[1], place_mines(*n))))
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_script_has_their_work_and_marks_ours():
    note = gather(define(NOTEBOOK, "solve"))
    assert dict(note.facts)["yours"] == "next_value, solve" and "passes" in note.text
    script = Path("minesweeper.py").read_text(encoding="utf-8")
    assert "not my own work.\ndef make_grid" in script
    run = subprocess.run(
        [sys.executable, "-I", "-S", "minesweeper.py"], input=b"6 6 6 0 0 3", capture_output=True
    )
    assert run.stdout.decode().split() == EXAMPLES["6 6 6 0 0 3"].split()


def test_it_never_writes_over_a_file_or_piles_up_copies():
    Path("minesweeper.py").write_bytes(b"mine")
    for _ in range(2):
        gather(define(NOTEBOOK, "solve"))
    assert sorted(path.name for path in Path().iterdir()) == ["minesweeper-2.py", "minesweeper.py"]
    assert Path("minesweeper.py").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("source", "news"),
    [
        ("def solve(line): ...", "Not attempted"),
        ("import minelib\ndef solve(line): return minelib.generate", "from minelib"),
        ("thing = object()\ndef solve(line): return thing", "cannot be written"),
    ],
)
def test_what_cannot_stand_alone_is_not_saved(source, news):
    assert news in str(gather(define(source, "solve")))
    assert not list(Path().iterdir())


def test_a_wrong_helper_that_only_the_script_calls_is_named():
    assert "check(next_value)" in str(gather(define(NOTEBOOK.replace("2**32", "2**40"), "solve")))
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("old", "new", "news"),
    [
        ("    return floor", "    print(state)\n    return floor", "prints more than the board"),
        ("import operator as op", "import numpy as op", "uses `numpy`"),
        ("from math import", "from numpy import", "uses `numpy`"),
        ("    n = [", "    import numpy.linalg\n    n = [", "uses `numpy`"),
        ("    n = [", "    from minelib import Board\n    n = [", "uses `minelib`"),
    ],
)
def test_the_script_is_judged_as_it_would_really_run(old, new, news):
    note = gather(define(NOTEBOOK.replace(old, new), "solve"))
    assert note.headline == "Not saved." and news in note.text
    assert not list(Path().iterdir())


@pytest.mark.skipif(os.name == "nt", reason="It makes a link to Python")
def test_the_command_works_from_any_folder_with_only_python3(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    note = gather(define(NOTEBOOK, "solve"), "it's here/my script.py")
    typed = dict(note.facts)["run it with"]
    board = subprocess.check_output(typed, shell=True, cwd="bin", input=b"6 6 6 0 0 3")
    assert (
        typed.startswith("python3 ") and board.decode().split() == EXAMPLES["6 6 6 0 0 3"].split()
    )
