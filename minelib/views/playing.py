"""Minesweeper to play: the game's rules behind the one painter."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from minelib.board import Cell, LevelError, every_cell
from minelib.formats import read_numbers
from minelib.game import LOST, PLAYING, WON, Game
from minelib.views.cells import MINE_LOOK, Grid, Look, Outline, board_grid, count_legend, plain_grid
from minelib.views.frame import Explorer, Scene
from minelib.views.painter import Painting
from minelib.views.palette import CLOSED, FOCUS, MINE_ORANGE

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
WIDEST, HIGHEST = 50, 28
MOVES = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
CLOSED_LOOK, FLAG_LOOK = Look(CLOSED), Look(MINE_ORANGE, "⚑")
LEGEND = count_legend(
    (FLAG_LOOK, "flag"), (CLOSED_LOOK, "closed"), (MINE_LOOK.wrong(), "a mistake")
)
HELP = (
    "Click to open, right-click to flag. Or use the arrow keys, with Enter to open and F to flag."
)


class ClickableBoard(anywidget.AnyWidget):
    """A picture that reports clicks and keys."""

    _esm = Path(__file__).with_name("pad.js").read_text(encoding="utf-8")
    value = traitlets.Bytes().tag(sync=True)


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
        pad = ClickableBoard()
        buttons = widgets.HBox([self.new_game, self.flagging])
        super().__init__(self._scene, {}, extras=[self.level, self.seed, buttons], picture=pad)
        pad.on_msg(lambda _widget, event, _buffers: self.handle(event))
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
        except LevelError as error:
            self.problem = str(error)
        self.refresh()

    def handle(self, event: dict[str, Any]) -> None:
        """Act on a key, or on a click given as shares of the picture's width and height."""
        key = event.get("key")
        if key in MOVES:
            self._move_to((self.cursor[0] + MOVES[key][0], self.cursor[1] + MOVES[key][1]))
        elif key or self._move_to(self._cell_at(event["across"], event["down"])):
            flag = key in ("f", "F") or event.get("flag") or self.flagging.value
            try:
                (self.game.flag if flag else self.game.open)(*self.cursor)
                self.problem = ""
            except LevelError as error:
                self.problem = str(error)
        self.refresh()

    def _cell_at(self, across: float, down: float) -> Cell:
        height, width = self.painting.canvas.pixels.shape
        (left, top), size = self.painting.origin, self.painting.cell_size
        return int((across * width - left) // size), int((down * height - top) // size)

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
        self.painting = Painting(grid, legend=LEGEND)
        x, y = self.cursor
        symbol = str(game).split("\n")[y][x]
        seen = {"?": "closed", "F": "a flag", "#": "a mine", ".": "0"}.get(symbol, symbol)
        if game.board:
            about = f"Seed {game.seed}, first click {game.board.first_click}."
        else:
            about = "The mines are placed at your first click."
        endings = {WON: "You won: every safe cell is open.", LOST: "You lost: that was a mine."}
        news = self.problem or endings.get(game.status, HELP)
        caption = f"Mines left: {game.mines_left}. {about} Cell ({x}, {y}): {seen}.\n{news}"
        return Scene(self.painting.canvas.png(), caption)


def game_grid(game: Game) -> Grid:
    """Return what the player may see: the open cells, and at the end the whole board."""
    grid = board_grid(game.board) if game.board else plain_grid(game.width, game.height)
    if game.status == PLAYING:
        cells = every_cell(game.width, game.height)
        grid.marks = {cell: CLOSED_LOOK for cell in cells if cell not in game.opened}
        grid.marks |= dict.fromkeys(game.flags, FLAG_LOOK)
    elif game.board:
        mines = set(game.board.mine_cells)
        grid.marks = dict.fromkeys(game.flags, FLAG_LOOK)
        grid.cross((game.flags - mines) | (game.opened & mines))
    return grid


def play(width: int = 9, height: int = 9, mines: int = 10, seed: int | None = None) -> GameView:
    """Play the puzzle's board for this seed and your first click. With no seed, one is picked."""
    game = Game(width, height, mines, seed)
    if game.width > WIDEST or game.height > HIGHEST:
        raise LevelError(f"A game on screen is at most {WIDEST} wide and {HIGHEST} high.")
    return GameView(game)
