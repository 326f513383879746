"""The browser edition, from a plain file server on loopback."""

import json
import statistics
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from benchmarks.lines import goal, heading, within
from benchmarks.sliders import (
    BARE,
    BOARD,
    HEATMAP,
    IMPORTS,
    OTHERS,
    STOPWATCH,
    in_turns,
    slowest_slider,
    step,
)
from scripts.browser import KERNEL, PATIENCE, command, handle
from scripts.site import LAPTOP, build, open_cells, profile, serving, visit

CHECKS = """import json, time
from types import FunctionType
from minelib.exercises import COURSE, check
times = {}
for name, exercise in COURSE.exercises.items():
    answer = FunctionType(exercise.solution.__code__.replace(), exercise.solution.__globals__)
    start = time.perf_counter()
    check(answer, quiet=True).require()
    times[name] = time.perf_counter() - start
print(json.dumps(times))"""


def explorer(page: Page, name: str, code: str) -> None:
    open_cells(page, IMPORTS, BARE, code)
    command(page, "notebook:run-all-cells")
    boxes = page.locator(".widget-vbox:visible")
    boxes.nth(1).wait_for()
    page.wait_for_timeout(2000)
    bare_box, box = boxes.all()
    slowest_slider(name, bare_box, box)


def first_visit(browser: BrowserContext, address: str) -> float:
    """Follow the link, run all as soon as the lesson is open, and see the board follow a key."""
    page, start = browser.new_page(), time.perf_counter()
    page.goto(address)
    page.wait_for_function(KERNEL, polling=50)
    command(page, "notebook:run-all-cells")
    board = page.locator(".minelib-explorer").nth(1)
    handle(board, "seed").press("ArrowRight")
    expect(board.locator(".minelib-caption")).to_contain_text("15 8 101")
    return time.perf_counter() - start


def run(folder: Path) -> None:
    heading("The site")
    start = time.perf_counter()
    build(folder / "site")
    print(f"building it: {time.perf_counter() - start:.0f} s")
    with serving(folder) as server, sync_playwright() as playwright:
        address, times = f"http://{LAPTOP}:{server.server_port}/site/", []
        for attempt in range(5):
            with profile(playwright, folder / str(attempt)) as browser:
                server.sent = 0
                times.append(first_visit(browser, address))
                time.sleep(12 if attempt == 4 else 0)  # for what is fetched afterwards
        seconds, size = statistics.median(times), server.sent / 1e6
        print(f"first visit, to a moving slider: {seconds:.1f} s {goal(seconds < 10, '10 s')}")
        print(f"first visit, fetched: {size:.1f} MB {goal(size < 45, '45 MB')}")
        with profile(playwright, folder / "sharp", device_scale_factor=2) as browser:
            page = visit(browser, address)
            open_cells(page, IMPORTS, BARE, BOARD, CHECKS)
            command(page, "notebook:run-all-cells")
            page.add_script_tag(path=STOPWATCH)
            printed = page.locator(".jp-OutputArea pre:visible", has_text="cell_at")
            checks = json.loads(printed.inner_text(timeout=PATIENCE))
            page.wait_for_timeout(12_000)
            boxes = page.locator(".widget-vbox:visible").all()
            bare, board = in_turns(*(partial(step, box, "seed", 21) for box in boxes), rounds=9)
            within("board, seed / bare slider", board, bare, 1.25)
            for name, code in {"views.heatmap": HEATMAP, **OTHERS}.items():
                explorer(page, name, code)
        name = max(checks, key=checks.get)
        print(f"the slowest check, {name}: {checks[name]:.2f} s {goal(checks[name] < 1, '1 s')}")
