"""Sliders and clicks in a real JupyterLab, from the input event to the loaded picture."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Locator

import minelib
from benchmarks.lines import goal, heading, quicker, within
from minelib import views
from scripts.browser import Lab, centre, handle, running_lab
from scripts.explorers import explorer_cells

STOPWATCH = Path(__file__).with_name("stopwatch.js")
IMPORTS = f"""import sys; sys.path.append({str(STOPWATCH.resolve().parents[1])!r})
from ipywidgets import IntSlider, Label, VBox, interactive
from minelib import Board, views
from minelib.exercises import compare
from minelib.exercises.course import COURSE
"""
BARE = """slider, label = IntSlider(100, 0, 65535, description="seed"), Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
VBox([slider, label])"""
TUTORIAL = """import matplotlib.pyplot as plt
from benchmarks.tutorial import tutorial_figure
from minelib.views.cells import Level, board_so_far
def show(seed=100):
    tutorial_figure(board_so_far(Level(30, 16, 99, (15, 8)), seed))
    plt.show()
interactive(show, seed=(0, 65535))"""


@contextmanager
def shown(lab: Lab, *cells: str) -> Iterator[list[Locator]]:
    """Run cells that each show one box of widgets, and return the boxes."""
    with lab.run(IMPORTS, *cells) as page:
        page.add_script_tag(path=STOPWATCH)
        boxes = page.locator(".jp-OutputArea .widget-vbox")
        boxes.nth(len(cells) - 1).wait_for()
        page.wait_for_timeout(2000)  # JupyterLab goes on loading for a while.
        yield boxes.all()


def in_turns(*timers: Callable[[], float], rounds: int = 3) -> list[float]:
    """Return each timer's median. Taking turns lets a slow spell of the machine hit them all."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*results, strict=True)]


def step(box: Locator, label: str, steps: int = 7) -> float:
    centre(box)
    script = "(box, [handle, steps]) => stopwatch.slider(box, handle, steps)"
    return float(box.evaluate(script, [handle(box, label).element_handle(), steps]))


def drag(box: Locator) -> tuple[float, int]:
    """Drag the seed 60 steps in 2 s. Return how long drawing goes on after, and the pictures."""
    centre(box)
    page, grip = box.page, handle(box, "seed")
    box.evaluate("box => stopwatch.watchDrag(box)")
    place = grip.bounding_box()
    assert place
    grip.hover()
    page.mouse.down()
    start = time.monotonic()
    for move in range(60):
        time.sleep(max(start + move / 30 - time.monotonic(), 0))
        page.mouse.move(place["x"] + 10 + 1.5 * move, place["y"] + 5)
    page.mouse.up()
    page.wait_for_timeout(2500)
    lag, pictures = page.evaluate(
        "[stopwatch.loads.at(-1) - stopwatch.released, stopwatch.loads.length]"
    )
    return max(lag / 1000, 0), pictures


def game(lab: Lab) -> None:
    painting, board = views.play(30, 16, 99).painting, minelib.generate(30, 16, 99, (15, 8), 100)
    cells = [(15, 8), *((x, y) for y in (2, 13) for x in range(30) if board.counts[y, x] > 0)]
    (left, top), size, (height, width) = (
        painting.origin,
        painting.cell_size,
        painting.canvas.pixels.shape,
    )
    points = [
        [(left + (x + 0.5) * size) / width, (top + (y + 0.5) * size) / height] for x, y in cells
    ]
    with shown(lab, BARE, "views.play(30, 16, 99, seed=100)") as (bare, box):

        def clicks() -> float:
            centre(box)
            some = [points.pop(0) for _ in range(9)]
            return float(box.evaluate("(box, points) => stopwatch.clicks(box, points)", some))

        times = in_turns(clicks, partial(step, bare, "seed"))
    within("play: a click on 30x16", times[0], times[1], 3)


def board(lab: Lab) -> None:
    heading("The board explorer, 30x16 with 99 mines")
    cells = (BARE, TUTORIAL, "views.board_explorer(30, 16, 99, (15, 8), 100)")
    with shown(lab, *cells) as (bare_box, tutorial_box, box):
        tutorial_box.evaluate("box => { box.dataset.patience = 10000 }")
        tutorial, bare, seed = in_turns(
            partial(step, tutorial_box, "seed", 3),
            partial(step, bare_box, "seed", 21),
            partial(step, box, "seed", 21),
            rounds=7,
        )
        quicker("seed step / tutorial way", seed, tutorial, 25)
        within("seed step / bare round trip", seed, bare, 1.3)
        (lag, pictures), (tutorial_lag, tutorial_pictures) = drag(box), drag(tutorial_box)
        note = f"{goal(lag < 0.1, '0.1 s')} pictures in the drag: {pictures} / {tutorial_pictures}"
        within("drawing after a drag / tutorial way", lag, tutorial_lag, note=note)
        for label in ("width", "height"):
            quicker(f"{label} step / tutorial way", step(box, label, 15), tutorial, 8)


def explorer(lab: Lab, name: str, code: str) -> None:
    with shown(lab, BARE, code) as (bare_box, box):
        labels = box.locator(".widget-slider .widget-label").all_inner_texts()
        if name == "fairness_explorer":
            box.evaluate("box => { box.dataset.patience = 5000 }")
            within(f"{name}: a new census, on release", step(box, "mines"), step(bare_box, "seed"))
            labels = ["boards"]
        bare, *times = in_turns(
            partial(step, bare_box, "seed"), *(partial(step, box, label, 5) for label in labels)
        )
    slowest, label = max(zip(times, labels, strict=True))
    within(f"{name}: {label}", slowest, bare, 5)


def run(folder: Path) -> None:
    codes = explorer_cells()
    codes["board_explorer at 97x53"] = "views.board_explorer(97, 53, 300, (3, 40), 100)"
    with running_lab(folder) as lab:
        board(lab)
        heading("Each explorer's slowest slider / bare round trip")
        game(lab)
        for name, code in codes.items():
            explorer(lab, name, code)
