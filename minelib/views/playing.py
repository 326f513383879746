"""Minesweeper to play: the game's rules behind the one painter."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from minelib.board import Cell, LevelError
from minelib.formats import read_numbers
from minelib.game import LOST, PLAYING, WON, Game
from minelib.views.cells import (
    COUNT_KEY,
    COUNT_LOOKS,
    CROSSED,
    MINE_LOOK,
    Grid,
    Look,
    Outline,
)
from minelib.views.frame import Explorer, Scene
from minelib.views.painter import paint
from minelib.views.palette import CLOSED, FOCUS, MINE_ORANGE
from minelib.views.stage import Stage, source

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
WIDEST, HIGHEST = 50, 28
MOVES = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
CLOSED_LOOK, FLAG_LOOK = Look(CLOSED, name="closed"), Look(MINE_ORANGE, "⚑")
LOOKS = (*COUNT_LOOKS[:-1], CLOSED_LOOK, MINE_LOOK)  # The mine stays last, at index -1.
LEGEND = COUNT_KEY | {FLAG_LOOK: "flag", CLOSED_LOOK: "closed", CROSSED: "a mistake"}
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
        self.flagging = widgets.ToggleButton(description="Flag mode", icon="flag")
        self.new_game = widgets.Button(description="New game")
        buttons = widgets.HBox([self.new_game, self.flagging])
        super().__init__(
            self._scene, {}, extras=[self.level, self.seed, buttons], stage=ClickableBoard()
        )
        self.stage.on_msg(lambda _widget, event, _buffers: self.handle(event))
        self.new_game.on_click(lambda _: self._start())
        self.level.observe(lambda _: self._start(), "value")
        self.seed.observe(lambda _: self._start(), "value")

    def _start(self) -> None:
        width, height, mines = self.level.value
        typed = self.seed.value.strip()
        try:
            seed = read_numbers([typed], ("the seed",))[0] if typed else None
            self.game = Game(width, height, mines, seed)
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
        grid = game_grid(game)
        grid.outlines = [Outline([self.cursor], FOCUS)]
        grid.title = {WON: "You won", LOST: "You lost"}.get(
            game.status, f"Mines left: {game.mines_left}"
        )
        x, y = self.cursor
        look = grid.marks.get(self.cursor) or LOOKS[grid.values[y, x]]
        seen = {FLAG_LOOK: "a flag", MINE_LOOK: "a mine"}.get(look) or look.name or look.symbol
        if game.board:
            about = f"Seed {game.seed}, first click {game.board.first_click}."
        else:
            about = "The mines are placed at your first click."
        endings = {WON: "You won: every safe cell is open.", LOST: "You lost: that was a mine."}
        news = self.problem or endings.get(game.status, HELP)
        caption = f"Mines left: {game.mines_left}. {about} Cell ({x}, {y}): {seen}.\n{news}"
        return Scene(paint(grid, legend=LEGEND), caption)


def game_grid(game: Game) -> Grid:
    """Return what the player may see: the open cells, and at the end the whole board."""
    kinds = np.full((game.height, game.width), LOOKS.index(CLOSED_LOOK))
    grid = Grid(kinds, looks=LOOKS, marks=dict.fromkeys(game.flags, FLAG_LOOK))
    if game.board and game.status == PLAYING:
        xs, ys = zip(*game.opened, strict=True)
        kinds[ys, xs] = game.board.counts[ys, xs]
    elif game.board:
        kinds[:], mines = game.board.counts, set(game.board.mine_cells)
        grid.crossed = (game.flags - mines) | (game.opened & mines)
    return grid


def play(width: int = 9, height: int = 9, mines: int = 10, seed: int | None = None) -> GameView:
    """Play the puzzle's board for this seed and your first click. With no seed, one is picked."""
    game = Game(width, height, mines, seed)
    if game.width > WIDEST or game.height > HIGHEST:
        raise LevelError(f"A game on screen is at most {WIDEST} wide and {HIGHEST} high.")
    return GameView(game)
