"""Every explorer in the course, as a cell of code that shows it."""

import pkgutil
from importlib import import_module

from minelib.checking.source import source_of
from minelib.exercises.course import COURSE
from minelib.views import lessons


def explorer_cells() -> dict[str, str]:
    cells = {}
    for lesson in pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}."):
        for name in vars(import_module(lesson.name)):
            if name.endswith("_explorer"):
                cells[name] = f"from {lesson.name} import {name}\n{name}()"
    for name, exercise in COURSE.exercises.items():
        if exercise.sliders:
            cells[f"compare({name})"] = (
                f"from {exercise.solution.__module__} import *\n"
                f"from minelib.exercises import compare\n{source_of(exercise.solution)}\n"
                f"compare({name})"
            )
    return cells
