import codecs
import csv
import io
import re

import pytest
from hypothesis import assume, given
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
def boards(draw, least_height=1):
    width, height = draw(st.integers(1, 12)), draw(st.integers(least_height, 12))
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
        ("xxxx\n.x..", "Line 1 has 'x'"),
        (".. *\n...\n...", "Line 1 has ' '"),
        ('...\n..."', "Line 2 has '\"'"),
        ("Easy\n----\n*...\n....", "Line 2 has '-'"),
        (f"*****\nEasy\n*****\n{table(BOARD)}", "Line 1 is outside the table's frame"),
        ("3 2\n..*\n...", "says 3 rows and 2 columns"),
        (table(BOARD).rsplit("\n", 3)[0], "line of dashes"),
        (table(BOARD).replace(" 2 | ", " 3 | "), "row 2"),
        (table(BOARD) * 2, "one board"),
        (f"{BOARD}\nAnother\n{BOARD}", "several boards: see line 5"),
    ],
)
def test_a_damaged_file_is_refused_and_never_misread(text, cause):
    with pytest.raises(minelib.LevelError, match=cause):
        parse_board(text)


@given(st.text(alphabet='.#*012 |-\n\nx,;\t"…', max_size=30))
def test_any_text_gives_a_board_or_a_sentence(text):
    try:
        board = parse_board(text)
    except minelib.LevelError as error:
        assert str(error).endswith(".")
    else:
        assert board.counts.size <= len(text.replace("…", "..."))


@pytest.mark.parametrize(
    "text",
    [
        "*  \n   \n  *\n",
        "*\n\n  *\n",
        "   \n * \n   \n",
        " \n*\n \n*\n \n",
        "  *  \n  *  \n*****\n  *  \n  *  \n",
        "*    \n     \n*   *\n",
        " * * ",
        "*1 \n121\n 1*\n",
        "     \n 111 \n 1*1 \n 111 \n     \n",
        "*,,\n,,\n,,*\n",
        ";;\n;*;\n;;\n",
        "*\t\t\n\t\t\n\t\t*\n",
        "*,1,\n1,2,1\n,1,*\n",
        ".,,*\n.,.,.\n",
        ",.,*\n.,.,\n",
        ",,\n*,*,*\n,,\n",
    ],
)
def test_blanks_for_empty_cells_are_named(text):
    with pytest.raises(minelib.LevelError, match="Write '.' in each empty cell"):
        parse_board(text)


@given(boards(), st.sampled_from(list(FORMS)), st.integers(0, 3), st.integers(0, 3))
def test_a_margin_changes_nothing(board, form, left, right):
    lines = FORMS[form](board).split("\n")
    assert parse_board("\n".join(" " * left + line + " " * right for line in lines)) == board


@pytest.mark.parametrize(
    "row",
    [
        *("XXXX", "XXX", "xoox", "MMEM", "X X X X", "----", "____", "????", "💣💣💣💣", "MMM.."),
        *("✳\ufe0f" * 4, "\ufffd*", "..*. top row", "X,X,X,X", "#NAME?,.,.,."),
    ],
)
def test_a_first_row_in_other_symbols_is_no_title(row):
    rest = ".,.,.,.\n" if "," in row else "....\n"
    with pytest.raises(minelib.LevelError, match="Line 1 has '"):
        parse_board(f"{row}\n{rest * 2}")


@given(boards(least_height=2), st.data())
def test_no_row_vanishes(board, data):
    symbols = data.draw(st.sampled_from(["Xo", "M-", "?_", "■□", "x.", "B#"]))
    row = data.draw(st.text(symbols, min_size=board.width, max_size=board.width))
    rows = bare_map(board).split("\n")
    rows[data.draw(st.sampled_from([0, 0, 1, -1]))] = row
    assume(row.strip(".#"))
    with pytest.raises(minelib.LevelError):
        parse_board("\n".join(rows))


def test_an_ellipsis_is_three_dots():
    assert str(parse_board("…\n.*.\n…")) == "111\n1#1\n111"


@pytest.mark.parametrize("title", ["Easy", "Easy\n-----", "====", "Game 1", "Easy, 4x2", '"Easy'])
def test_a_title_may_be_as_wide_as_the_board(title):
    assert str(parse_board(f"{title}\n*...\n....")) == "#1..\n11.."


@pytest.mark.parametrize("title", ["2024", "1.2.2024", "----\nEasy\n----"])
def test_a_table_needs_no_plain_title(title):
    assert parse_board(f"{title}\n{table(BOARD)}") == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "2 2\n*.\n..\n2 3\n*..\n...\n0 0",
        "2 2\n*.\n..\n.*\n..",
        "2 2\n*.\n..\n\n.*\n..\n..",
        "*.\n..\n\n.*\n..\n..",
        "*.\n\n..\n\n\n\n.*\n\n..",
        "*.\n..\n--\n.*\n..",
        "*.\n..\n.*.\n...",
        "11\n#1\n..\n..",
        "#1\n11\n\n..\n..",
        "*.\n..\n\n#1\n11",
        "*,.\n.,.\n,\n.,*\n.,.",
        "2,3,\n*,.,.\n.,.,.\n2,3,\n*,.,.\n.,.,.",
        f"{BOARD}\n{table(BOARD)}",
        f"{table(BOARD)}\n{bare_map(BOARD)}",
    ],
)
def test_several_boards_are_called_that(text):
    with pytest.raises(minelib.LevelError, match="several boards"):
        parse_board(text)


