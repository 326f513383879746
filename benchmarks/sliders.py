"""Sliders and clicks in a real JupyterLab, from the input event to the painted frame."""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

import minelib
from benchmarks.lines import goal, heading, quicker, within
from minelib.classroom.lessons import fresh_copy
from minelib.exercises.course import COURSE
from scripts.browser import Lab, cell_point, centre, handle, running_lab
from scripts.explorers import explorer_cells

STOPWATCH = Path(__file__).with_name("stopwatch.js")
IMPORTS = f"""import sys; sys.path.append({str(STOPWATCH.resolve().parents[1])!r})
from ipywidgets import IntSlider, Label, VBox, interactive
from minelib import Board, views
"""
HEATMAP = """import minelib
def counts(seed=100): return minelib.generate_fair(30, 16, 99, seed=seed).counts.tolist()
views.heatmap(counts, seed=(0, 65535))"""
# No rounding holds this one's colour bar still, so that is drawn again at every step.
RESCALED = """import numpy
def noise(size=10): return numpy.random.default_rng(size).random((16, 30)) * 1.3**size
views.heatmap(noise, size=(0, 200))"""
BARE = """slider, label = IntSlider(100, 0, 65535, description="seed"), Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
VBox([slider, label])"""
STEPS = """from minelib.exercises import steps
from minelib.exercises.lesson03 import place_mines
steps(place_mines, 30, 16, 99, 15, 8, 100)"""
WATCH = """import minelib, numpy
def safest(rows, mines):
    chances = minelib.mine_chances(rows, mines) + (numpy.array([list(row) for row in rows]) != "?")
    y, x = divmod(int(chances.argmin()), len(rows[0]))
    return [("open", (x, y), "it is the safest")]
views.watch(safest, {}, seed=2)"""
BOARD = "views.board_explorer(30, 16, 99, (15, 8), 100)"
# These are timed in the site too.
OTHERS = {
    "steps, on place_mines": STEPS,
    "views.heatmap at 97x53": HEATMAP.replace("30, 16, 99", "97, 53, 990"),
    "board_explorer at 97x53": "views.board_explorer(97, 53, 300)",
}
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
    with lab.run(IMPORTS, *cells, device_scale_factor=2) as page:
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
        "[stopwatch.frames.at(-1) - stopwatch.released, stopwatch.frames.length]"
    )
    return max(lag / 1000, 0), pictures


def game(lab: Lab, chances: bool = False) -> None:
    board = minelib.generate(30, 16, 99, (15, 8), 100)
    cells = [(15, 8), *((x, y) for y in range(16) for x in range(30) if board.counts[y, x] > 0)]
    with shown(lab, BARE, "views.play(30, 16, 99, seed=100)") as (bare, box):
        if chances:
            box.get_by_role("button", name="Chances").click()

        def clicks() -> float:
            centre(box)
            points = [cell_point(box, cells.pop(0)) for _ in range(21)]
            return float(box.evaluate("(box, points) => stopwatch.clicks(box, points)", points))

        times = in_turns(clicks, partial(step, bare, "seed", 21), rounds=12)
        assert ("chance of a mine" in box.locator("svg").inner_html()) == chances
    name = "the same with the chances on" if chances else "a click in the game"
    within(f"{name} / bare slider", times[0], times[1], 2 if chances else 1.25)


def board(lab: Lab) -> None:
    """Each shares its notebook with the bare slider alone, as a fuller page slows every frame."""
    times = {}
    for name, cell, label, at_most in (
        ("board, seed", BOARD, "seed", 1.25),
        ("views.heatmap", HEATMAP, "seed", 2.25),
        ("the same, a new scale each step", RESCALED, "size", 2.25),
    ):
        with shown(lab, BARE, cell) as (bare_box, box):
            turns = partial(step, bare_box, "seed", 21), partial(step, box, label, 21)
            bare, times[name] = in_turns(*turns, rounds=9)
        within(f"{name} / bare slider", times[name], bare, at_most)
    with shown(lab, TUTORIAL, BOARD) as (tutorial_box, box):
        tutorial = step(tutorial_box, "seed", 15)
        (lag, pictures), (tutorial_lag, tutorial_pictures) = drag(box), drag(tutorial_box)
    for name in list(times)[:2]:
        quicker(f"{name} / tutorial way", times[name], tutorial)
    note = f"{goal(lag < 0.1, '0.1 s')} pictures in the drag: {pictures} / {tutorial_pictures}"
    within("drawing after a drag / tutorial way", lag, tutorial_lag, note=note)


def slowest_slider(name: str, bare_box: Locator, box: Locator, at_most: float = 3) -> None:
    labels = box.locator(".widget-slider .widget-label").all_inner_texts()
    if name == "fairness_explorer":
        within(f"{name}: a new census, on release", step(box, "mines"), step(bare_box, "seed"))
        labels = ["boards"]
    bare, *times = in_turns(
        partial(step, bare_box, "seed", 15), *(partial(step, box, label, 5) for label in labels)
    )
    slowest, label = max(zip(times, labels, strict=True))
    within(f"{name}: {label}", slowest, bare, at_most)


def explorer(lab: Lab, name: str, code: str, at_most: float = 3) -> None:
    with shown(lab, BARE, code) as (bare_box, box):
        slowest_slider(name, bare_box, box, at_most)


def heatmap_cells() -> Iterator[tuple[str, str]]:
    """Yield each views.heatmap of the solved lessons, after the cells that it needs."""
    for path in COURSE.notebooks:
        notebook = nbformat.reads(fresh_copy(COURSE, path, solved=True).decode(), as_version=4)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        quiet = [
            re.sub(r"(?m)^views\.position\(.*", "", cell)
            for cell in cells
            if not re.search(
                r"views\.(?!position)|^(check|catch|compare|drill|hunt|predict)|steps\(", cell
            )
        ]
        for cell in cells:
            if found := re.search(r"views\.heatmap\((\w+)", cell):
                yield f"lesson {path.name[:2]}, {found[1]}", "\n".join([*quiet, cell])


def run(folder: Path) -> None:
    with running_lab(folder) as lab:
        heading("On 30x16 with 99 mines, at pixel ratio 2")
        board(lab)
        game(lab)
        game(lab, chances=True)
        heading("Each explorer's slowest slider / bare slider")
        for name, code in [*explorer_cells().items(), *heatmap_cells(), *OTHERS.items()]:
            explorer(lab, name, code)
        explorer(lab, "views.watch at 9x9", WATCH.format("9, 9, 10"))
        explorer(lab, "views.watch at 30x27", WATCH.format("30, 27, 100"))
        explorer(lab, "board_explorer at 200x100", "views.board_explorer(200, 100, 300)", 0)
