"""The functions and the commands."""

import io
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import psutil
from scipy import ndimage

import minelib
from benchmarks import plain
from benchmarks.lines import goal, heading, quicker, seconds, within
from benchmarks.tutorial import tutorial_figure
from minelib import formats, views
from minelib.board import Counts, Mask

ROOT = Path(__file__).resolve().parents[1]


def process(folder: Path, *words: str, weigh: bool = False, status: int = 0) -> tuple[float, float]:
    """Run Python, which must exit with `status`. Return its seconds, and if asked its peak MB."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with (folder / "output").open("wb") as output, (folder / "errors").open("wb") as errors:
        start, peak = time.perf_counter(), 0
        child = subprocess.Popen(
            [sys.executable, *words], cwd=folder, env=environment, stdout=output, stderr=errors
        )
        while weigh and child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, psutil.Process(child.pid).memory_info().rss)
            time.sleep(0.001)
        child.wait()
    elapsed = time.perf_counter() - start
    if child.returncode != status:
        said = (folder / "errors").read_text(encoding="utf-8", errors="replace")
        raise RuntimeError(
            f"python {' '.join(words)} exited with {child.returncode}, not {status}.\n{said}"
        )
    return elapsed, peak / 1e6


def command(folder: Path, words: str, runs: int = 7, status: int = 0) -> float:
    return seconds(lambda: process(folder, "-m", "minelib", *words.split(), status=status), runs)


def memory(folder: Path, limit: int, *words: str) -> str:
    peak = process(folder, *words, weigh=True)[1]
    return f"{peak:.0f} MB {goal(peak < limit, f'{limit} MB')}"


def generating(width: int, height: int, mines: int, at_least: float) -> None:
    lines = [(width, height, mines, width // 2, height // 2, seed) for seed in range(200, 300)]
    lines = [line for line in lines if len(plain.place(*line)) == mines]
    ours = seconds(lambda: [str(minelib.generate(*line[:3], line[3:5], line[5])) for line in lines])
    theirs = seconds(lambda: [plain.text(width, height, plain.place(*line)) for line in lines])
    quicker(
        f"str(generate) {width}x{height} / plain Python",
        ours / len(lines),
        theirs / len(lines),
        at_least,
    )


def nine_slices(is_mine: Mask) -> Counts:
    """Count in plain NumPy: add up the board, shifted each of the nine ways."""
    height, width = is_mine.shape
    padded = np.pad(is_mine.view(np.int8), 1)
    counts = np.zeros((height, width), dtype=np.int8)
    for y in range(3):
        for x in range(3):
            counts += padded[y : y + height, x : x + width]
    return counts


def drawing(width: int, height: int) -> None:
    board = minelib.generate_fair(width, height, width * height // 5, seed=1)
    theirs = seconds(lambda: tutorial_figure(board).savefig(io.BytesIO(), format="png"), 3)
    plt.close("all")
    quicker(
        f"draw {width}x{height} to PNG / tutorial way",
        seconds(lambda: views.draw(board).savefig(io.BytesIO(), format="png", dpi=72)),
        theirs,
    )


def run(folder: Path) -> None:
    heading("Functions")
    generating(9, 9, 10, 1.5)
    generating(30, 16, 99, 1.5)
    generating(97, 53, 150, 2)
    for width, height in ((30, 16), (311, 157)):
        mines = width * height // 5
        ours = seconds(partial(minelib.generate_fair, width, height, mines), 51)
        quicker(
            f"generate_fair {width}x{height} / plain Python",
            ours,
            seconds(partial(plain.classic_counts, height, width, mines), 11),
        )
    board = minelib.generate_fair(311, 157, 9000, seed=1)
    rows, text = board.counts.tolist(), str(board)
    quicker(
        "table 311x157 / plain Python",
        seconds(lambda: formats.table(board)),
        seconds(lambda: plain.table(rows)),
    )
    quicker(
        "read and verify 311x157 / plain Python",
        seconds(lambda: formats.parse_board(text)),
        seconds(lambda: plain.verify(text)),
    )
    is_mine = minelib.generate_fair(4000, 4000, 3_200_000, seed=1).counts == -1
    cells, square = is_mine.view(np.int8), np.ones((3, 3), dtype=np.int8)
    theirs = seconds(lambda: ndimage.convolve(cells, square, mode="constant"))
    ours = seconds(lambda: minelib.Board(is_mine))
    quicker("counting 4000x4000 / scipy.ndimage", ours, theirs, 5)
    quicker("counting 4000x4000 / plain NumPy", ours, seconds(lambda: nine_slices(is_mine)), 5)
    drawing(30, 16)
    drawing(97, 53)
    for level, at_least in (((30, 16, 99, 15, 8), 40), ((97, 53, 150, 3, 40), 2)):
        first_call = f"import minelib; minelib.take_census(*{level[:3]}, {level[3:]})"

        def census() -> None:
            minelib.census.attempts_before_repeat.cache_clear()
            minelib.take_census(*level[:3], level[3:], progress=False)  # noqa: B023

        note = memory(folder, 300, "-c", first_call)
        quicker(
            f"take_census {level[0]}x{level[1]} / plain Python",
            seconds(census, 3),
            seconds(partial(plain.census, *level), 1),
            at_least,
            note,
        )

    heading("Commands")
    good = command(folder, "generate 30 16 99 15 8 100")
    within(
        "generate / python importing NumPy",
        good,
        seconds(lambda: process(folder, "-c", "import numpy"), 7),
    )
    trapped = command(folder, "generate 30 16 99 15 8 1", status=1)
    within("generate, trapped seed / good seed", trapped, good, 1.2)
    large = ["4000", "4000", "3200000"]
    theirs = process(folder, "-m", "benchmarks.plain", *large)[0]
    note = memory(folder, 600, "-m", "minelib", "classic", *large)
    classic = command(folder, f"classic {' '.join(large)}", 3)
    quicker("classic 4000 4000 3200000 / plain Python", classic, theirs, 15, note)
    within(
        "show of that file / classic",
        command(folder, f"show boards/board{'x'.join(large)}.txt", 3),
        classic,
    )
    within(
        "worksheets, 200 sheets / 20 sheets",
        command(folder, "worksheets --count 200", 1),
        command(folder, "worksheets --count 20", 1),
        10,
    )
    within("lab --copy-only / generate", command(folder, "lab --copy-only", 1), good)
    within("doctor / generate", command(folder, "doctor", 3), good)
