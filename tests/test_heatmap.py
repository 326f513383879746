import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread

from minelib import views
from minelib.errors import PlainError
from tests.helpers import define, table_rows


def table(width, height=2):
    return [[x * (y + 1) for x in range(width)] for y in range(height)]


def test_it_is_an_imshow_that_follows_its_sliders():
    shown = views.heatmap(table, width=(1, 12), height=(1, 9), title="Times", cmap="magma", vmax=50)
    shown.controls["width"].value = 3
    [image] = shown.axes.images
    assert image.get_array().tolist() == [[0, 1, 2], [0, 2, 4]] and image.colorbar
    assert (image.get_cmap().name, image.get_clim(), shown.axes.get_title()) == (
        "magma",
        (0, 50),
        "Times",
    )
    assert table_rows(shown.stage.tables) == [["0", "1", "2"], ["0", "2", "4"]]
    assert shown.scene.caption == "table(width=3, height=2): its numbers run from 0 to 4."
    assert all(control.continuous_update for control in shown.controls.values())


def test_the_scale_can_jump_clear_of_where_it_was():
    shown = views.heatmap(lambda n=1: [[10 * n, 10 * n + 5]], n=(-9, 9))
    for n in (1, 9, -9):
        shown.controls["n"].value = n
        assert shown.axes.images[0].get_clim() == (10 * n, 10 * n + 5)


def test_a_change_to_its_axes_shows_and_outlives_a_step():
    shown = views.heatmap(table, width=(1, 12))
    shown.axes.set(title="Mine & yours", xlabel="across")
    shown.axes.plot([0, 1], [0, 1], color="#123456")
    for width in (6, 2, 6):
        shown.controls["width"].value = width
        shown.refresh()
        assert all(part in shown.stage.parts for part in ("Mine &amp; yours", "across", "#123456"))


def test_the_numbers_are_written_where_they_fit_on_the_page_and_in_a_saved_file():
    def inked(rows):
        shown, file = views.heatmap(lambda: rows, vmin=7, vmax=9), io.BytesIO()
        shown.axes.figure.savefig(file, dpi=72)
        pixels = imread(io.BytesIO(file.getvalue()))[::-1]
        (left, bottom), (right, top) = shown.axes.bbox.get_points().astype(int)
        return ">77" in shown.stage.parts, pixels[
            bottom + 3 : top - 3, left + 3 : right - 3, :3
        ].min() < 0.5

    assert inked(np.full((16, 30), 7)) == (True, True)
    assert inked(np.full((100, 200), 7)) == (False, False)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("...", "You have not written f yet"),
        ("return [[helper()]]", "You have not written helper yet"),
        ("return 1 / 0", "raised ZeroDivisionError: division by zero.\nreturn 1 / 0"),
        ("while True: pass", "was stopped"),
        ("return input()", "waited for someone to type"),
        (
            "print('hello')",
            "gave None, and not rows of numbers like [[1, 2], [3, 4]].\nIt printed: hello",
        ),
        ("return [[1, 2], [3]]", "row 0 has 2 numbers, and row 1 has 1"),
        ("return [[1, '2']]", "gave '2' at (1, 0), which is not a number"),
        ("return [[1], [None]]", "gave None at (0, 1)"),
        ("return [[[1]]]", "gave [1] at (0, 0)"),
        ("return ['12', '34']", "not rows of numbers"),
        ("return [1, 2]", "not rows of numbers"),
        ("return []", "no numbers at all"),
        ("return [[10**999]]", "too large"),
        ("return [[0] * 1001]", "the limit is 500"),
        ("while True: yield [1, 2]", "the limit is 500"),
    ],
)
def test_what_is_not_rows_of_numbers_gets_a_sentence(body, told):
    namespace = define(f"def helper(): ...\ndef f(n):\n {body}")
    shown = views.heatmap(namespace["f"], n=(0, 4))
    assert told in shown.stage.caption and not shown.stage.parts and ".py" not in repr(shown)
    define("def f(n): return [[n]]", namespace=namespace)
    shown.controls["n"].value = 3
    assert table_rows(shown.stage.tables) == [["3"]]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"cmap": "rainbows"}, "no colour map"),
        ({"vmin": 3, "vmax": 3}, "vmin below vmax"),
        ({"vmax": "9"}, "must be numbers"),
        ({"width": (5, 1)}, "Give width a range"),
        ({"width": None}, "Give width a range"),
    ],
)
def test_a_bad_option_is_refused(options, told):
    with pytest.raises(PlainError, match=told):
        views.heatmap(table, **options)


def test_a_title_stays_text():
    shown = views.heatmap(lambda: [[1]], title="<img src=x> $\\oops$")
    assert "<img" not in shown.stage.parts + shown.stage.tables and "oops$" in shown.stage.parts


@pytest.fixture(scope="module")
def given_rows():
    box = [[[0]]]
    return box, views.heatmap(lambda: box[0])


@given(
    st.lists(
        st.lists(
            st.floats() | st.integers(-(10**20), 10**20) | st.booleans(), min_size=2, max_size=2
        ),
        min_size=1,
        max_size=3,
    )
)
def test_any_numbers_are_drawn_and_their_table_is_true(given_rows, rows):
    box, shown = given_rows
    box[0] = rows
    shown.refresh()
    assert shown.error is None, shown.stage.caption
    read = [
        [float(word.replace("no number", "nan")) for word in row]
        for row in table_rows(shown.stage.tables)
    ]
    np.testing.assert_allclose(read, np.array(rows, dtype=float), rtol=1e-5)
