"""The attempts, one at a time, each with its arithmetic and its fate."""

from minelib.generator import PLACED, Attempt, attempts, landed
from minelib.level import Level
from minelib.views.cells import EMPTY, MINE_KEY, ZONE_KEY, Legend, Outline, plain_grid
from minelib.views.frame import Explorer, Scene, play_button, seed_slider, slider
from minelib.views.painter import paint
from minelib.views.palette import FOCUS

LEVEL = Level(8, 5, 9, (5, 1))
KEYS = (
    MINE_KEY,
    (EMPTY.wrong(), "dropped"),
    ZONE_KEY,
    (EMPTY._replace(edge=FOCUS), "this attempt"),
)


def attempt_explorer(seed: int = 31) -> Explorer:
    """Step or play through the attempts on an 8x5 board with 9 mines."""
    steps = slider("attempt", 1, 1, 2)
    return Explorer(
        show,
        {"attempt": steps, "seed": seed_slider(seed)},
        {"attempt": lambda v: len(every_attempt(v.seed))},
        height=296,
        extras=[play_button(steps, 1200)],
    )


def every_attempt(seed: int) -> list[Attempt]:
    return list(attempts(LEVEL, seed))


def show(attempt: int, seed: int) -> Scene:
    every = every_attempt(seed)
    so_far = every[:attempt]
    x_value, y_value, (x, y), fate = so_far[-1]
    mines = landed(so_far)
    grid = plain_grid(LEVEL.width, LEVEL.height, mines)
    grid.cross(cell for _, _, cell, _ in so_far if cell in LEVEL.safe_zone)
    if fate != PLACED:
        grid.cross([(x, y)])
    grid.outlines += [Outline(LEVEL.safe_zone), Outline([(x, y)], FOCUS)]
    news = "A mine is placed." if fate == PLACED else f"Dropped: it is {fate}."
    if attempt == len(every):
        news += " Done." if len(mines) == LEVEL.mines else " From here on this seed only repeats."
    return Scene(
        paint(grid, legend=Legend(KEYS)),
        f"Attempt {attempt} uses R({2 * attempt - 1}) = {x_value} and R({2 * attempt}) = "
        f"{y_value}.\n"
        f"x = {x_value} % {LEVEL.width} = {x} and y = {y_value} % {LEVEL.height} = {y}. {news}\n"
        f"Mines placed: {len(mines)} of {LEVEL.mines}. Values used: {2 * attempt}.",
    )
