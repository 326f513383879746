"""Exercises that check themselves: all that a lesson, or a teacher's own file, imports."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minelib.checking import checker, helping, quizzes
from minelib.checking.answers import as_rounded, as_text, as_unordered
from minelib.checking.course import Course
from minelib.checking.kinds import Exercise, Function, Hunt, Prediction
from minelib.checking.mistakes import Section
from minelib.checking.teacher_file import with_teacher_file
from minelib.checking.verdict import Note, Verdict
from minelib.exercises import gathering
from minelib.exercises.course import COURSE, PACKAGE

if TYPE_CHECKING:
    from minelib.views.frame import Explorer

__all__ = ["Verdict", "check", "compare", "gather", "hint", "hunt", "predict", "solution"]
__all__ += ["Exercise", "Hunt", "Prediction", "Section", "as_rounded", "as_text", "as_unordered"]


def course_here() -> Course:
    """A notebook runs in its own folder, where a teacher's exercises lie beside it."""
    # A site has them among its packages, as a browser's Python may not see the notebook's folder.
    return with_teacher_file(COURSE, PACKAGE.parent if sys.platform == "emscripten" else Path())


def check(function: Function, *, quiet: bool = False) -> Verdict:
    """Check the exercise that has this function's name. Show the verdict, unless `quiet`."""
    return checker.check(course_here(), function).show(quiet)


def predict(name: str, choice: Any = "?", *, quiet: bool = False) -> Verdict:
    """Commit to one of a question's lettered choices, and get a reply."""
    return quizzes.predict(course_here(), name, choice).show(quiet)


def hunt(faulty: Function | str, *args: Any, quiet: bool = False, **named: Any) -> Verdict:
    """Try to expose a faulty function with these arguments."""
    return quizzes.hunt(course_here(), faulty, args, named).show(quiet)


def hint(function: Function | str) -> Note:
    """Show one more hint for an exercise or a hunt, each time that it is called."""
    return helping.hint(course_here(), function).show()


def solution(function: Function | str) -> Note:
    """Show the solution that the checker itself uses."""
    return helping.solution(course_here(), function).show()


def compare(function: Function) -> "Explorer | Note":
    """Show your function's answer beside ours, on sliders, with the differences crossed."""
    from minelib.views import comparing  # All else here works without widgets.

    return comparing.compare(course_here(), function)


def gather(solve: Function, file: str | Path = "minesweeper.py") -> Note:
    """Save `solve`, with all that it uses, as a script. No file is ever written over."""
    return gathering.gather(course_here(), solve, Path(file)).show()
