"""The referee, a robot's three views, and the game's own board and chances."""

import random
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minelib
from minelib import views
from minelib.exercises import lesson05
from minelib.exercises.lesson08 import cells_with, sure_moves
from minelib.views import robots
from minelib.views.positions import percents, whose_fault
from minelib.views.referee import first_click, make, play_game
from tests.helpers import define, table_rows


def guesser(rows, mines):
    return sure_moves(rows) or [("open", random.choice(cells_with(rows, "?")), "a guess")]


def robot_of(body):
    return define(
        f"def robot(rows, mines):\n {body}", "robot", {"cells_with": cells_with, "__name__": "x"}
    )


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("minelib.checking.guard.SECONDS", 0.1)


@given(st.integers(4, 10), st.integers(4, 8), st.integers(0, 7), st.integers(0, 2**32 - 1))
@settings(max_examples=40)
def test_a_robot_sees_no_mine_and_its_game_can_be_played_again(width, height, mines, seed):
    seen, state = [], random.getstate()
    played = play_game(lambda *a: seen.append(a) or guesser(*a), width, height, mines, seed)
    assert random.getstate() == state and not played.fault
    assert all(n == mines and set("".join(rows)) <= set("?F.12345678") for rows, n in seen)
    assert play_game(guesser, width, height, mines, seed).moves == played.moves
    again = first_click(width, height, mines, seed)
    for move in played.moves:
        make(move, again)
    assert (again.status, again.opened) == (played.game.status, played.game.opened)
    assert again.status == "won" or played.moves[-1].reason == "a guess"


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("while True: pass", "was stopped, as it was still running"),
        ("return input()", "waited for someone to type"),
        ("return rows[99]", "IndexError: list index out of range, at: return rows[99]"),
        ("print(rows)", "gave None, and not a list of moves"),
        ("return []", "gave no move"),
        ("return (0, 0)", "gave 0, and not a move"),
        ("return [('dig', (0, 0), '')]", "and not a move"),
        ("return [('open', (-1, 0), '')]", "tried to open (-1, 0): there is no such cell"),
        ("return [('open', (0.5, 0), '')]", "there is no such cell"),
        ("return [('open', (4, 4), '')]", "tried to open (4, 4), which is open already"),
        ("return 'flag', (8, 0)", "tried to flag (8, 0), which has a flag already"),
        ("return [('flag', c) for c in cells_with(rows, '?')]", "flagged a safe cell"),
    ],
)
def test_a_faulty_robot_loses_and_is_told_why(body, why, impatient):
    robot = robot_of(body)
    told = str(views.contest(robot, games=1, first_seed=1))
    assert "won 0 of 1" in told and why in told and "views.watch(robot, 9, 9, 10, 1)" in told
    replay = views.watch(robot, 9, 9, 10, 1)
    replay.controls["move"].value = replay.controls["move"].max
    assert why in replay.scene.caption


def test_a_long_game_is_not_taken_for_a_loop(monkeypatch):
    monkeypatch.setattr("minelib.checking.guard.SECONDS_IN_ALL", 0.2)
    played = play_game(lambda *a: time.sleep(0.02) or guesser(*a)[:1], 9, 9, 10, 0)
    assert played.game.status == "won" and len(played.moves) > 10


def test_a_robot_that_keeps_looping_is_not_waited_for(impatient):
    looping = robot_of("while True: pass")
    told = str(views.contest(guesser, looping))
    assert "seeds 0 to 2" in told and "stopped 3 times" in told
    assert table_rows(views.win_heatmap(looping).picture.tables)[-1] == ["no number"] * 5


@pytest.mark.parametrize("view", [views.watch, views.contest, views.win_heatmap])
@pytest.mark.parametrize("body", ["...", "return [...]"])
def test_an_unwritten_helper_is_named(view, body):
    source = f"def rule(rows):\n {body}\ndef robot(rows, mines): return rule(rows)"
    assert "not written rule" in repr(view(define(source, "robot")))


@pytest.mark.parametrize(
    "call",
    ["contest()", "contest('robot')", "contest(r, games=0)", "watch(r, 3, 3, 1)", "watch(r, 99)"]
    + ["contest(r, first_seed=-1)", "win_heatmap(r, 2.5)", "play(solve='solve')"],
)
def test_what_cannot_be_played_is_refused(call):
    with pytest.raises(minelib.errors.PlainError):
        eval(f"views.{call}", {"views": views, "r": guesser})


@pytest.mark.parametrize(
    ("only_first", "only_second", "ruling"),
    [(0, 0, "could be noise"), (5, 13, "could be noise"), (4, 13, "`max` is"), (9, 0, "`min` is")],
)
def test_a_gap_is_judged_on_the_boards_that_only_one_robot_won(only_first, only_second, ruling):
    first = robots.Score(min, [True] * (50 + only_first) + [False] * only_second)
    second = robots.Score(max, [True] * 50 + [False] * only_first + [True] * only_second)
    assert ruling in robots.noise_or_not(first, second)


