"""A slider through one call of a learner's function: its lines, its variables and its board."""

import ast
import inspect
import re
import textwrap
from collections import Counter
from html import escape
from typing import Any

from minelib.checking import wording
from minelib.checking.answers import brief, fresh
from minelib.checking.checker import check, last_failed
from minelib.checking.course import Course
from minelib.checking.guard import Aborted
from minelib.checking.kinds import Args, Exercise, Function
from minelib.checking.source import is_unwritten, names_in, source_of, statements
from minelib.checking.tracing import Step, Trace, trace
from minelib.checking.verdict import Note
from minelib.views.frame import Explorer, Scene
from minelib.views.palette import BLUE
from minelib.views.step_board import paint_board
from minelib.views.svg import BOLD, PART, Picture, text

WIDTH, SPLIT, LINE = 900, 560, 18  # pixels: in all, where the variables start, and for a line
CODE_CHARACTERS, VALUE_CHARACTERS = 62, 40


def mono(words: str, x: int, row: int, bold: bool = False, anchor: str = "start") -> str:
    place = f'x="{x}" y="{LINE * row + 13}" text-anchor="{anchor}"{BOLD * bold}'
    kept = escape(words).replace(" ", "\xa0")
    return f'<text {place} font-family="monospace" font-size="13">{kept}</text>'


def band(left: int, width: int, row: int, rows: int) -> str:
    box = f'x="{left}" y="{LINE * row}" width="{width}" height="{LINE * rows}"'
    return f'<rect {box} fill="{BLUE}" opacity=".25"/>'


def folded(line: str, most: int, rows: int | None = None) -> list[str]:
    indent = " " * (len(line) - len(line.lstrip()) + (4 if rows else 8))
    return textwrap.wrap(
        line, most, subsequent_indent=indent[:24], max_lines=rows, placeholder=" …"
    ) or [""]


