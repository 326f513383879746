import os
import subprocess
import sys
from pathlib import Path

import pytest

import minelib
from minelib.cli import main
from minelib.formats import table
from tests.helpers import EXAMPLES


@pytest.mark.parametrize(("line", "board"), EXAMPLES.items())
def test_generate_by_arguments_and_on_standard_input(minelib_command, line, board):
    assert minelib_command("generate", *line.split()).stdout == f"{board}\n"
    for typed in (
        line.encode(),
        f"\n {line} \r\n".encode("utf-8-sig"),
        f"{line}\r\n".encode("utf-16"),
    ):
        assert minelib_command("generate", typed=typed).stdout == f"{board}\n"


def test_generate_does_not_wait_for_the_input_to_end():
    words = [sys.executable, "-m", "minelib", "generate"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"6 6 7 3 3 31\n")
        process.stdin.flush()
        assert process.wait(timeout=60) == 0


@pytest.mark.parametrize(
    ("words", "typed", "cause"),
    [
        ("generate 6 six 7 3 3 31", "", "whole number for height"),
        ("generate 6 6 7 3 3", "", "6 numbers"),
        ("generate -6 6 7 3 3 31", "", "width must be"),
        ("generate 30 16 99 15 8 1", "", "88 of 99"),
        ("generate", "", "got 0"),
        ("generate", "9" * 5000, "too long"),
        ("classic 2 2 5", "", "at most 4"),
        ("classic 0 2 0", "", "rows must be"),
        ("classic 2 2 1 --seed -1", "", "seed must be"),
        ("classic 9000 9000 1", "", "limit"),
        ("classic", "5\n4\n", "ended before the number of bombs"),
        ("classic", "five\n", "whole number for rows"),
        ("classic", "5 4 6 7\n", "got 4"),
        ("show nowhere.txt", "", "does not exist"),
        ("lab --reset 9", "", "no lesson '9'"),
        ("lab --reset 3", "", "no lessons in"),
        ("lab . --reset 3", "", "no lessons in"),
        ("report .", "", "no notebook"),
    ],
)
def test_bad_input_gets_a_sentence_and_no_output(minelib_command, words, typed, cause):
    result = minelib_command(*words.split(), typed=typed)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert cause in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("typed", ["5 4 6\n", "5\n4\n6", "5\r\n\r\n4 6\r\n"])
def test_classic_asks_rows_first_prints_and_saves(minelib_command, typed):
    result = minelib_command("classic", "--seed", 9, typed=typed)
    assert result.stdout == table(minelib.generate_fair(4, 5, 6, seed=9))
    assert Path("boards/board5x4x6.txt").read_bytes() == result.stdout_bytes
    prompts = [result.stderr.index(prompt) for prompt in ("Rows(M)", "Columns(N)", "Bombs(K)")]
    assert prompts == sorted(prompts)


def test_classic_saves_a_second_board_beside_the_first(minelib_command):
    first, second = (minelib_command("classic", 9, 9, 20) for _ in range(2))
    assert Path("boards/board9x9x20.txt").read_bytes() == first.stdout_bytes != second.stdout_bytes
    assert Path("boards/board9x9x20-2.txt").read_bytes() == second.stdout_bytes
    assert "board9x9x20-2.txt" in second.stderr


@pytest.mark.parametrize(
    "words", ["classic 2 2 1", "lab boards", "worksheets boards/new --count 1"]
)
def test_a_folder_that_cannot_be_written(minelib_command, words):
    Path("boards").write_bytes(b"mine")
    result = minelib_command(*words.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Cannot use" in result.stderr and "boards" in result.stderr


def test_show_converts_and_never_writes_over_a_file(minelib_command):
    saved = minelib_command("classic", 3, 11, 9).stdout
    file = "boards/board3x11x9.txt"
    Path("b.png").write_bytes(b"mine")
    assert minelib_command("show", file, "--png", "b.png").stdout == f"{minelib.read_board(file)}\n"
    assert minelib_command("show", file, "--format", "table").stdout == saved
    assert Path("b-2.png").read_bytes().startswith(b"\x89PNG")
    assert Path("b.png").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("out.jpg", b"\xff\xd8\xff"),
        ("out.JPEG", b"\xff\xd8\xff"),
        ("out.pdf", b"%PDF"),
        ("out.svg", b"<?xml"),
        ("out", b"\x89PNG"),
    ],
)
def test_a_picture_is_of_the_kind_that_its_name_says(minelib_command, name, start):
    Path("board.txt").write_bytes(b"#1\n11\n")
    minelib_command("show", "board.txt", "--png", name)
    assert Path(name).read_bytes().startswith(start)


def test_a_picture_of_an_unknown_kind_is_refused(minelib_command):
    Path("board.txt").write_bytes(b"#1\n11\n")
    result = minelib_command("show", "board.txt", "--png", "out.docx")
    assert (result.exit_code, result.stdout, os.listdir()) == (1, "", ["board.txt"])
    assert ".png, .jpg" in result.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("words", ["generate 6 6 7 3 3 31", "show board.txt", "doctor", "--help"])
def test_output_that_is_cut_short_is_a_failure(tmp_path, words, unbuffered):
    resource = pytest.importorskip("resource")
    limit = 2**22
    (tmp_path / "board.txt").write_bytes(b"#1\n11\n")
    with (tmp_path / "output").open("wb") as output:
        output.seek(limit - 3)  # The disk is full after three bytes more.
        result = subprocess.run(
            [sys.executable, "-m", "minelib", *words.split()],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert (result.returncode, result.stderr) == (1, b"Error: File too large.\n")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path, unbuffered):
    result = subprocess.run(
        [sys.executable, "-m", "minelib", "doctor", "é李"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUNBUFFERED": unbuffered},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert "é\\u674e." in result.stdout.decode("cp1252")


@pytest.mark.parametrize("name", main.commands)
def test_help_shows_an_example(minelib_command, name):
    assert f"minelib {name}" in minelib_command(name, "--help").stdout.partition("Example:")[2]