def test_each_cell_of_the_heatmap_is_its_own_level():
    shown = table_rows(views.win_heatmap(guesser, games=2).picture.tables)
    for side, row in zip((6, 8, 10, 12), shown, strict=True):
        for mines, share in zip((4, 8, 12, 16, 20), row, strict=True):
            games = [play_game(guesser, side, side, mines, seed).game for seed in (0, 1)]
            assert int(share) == 50 * sum(game.status == "won" for game in games)


def test_a_replay_follows_an_edit():
    home = define("def robot(rows, mines): return []")
    replay = views.watch(home["robot"], seed=1)
    define("def robot(rows, mines): return [('flag', (8, 0), '<b>')]", namespace=home)
    replay.refresh()
    replay.controls["move"].value = 1
    assert "It flags (8, 0). Its reason: <b>" in replay.scene.caption


def test_the_game_is_played_on_the_board_that_solve_gives():
    asked, own = [], "....1#\n....11\n......"
    game = views.play(6, 3, 1, seed=7, solve=lambda line: asked.append(line) or own + "\n")
    for _ in range(2):
        game.handle({"cell": [0, 1]})
        assert str(game.game.board) == own and "You won" in game.scene.caption
        game.new_game.click()
    assert asked == ["6 3 1 0 1 7"] * 2


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("...", "not written solve"),
        ("while True: pass", "was stopped"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("print('..1#')", "no text of 1 lines with 4 symbols"),
        ("return '....'", "the number of mines is 0"),
        ("return '..2#'", "numbers that do not match"),
        ("return '1#1.'", "a mine in the safe zone"),
    ],
)
def test_a_faulty_solve_starts_no_game_until_it_is_mended(body, why, impatient):
    home = define(f"def solve(line):\n {body}")
    game = views.play(4, 1, 1, seed=7, solve=home["solve"])
    game.handle({"cell": [0, 0]})
    assert why in game.scene.caption and game.game.board is None
    define("def solve(line): return '..1#'", namespace=home)
    game.handle({"cell": [0, 0]})
    assert game.game.status == "won"


def test_solve_is_never_given_a_trapped_seed(monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 1)
    game = minelib.Game(30, 16, 99, solve=lesson05.solve)
    game.open(15, 8)
    assert game.seed == 2


def test_the_chances_follow_the_game_and_say_whose_fault_a_loss_was():
    game = views.play(6, 6, 7, seed=31)
    game.chances.value = True
    game.handle({"cell": [3, 3]})
    rows = game.game.position()
    words = {0: "surely safe", 100: "surely a mine"}
    for y, row in enumerate(percents(minelib.mine_chances(rows, 7)).tolist()):
        shown = table_rows(game.stage.tables)[y]
        for x in (x for x, symbol in enumerate(rows[y]) if symbol == "?"):
            assert shown[x] == words.get(row[x], f"{row[x]}%")
    game.handle({"cell": [5, 3]})
    assert game.game.position() == rows
    assert "was 100%. No guess was needed" in game.scene.caption
    game.chances.value = False
    game.handle({"cell": [0, 0]})
    assert "You lost: (5, 3) was a mine" in game.scene.caption


def test_a_tangle_leaves_the_game_playable(monkeypatch):
    monkeypatch.setattr("minelib.chances.MOST_STEPS", 0)
    game = views.play(30, 16, 99, seed=2)
    game.chances.value = True
    game.handle({"key": "Enter"})
    assert "too tangled" in game.scene.caption and "closed" in game.stage.tables


@pytest.mark.parametrize(
    ("width", "height", "mines", "written"),
    [(9, 9, 17, "21%"), (16, 16, 54, "21"), (30, 16, 99, "21"), (30, 16, 24, "5%")],
)
def test_a_chance_is_large_enough_to_read_and_is_no_count(width, height, mines, written):
    cells = views.position(["?" * width] * height, mines).parts
    [size] = re.findall(rf'font-size="([\d.]+)"[^>]*>(?:{written}){{{width * height}}}<', cells)
    assert float(size) >= 11


def test_a_chance_is_never_rounded_to_sure():
    assert [percents(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]


@pytest.mark.parametrize(
    ("click", "ruling"),
    [((0, 0), "was 33%. No cell was safer"), ((2, 0), "was 67%. No cell was surely safe")],
)
def test_a_forced_guess_is_bad_luck_only_on_the_safest_cell(click, ruling):
    game = minelib.Game(7, 1, 2)
    mines = {0: (0, 4), 2: (2, 6)}[click[0]]
    game.board = minelib.Board([[x in mines for x in range(7)]])
    for cell in ((1, 0), (3, 0), click):
        game.open(*cell)
    assert f"at {click} {ruling}" in whose_fault(game)
