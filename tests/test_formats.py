import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minelib
from benchmarks import plain
from minelib.formats import parse_board, table

BOARD = minelib.generate_fair(7, 4, 6, seed=3)


def bare_map(board, mine="*"):
    return re.sub(r"\d", ".", str(board)).replace("#", mine)


FORMS = {
    "puzzle": str,
    "table": table,
    "stars": bare_map,
    "hashes": lambda board: bare_map(board, "#"),
    "sized": lambda board: f"{board.height} {board.width}\n{bare_map(board)}",
}
SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "blank lines": lambda text: ("\n" + text + "\n").replace("\n", "\n\n").encode(),
    "spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "stripped": lambda text: re.sub(r"(?m)^ +| +$", "", text).encode(),
    "old code page": lambda text: f"Café niveau\n{text}".encode("cp1252"),
}
TITLES = ["Board 1", "# Level", "Field #1:", "6 6 7 3 3 31", "7x4", "棋盘", "=======", "a.txt"]


@st.composite
def boards(draw):
    width, height = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    return minelib.generate_fair(
        width, height, draw(st.integers(0, width * height)), seed=draw(st.integers(0, 99))
    )


@given(boards(), st.sampled_from(list(FORMS)))
def test_every_form_comes_back(board, form):
    assert parse_board(FORMS[form](board)) == board


@pytest.mark.parametrize("size", [(4, 5), (1, 1), (103, 2), (2, 1003)])
def test_the_table_is_the_classic_one_at_every_size(size):
    board = minelib.generate_fair(*size, 1, seed=1)
    assert table(board) == plain.table(board.counts.tolist())
    assert parse_board(table(board)) == board


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("way", SAVED)
def test_how_a_file_was_saved_changes_nothing(form, way, tmp_path):
    (tmp_path / "board").write_bytes(SAVED[way](FORMS[form](BOARD)))
    assert minelib.read_board(tmp_path / "board") == BOARD


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("title", TITLES)
def test_a_title_changes_nothing(form, title):
    assert parse_board(f"{title}\n{FORMS[form](BOARD)}") == BOARD


@given(boards(), st.data())
def test_a_wrong_digit_names_its_cell(board, data):
    digits = [(x, y) for y, row in enumerate(board.counts) for x, n in enumerate(row) if n > 0]
    if digits:
        x, y = data.draw(st.sampled_from(digits))
        rows = [list(row) for row in str(board).split("\n")]
        rows[y][x] = str(board.counts[y, x] % 8 + 1)
        with pytest.raises(minelib.LevelError, match=rf"Cell \({x}, {y}\)"):
            parse_board("\n".join(map("".join, rows)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "empty"),
        ("Dear diary", "no board"),
        ("..*\n..\n...", "Line 2 has 2 cells"),
        ("..\n..*\n...", "Line 2 has 3 cells"),
        ("x.*\n...\n...", "Line 1 has 'x'"),
        ("xxx.\n....", "Line 1 has 'x'"),
        ("xxxx\n.x..", "Line 2 has 'x'"),
        (".. *\n...\n...", "Line 1 has ' '"),
        ("3 2\n..*\n...", "says 3 rows and 2 columns"),
        (table(BOARD).rsplit("\n", 3)[0], "line of dashes"),
        (table(BOARD).replace(" 2 | ", " 3 | "), "row 2"),
        (table(BOARD) * 2, "one board"),
        (f"{BOARD}\nAnother\n{BOARD}", "Line 5 has 'A'"),
    ],
)
def test_a_damaged_file_is_refused_and_never_misread(text, cause):
    with pytest.raises(minelib.LevelError, match=cause):
        parse_board(text)


@given(st.text(alphabet=".#*12 |-\nx", max_size=30))
def test_any_text_gives_a_board_or_a_sentence(text):
    try:
        board = parse_board(text)
    except minelib.LevelError as error:
        assert str(error).endswith(".")
    else:
        assert board.counts.size <= len(text)
