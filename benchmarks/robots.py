"""Mine chances beside ms-toollib, which is written in Rust, and lesson 08's robot."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ms_toollib
import nbformat
import numpy as np

from benchmarks.lines import goal, heading, line, quicker, seconds, within
from minelib import LevelError, mine_chances, views
from minelib.board import cells_where
from minelib.chances import MOST_STEPS, read_position
from minelib.checking.source import definitions
from minelib.classroom.lessons import fresh_copy
from minelib.exercises.course import COURSE
from minelib.game import PLAYING
from minelib.views.referee import first_click


def safest_play(games: int, width: int, height: int, mines: int) -> Iterator[list[str]]:
    """Yield the position before each click of a player who always opens the safest cell."""
    for seed in range(games):
        game = first_click(width, height, mines, seed)
        while game.status == PLAYING:
            yield (rows := game.position())
            chances = np.where(read_position(rows)[0], mine_chances(rows, mines), np.inf)
            game.open(*cells_where(chances == chances.min())[0])


def rivals(rows: list[str], mines: int) -> tuple[partial[Any], partial[Any], float]:
    """Return our call and ms-toollib's, and how far apart their answers are. They must agree."""
    closed, shown = read_position(rows)
    board = np.where(closed, 10, shown).tolist()  # Its own form, made outside its time.
    ours = partial(mine_chances, rows, mines)
    its = partial(ms_toollib.cal_probability_onboard, board, mines)
    gap = np.abs(np.where(closed, its()[0], 0) - ours()).max()
    assert gap < 1e-9, "\n".join(rows)
    return ours, its, gap


def chances() -> None:
    jobs, times, furthest = [], [], 0.0
    for rows in safest_play(100, 30, 16, 99):
        with patch("minelib.chances.MOST_STEPS", MOST_STEPS // 10):  # Real games stay far below.
            ours, its, gap = rivals(rows, 99)
        furthest = max(furthest, gap)
        jobs.append((ours, its))
        times.append((seconds(ours, 1), seconds(its, 1)))
    medians = np.median(times, axis=0)
    # Time the slowest again, by turns. Else it would be a hiccup, or ms-toollib's slow first call.
    suspects = np.unique(np.argsort(times, axis=0)[-150:])
    again = [[[seconds(job, 1) for job in jobs[at]] for at in suspects] for _ in range(15)]
    worst, its_worst = np.median(again, axis=0).max(axis=0)
    heading("mine_chances / ms-toollib, on 100 expert games")
    note = f"{len(times):,} positions, equal to within {furthest:.0e}"
    within("the median position", medians[0], medians[1], 1.5, note)
    quicker("the slowest position of each", worst, its_worst)
    within("refusing a tangle / our slowest position", seconds(refuse_a_tangle), worst)


def large_board() -> None:
    """It has ten times the cells and the mines of an expert's."""
    times = []
    for rows in list(islice(safest_play(100, 95, 51, 990), 1500))[::30]:
        ours, its, _ = rivals(rows, 990)
        times.append((seconds(ours, 3), seconds(its, 3)))
    middle, its_middle = np.median(times, axis=0)
    within("the median position on 95x51", middle, its_middle, 1.5)


def refuse_a_tangle() -> None:
    try:
        mine_chances(["?" * 41, "?3" * 20 + "?"] * 20 + ["?" * 41], 500)
    except LevelError as error:
        assert "too tangled" in str(error)
    else:
        raise AssertionError("The tangle was counted.")


def robot() -> None:
    """The robot is the solved lesson's, with the helpers as they are written there."""
    notebook = nbformat.reads(fresh_copy(COURSE, COURSE.notebooks[8], solved=True).decode(), 4)
    names: dict[str, Any] = {"__name__": "lesson"}
    exec("import random, minelib\nfrom minelib.exercises.lesson04 import neighbours", names)
    for cell in notebook.cells:
        for _, source in definitions(cell.source) if cell.cell_type == "code" else ():
            exec(source or "", names)

    def contest(name: str, games: int = 200) -> None:
        result = views.contest(names[name], games=games)
        assert f" of {games} " in str(result).replace(",", "") and not result.advice, str(result)

    heading("200 beginner games / the goal")
    for name in ("random_robot", "counting_robot"):
        time = seconds(partial(contest, name))
        line(name, time, 2, goal(time < 2, "2 s") * (name == "random_robot"), "")
    many, few = (seconds(partial(contest, "random_robot", games), 1) for games in (2000, 200))
    within("2,000 games / 200", many, few)


def run(_: Path) -> None:
    chances()
    large_board()
    robot()