@given(
    boards(least_height=2),
    boards(least_height=2),
    st.sampled_from(list(FORMS)),
    st.sampled_from(["\n\n", "\nBoard 2\n", "\n\nField #2:\n"]),
)
def test_two_boards_are_never_one(first, second, form, between):
    with pytest.raises(minelib.LevelError, match="several boards"):
        parse_board(FORMS[form](first) + between + FORMS[form](second))


@pytest.mark.parametrize(
    "text",
    ["4 2\n..\n*.\n\n..\n..", "11\n#1\n\n11\n..", "..\n\n*.\n..\n..", "4 2\n..\n*.\n..\n..\n0 0"],
)
def test_one_board_is_not_taken_for_several(text):
    assert str(parse_board(text)) == "11\n#1\n11\n.."


def saved_sheet(rows, separator=",", quoting=csv.QUOTE_MINIMAL, margin=0):
    """Return rows as a spreadsheet saves them: padded to a rectangle."""
    width = max(map(len, rows)) + margin
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(
        [*row, *[""] * (width - len(row))] for row in [*rows, *[[]] * margin]
    )
    return file.getvalue()


def grid(text):
    return [list(row) for row in text.split("\n")]


SHEETS = {
    "puzzle": lambda board: grid(str(board)),
    "stars": lambda board: grid(bare_map(board)),
    "sized": lambda board: [[board.height, board.width], *grid(bare_map(board))],
    "one column": lambda board: [[row] for row in str(board).split("\n")],
    "table in one column": lambda board: [[line] for line in table(board).split("\n")],
    "table split at spaces": lambda board: [line.split() for line in table(board).split("\n")],
    "table split at each space": lambda b: [line.split(" ") for line in table(b).split("\n")],
    "table split at bars": lambda board: [line.split("|") for line in table(board).split("\n")],
    "table split at both": lambda b: [re.split("[ |]+", line) for line in table(b).split("\n")],
}


@pytest.mark.parametrize("sheet", SHEETS)
@given(
    board=boards(),
    title=st.sampled_from([[], ["Board 1"], ['Easy; "new", too'], ["Seed", 31]]),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    margin=st.integers(0, 2),
)
def test_a_spreadsheet_changes_nothing(sheet, board, title, separator, quoting, margin):
    assume(len(board.mine_cells) < board.counts.size)
    text = saved_sheet([title, *SHEETS[sheet](board)], separator, quoting, margin)
    assert parse_board(text) == board


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("2,2\n*,.\n.,.", "#1\n11"),
        ("2,2\n#,#\n2,2", "22\n##\n22"),
        ("2,2\n#,#", "22\n##"),
        ("*,*\n*,*", "##\n##"),
        ("1,3,\nEasy,,\n*,.,.", "#1."),
        ("sep=;\n*;.", "#1"),
        ('"Easy,\n*,.', "#1"),
        ("*, .\n., .", "#1\n11"),
        (",,\n,*,.\n,.,.", "#1\n11"),
        pytest.param(f'"{"." * 200_000}",', "." * 200_000, id="huge cell"),
        ("6,1,1,0,0,31\n#,1,.,.,.,.", "#1...."),
    ],
)
def test_small_sheets(text, board):
    assert str(parse_board(text)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",,\n,,", "empty"),
        ("0,1,2", "Line 1 numbers the columns"),
        ("0,1,2\n*,.,.", "Line 1 numbers the columns"),
        (",0,1,2\n0,*,1,0\n1,1,1,0", "Line 1 numbers the columns"),
        (",0,1,2,3,4,5\n0,.,.,.,.,.,*", "Line 1 numbers the columns"),
        ("2,3,", "no board"),
        ('.",".",""\n".",".",""', "Line 1 has"),
        ("Easy,,\n#,1,.\n1,2,.", r"Cell \(1, 1\) on line 3"),
        ("#,1,.\n1,1\n.,.,.", "Line 2 has 2 cells"),
        ("#,1,.\n1,11,.\n.,.,.", "Line 2 has '11' in one cell"),
        ("1,1,1,top row\n1,#,1\n1,1,1", "Line 1 has 'top row' in one cell"),
        (".,.,*,top\n.,.,.,end", "Line 1 has 'top' in one cell"),
        ("*,.,.\n1 1,,\n", "Line 2"),
        ("3,3,\n*,.,.\n.,.,.", "says 3 rows"),
        (saved_sheet(SHEETS["table split at spaces"](BOARD)[:-3]), "line of dashes"),
    ],
)
def test_a_damaged_sheet_is_refused(text, cause):
    with pytest.raises(minelib.LevelError, match=cause):
        parse_board(text)


def test_puzzle_text_without_dots_may_be_padded_to_a_rectangle():
    assert str(parse_board("     \n 1#1 \n     ")) == "1#1"