class Stepper:
    def __init__(self, trace: Trace, source: str, call: str, expected: str) -> None:
        self.trace, self.call, self.expected = trace, call, expected
        self.lines = source.expandtabs(4).split("\n")
        self.folded = [folded(line, CODE_CHARACTERS) for line in self.lines]
        # Each variable keeps one place, with room for its longest value, so that nothing jumps.
        longest: dict[str, str] = {}
        for step in trace.steps:
            for name, value in step.shown.items():
                longest[name] = max(longest.get(name, ""), value, key=len)
        self.heights = {name: len(self.variable(name, value)) for name, value in longest.items()}

    def variable(self, name: str, value: str) -> list[str]:
        home = " (the notebook's)" * (name in self.trace.outside)
        # No line breaks inside a cell, or inside a short row.
        value = re.sub(r"[(\[][^()\[\]]{,30}[)\]]", lambda m: m[0].replace(" ", "\xa0"), value)
        return folded(f"{name}{home} = {value}", VALUE_CHARACTERS, rows=3)

    def scene(self, step: int) -> Scene:
        steps = self.trace.steps
        now, before = steps[step], steps[max(step - 1, 0)]
        changed = [name for name, value in now.shown.items() if before.shown.get(name) != value]
        height = LINE * (1 + max(sum(map(len, self.folded)), sum(self.heights.values()))) + 6
        parts = [self.code(step), self.variables(now, changed)]
        words = ", ".join(f"{name} = {value}" for name, value in now.shown.items())
        if board := paint_board(self.trace, step):
            parts.append(
                f'<g transform="translate(0 {height})">{board.parts.replace(PART, "")}</g>'
            )
            height, words = height + round(board.height), f"{words}. {board.description}"
        line = self.lines[min(now.line, len(self.lines) - 1)].strip()
        news = f"It changed {wording.listed(changed)}." if changed else "No variable changed."
        news = f"Line {now.line + 1} has run. {news}" if step else "Drag step, or press play."
        picture = Picture(WIDTH, height, PART.join(parts), f"At {line} With {words}")
        return Scene(picture, f"{self.call}\n{news}\n{self.ending()}")

    def code(self, step: int) -> str:
        """Beside each line stands how often it has run so far."""
        steps = self.trace.steps
        runs, row = Counter(each.line for each in steps[1 : step + 1]), 1
        parts = [text("runs", 0, 8, 13, bold=True), text("your function", 62, 8, 13, bold=True)]
        for number, pieces in enumerate(self.folded):
            if is_now := number == steps[step].line:
                parts += [band(0, SPLIT - 10, row, len(pieces)), mono("▶", 30, row)]
            parts.append(mono(str(runs[number] or ""), 26, row, anchor="end"))
            parts.append(f'<g opacity=".6">{mono(str(number + 1), 56, row, anchor="end")}</g>')
            parts += [mono(piece, 62, row + at, is_now) for at, piece in enumerate(pieces)]
            row += len(pieces)
        return "".join(parts)

    def variables(self, now: Step, changed: list[str]) -> str:
        parts, row = [text("variables (● has just changed)", SPLIT + 14, 8, 13, bold=True)], 1
        for name, rows in self.heights.items():
            if name in changed:
                parts += [band(SPLIT, WIDTH - SPLIT, row, rows), mono("●", SPLIT + 2, row)]
            pieces = self.variable(name, now.shown[name])[:rows] if name in now.shown else []
            parts += [mono(p, SPLIT + 14, row + at, name in changed) for at, p in enumerate(pieces)]
            row += rows
        return "".join(parts)

    def ending(self) -> str:
        trace, last = self.trace, len(self.trace.steps) - 1
        if not isinstance(trace.outcome, Aborted):
            when = f"After step {last}" if trace.is_whole else f"Later than the {last} steps shown"
            return f"{when}, it {wording.in_brief(trace.outcome)}.{self.expected}"
        half = trace.steps[last // 2 :]
        code = statements("\n".join(self.lines)) or ()
        could_change = {*names_in(code, ast.Store), *trace.outside}  # A plain parameter is no news.
        made = [name for name in half[0].shown if name in could_change]
        still = [name for name in made if len({each.shown.get(name) for each in half}) == 1]
        news = (
            f" In the last {len(half) - 1} of them, no change in {wording.listed(still)}."
            if still
            else ""
        )
        return (
            f"It did not finish, and these are its first {last} steps.{news * (not trace.is_whole)}"
        )


def steps(course: Course, function: Any, args: Args, named: dict[str, Any]) -> Explorer | Note:
    name = course.name_of(function)
    exercise = course.exercises.get(name)
    source = source_of(function) if inspect.isfunction(inspect.unwrap(function)) else None
    if not source:
        advice = "Give it the name of a function of your own, with no quotes or brackets after it."
        return Note("Nothing to step through.", advice).show()
    if is_unwritten(function):
        text = f"Write `{name}` first, with no `...` left. Then run its cell, and this one."
        return Note("Nothing to step through.", text).show()
    expected, signature = "", inspect.signature(function)
    if exercise and not (args or named):
        args = call_to_show(course, exercise, function)
        if exercise.calls:
            expected = f" The answer is {brief(exercise.solution(*fresh(args)))}."
    try:
        bound = signature.bind(*args, **named)
    except TypeError:
        text = (
            f"Give a value for each parameter: `steps({', '.join([name, *signature.parameters])})`."
        )
        return Note("Which call?", text).show()
    bound.apply_defaults()
    traced = trace(function, bound.args, bound.kwargs)
    if not traced.steps:
        return Note("Nothing to step through.", f"No line of `{name}` ran.").show()
    given = [n if len(brief(value)) > 30 else brief(value) for n, value in bound.arguments.items()]
    call = f"{function.__name__}({', '.join(given)})"
    stepper = Stepper(traced, source, call, expected)
    return Explorer(stepper.scene, {"step": (0, 0, len(traced.steps) - 1)}, play=400)


def call_to_show(course: Course, exercise: Exercise, function: Function) -> Args:
    """Return the call on which it last failed. If it never has, return a simple one."""
    if exercise.name not in last_failed:
        check(course, function)
    return last_failed.get(exercise.name) or next(
        iter(exercise.calls[len(exercise.calls) // 4 :]), ()
    )
