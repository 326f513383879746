"""Minesweeper to play: the game's rules behind the one painter."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from minelib.board import Cell, LevelError
from minelib.checking.answers import as_text
from minelib.checking.guard import Aborted, Guard, Raised
from minelib.checking.kinds import Function
from minelib.checking.source import latest
from minelib.checking.wording import not_written
from minelib.formats import read_numbers
from minelib.game import LOST, PLAYING, WON, Game
from minelib.views.cells import COUNT_KEY, CROSSED, MINE_LOOK, Grid, Outline
from minelib.views.frame import Explorer, Scene
from minelib.views.painter import paint
from minelib.views.palette import FOCUS
from minelib.views.positions import (
    CHANCE_KEY,
    CLOSED_LOOK,
    FLAG_KEY,
    FLAG_LOOK,
    LOOKS,
    POSITION_KEY,
    position_grid,
    whose_fault,
)
from minelib.views.referee import name_of, what_went_wrong
from minelib.views.stage import Stage, source
from minelib.views.svg import Picture

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
WIDEST, HIGHEST = 50, 28
MOVES = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
SNUG = {"width": "max-content"}  # A button is as wide as its words.
HELP = "Click or tap to open a cell. Right-click, or press and hold, to flag it."


class ClickableBoard(Stage):
    _esm = source("stage.js", "game.js") + "export default { render: showGame };"


class GameView(Explorer):
    """The game in an explorer's frame. `game` holds its state."""

    def __init__(self, game: Game) -> None:
        self.game, self.cursor, self.problem = game, (game.width // 2, game.height // 2), ""
        level = (game.width, game.height, game.mines)
        levels = LEVELS if level in LEVELS.values() else {**LEVELS, "yours": level}
        options = [(f"{name}: {w}x{h}, {n} mines", (w, h, n)) for name, (w, h, n) in levels.items()]
        fit = {"layout": {"width": "auto"}, "style": {"description_width": "40px"}}
        self.level = widgets.Dropdown(options=options, value=level, description="level", **fit)
        self.seed = widgets.Text(
            "" if game.seed is None else str(game.seed),
            description="seed",
            placeholder="any; or type one, then Enter",
            continuous_update=False,
            **fit,
        )
        self.flagging = widgets.ToggleButton(description="Flag mode", icon="flag", layout=SNUG)
        self.new_game = widgets.Button(description="New game", layout=SNUG)
        self.chances = chances_switch()
        buttons = widgets.HBox([self.new_game, self.flagging, self.chances])
        super().__init__(
            self._scene, {}, extras=[self.level, self.seed, buttons], stage=ClickableBoard()
        )
        self.chances.observe(lambda _: self.refresh(), "value")
        self.stage.on_msg(lambda _widget, event, _buffers: self.handle(event))
        self.new_game.on_click(lambda _: self._start())
        self.level.observe(lambda _: self._start(), "value")
        self.seed.observe(lambda _: self._start(), "value")

    def _start(self) -> None:
        width, height, mines = self.level.value
        typed = self.seed.value.strip()
        try:
            seed = read_numbers([typed], ("the seed",))[0] if typed else None
            self.game = Game(width, height, mines, seed, solve=self.game.solve)
            self.cursor, self.problem = (width // 2, height // 2), ""
            self.flagging.value = False
        except LevelError as error:
            self.problem = f"{error} Mend or empty the seed box, to start a new game."
            self.level.value = (self.game.width, self.game.height, self.game.mines)
        self.refresh()

    def handle(self, event: dict[str, Any]) -> None:
        """Act on a key, or on a click on a cell."""
        key = event.get("key")
        if key in MOVES:
            self._move_to((self.cursor[0] + MOVES[key][0], self.cursor[1] + MOVES[key][1]))
        elif key or self._move_to(tuple(event["cell"])):
            flag = key in ("f", "F") or event.get("flag") or self.flagging.value
            try:
                (self.game.flag if flag else self.game.open)(*self.cursor)
                self.problem = ""
            except LevelError as error:
                self.problem = str(error)
        self.refresh()

    def _move_to(self, cell: Cell) -> bool:
        on_board = 0 <= cell[0] < self.game.width and 0 <= cell[1] < self.game.height
        if on_board:
            self.cursor = cell
        return on_board

    def _scene(self) -> Scene:
        game = self.game
        x, y = self.cursor
        grid, problem = game_grid(game, self.cursor, self.chances.value)
        look = grid.marks.get(self.cursor) or grid.looks[grid.values[y, x]]
        seen = "a mine" if look == MINE_LOOK else look.name or look.symbol
        if game.board:
            maker = ", made by solve" * bool(game.solve)
            about = f"Seed {game.seed}, first click {game.board.first_click}{maker}."
        else:
            about = "The mines are placed at your first click."
        endings = {WON: "You won: every safe cell is open."}
        if game.status == LOST and self.chances.value:
            endings[LOST] = f"You lost. {whose_fault(game)}"
        elif game.status == LOST:
            endings[LOST] = f"You lost: {min(grid.crossed & game.opened)} was a mine."
        news = self.problem or problem or endings.get(game.status, HELP)
        caption = f"Mines left: {game.mines_left}. {about} Cell ({x}, {y}): {seen}.\n{news}"
        return Scene(game_picture(grid), caption)


def chances_switch() -> widgets.ToggleButton:
    return widgets.ToggleButton(
        description="Chances", tooltip="Show where mines are likely", layout=SNUG
    )


def game_grid(game: Game, cursor: Cell, chances: bool, player: str = "You") -> tuple[Grid, str]:
    """Return what the player may see and, if the chances cannot be counted, the reason."""
    grid, problem = None, ""
    if chances and game.board and game.status != WON:
        try:
            grid = position_grid(game.position(), game.mines)
        except LevelError as error:
            problem = str(error)
    grid = grid or open_cells(game)
    if game.board and game.status == LOST:
        mines = set(game.board.mine_cells)
        grid.crossed = (game.flags - mines) | (game.opened & mines)
    grid.outlines = [Outline([cursor], FOCUS)]
    is_playing = game.status == PLAYING
    grid.title = f"Mines left: {game.mines_left}" if is_playing else f"{player} {game.status}"
    return grid, problem


def open_cells(game: Game) -> Grid:
    """Return the open cells, and at the end the whole board."""
    kinds = np.full((game.height, game.width), LOOKS.index(CLOSED_LOOK))
    if game.board and game.status == PLAYING:
        xs, ys = zip(*game.opened, strict=True)
        kinds[ys, xs] = game.board.counts[ys, xs]
    elif game.board:
        kinds[:] = game.board.counts
    return Grid(kinds, looks=LOOKS, marks=dict.fromkeys(game.flags, FLAG_LOOK))


def game_picture(grid: Grid) -> Picture:
    legend = COUNT_KEY | POSITION_KEY if grid.looks is LOOKS else CHANCE_KEY | FLAG_KEY
    return paint(grid, legend=legend | {CROSSED: "a mistake"})


def guarded(solve: Function) -> Function:
    """Return a `solve` that follows the learner's edits, and says why it gave no board."""
    name = name_of(solve)

    def run(line: str) -> Any:
        current = latest(solve, name)
        if advice := not_written(current):
            raise LevelError(advice)
        with Guard() as guard:
            got = guard.call(current, [line], as_text)
        if isinstance(got, Raised | Aborted):
            raise LevelError(f'{name}("{line}") {what_went_wrong(current, got)}.')
        return got

    return run


def game_on_screen(width: int, height: int, mines: int, seed: int | None) -> Game:
    game = Game(width, height, mines, seed)
    if game.width > WIDEST or game.height > HIGHEST:
        raise LevelError(f"A game on screen is at most {WIDEST} wide and {HIGHEST} high.")
    return game


def play(
    width: int = 9,
    height: int = 9,
    mines: int = 10,
    seed: int | None = None,
    *,
    solve: Function | None = None,
) -> GameView:
    """Play the puzzle's board for this seed and your first click. With no seed, one is picked.

    With `solve`, the board comes from that function of yours.
    """
    game = game_on_screen(width, height, mines, seed)
    game.solve = None if solve is None else guarded(solve)
    return GameView(game)
