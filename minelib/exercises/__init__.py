"""Exercises that check themselves."""

from minelib.exercises.catalogue import everything
from minelib.exercises.checker import check, hint, solution
from minelib.exercises.comparing import compare
from minelib.exercises.gathering import gather
from minelib.exercises.quizzes import hunt, predict
from minelib.exercises.verdict import Verdict

__all__ = ["Verdict", "check", "compare", "gather", "hint", "hunt", "predict", "solution"]

everything()  # Load the lessons now, so that the first check is as quick as the rest.
