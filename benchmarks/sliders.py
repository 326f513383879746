"""Sliders and clicks in a real JupyterLab, from the input event to the loaded picture."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator

import minelib
from benchmarks.lines import goal, heading, quicker, within
from minelib import views
from minelib.exercises.catalogue import by_name
from minelib.exercises.kinds import Exercise
from scripts.browser import Lab, centre, handle, running_lab

STOPWATCH = Path(__file__).with_name("stopwatch.js")
IMPORTS = f"""import sys; sys.path.append({str(STOPWATCH.resolve().parents[1])!r})
from ipywidgets import IntSlider, Label, VBox, interactive
from minelib import Board, views
from minelib.exercises import compare
from minelib.exercises.catalogue import by_name, Exercise
"""
BARE = """slider, label = IntSlider(100, 0, 65535, description="seed"), Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
VBox([slider, label])"""
TUTORIAL = """import matplotlib.pyplot as plt
from benchmarks.tutorial import tutorial_figure
from minelib.views.explorers.board import Level, board_so_far
def show(seed=100):
    tutorial_figure(board_so_far(Level(30, 16, 99, (15, 8)), seed))
    plt.show()
interactive(show, seed=(0, 65535))"""


@contextmanager
def shown(lab: Lab, code: str) -> Iterator[Locator]:
    with lab.run(IMPORTS + code) as page:
        page.add_script_tag(path=STOPWATCH)
        box = page.locator(".jp-OutputArea .widget-vbox").first
        box.wait_for()
        page.wait_for_timeout(1000)
        centre(box)
        yield box


def step(box: Locator, label: str, steps: int = 31) -> float:
    script = "(box, [handle, steps]) => stopwatch.slider(box, handle, steps)"
    return float(box.evaluate(script, [handle(box, label).element_handle(), steps]))


def drag(box: Locator) -> tuple[float, int]:
    """Drag the seed 60 steps in 2 s. Return how long drawing goes on after, and the pictures."""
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


def game_click(lab: Lab) -> float:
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
    with shown(lab, "views.play(30, 16, 99, seed=100)") as box:
        return float(box.evaluate("(box, points) => stopwatch.clicks(box, points)", points))


def run(folder: Path) -> None:
    with running_lab(folder) as lab:
        with shown(lab, BARE) as box:
            bare = step(box, "seed", 61)
        with shown(lab, TUTORIAL) as box:
            box.evaluate("box => { box.dataset.patience = 10000 }")
            tutorial, (tutorial_lag, tutorial_pictures) = step(box, "seed", 15), drag(box)
        heading("The board explorer, 30x16 with 99 mines")
        with shown(lab, "views.board_explorer(30, 16, 99, (15, 8), 100)") as box:
            seed = step(box, "seed", 61)
            quicker("seed step / tutorial way", seed, tutorial, 25)
            within("seed step / bare round trip", seed, bare, 1.3)
            lag, pictures = drag(box)
            note = (
                f"{goal(lag < 0.1, '0.1 s')} pictures in the drag: {pictures} / {tutorial_pictures}"
            )
            within("drawing after a drag / tutorial way", lag, tutorial_lag, note=note)
            for label in ("width", "height"):
                quicker(f"{label} step / tutorial way", step(box, label, 15), tutorial, 8)
        with shown(lab, "views.board_explorer(97, 53, 300, (3, 40), 100)") as box:
            within("seed step on 97x53 / bare round trip", step(box, "seed"), bare, 3)

        heading("Each explorer's slowest slider / bare round trip")
        within("play, a click on 30x16", game_click(lab), bare, 3)
        codes = {name: f"views.{name}()" for name in views.__all__ if name.endswith("_explorer")}
        for name, exercise in by_name(Exercise).items():
            if exercise.sliders:
                codes[f"compare({name})"] = f"compare(by_name(Exercise)[{name!r}].solution)"
        for name, code in codes.items():
            with shown(lab, code) as box:
                labels = box.locator(".widget-slider .widget-label").all_inner_texts()
                if name == "fairness_explorer":
                    box.evaluate("box => { box.dataset.patience = 5000 }")
                    within(f"{name}: a new census, on release", step(box, "mines", 5), bare)
                    labels = ["boards"]
                time_taken, label = max((step(box, label, 9), label) for label in labels)
                within(f"{name}: {label}", time_taken, bare, 3)
