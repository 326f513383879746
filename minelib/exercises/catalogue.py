"""Every self-check, found by looking through the lesson files."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from minelib.exercises.kinds import Exercise, Hunt, Prediction

Kind = TypeVar("Kind", Exercise, Prediction, Hunt)


@cache
def everything() -> list[object]:
    files = pkgutil.iter_modules([str(Path(__file__).parent)])
    lessons = sorted(file.name for file in files if file.name.startswith("lesson"))
    modules = [import_module(f"minelib.exercises.{lesson}") for lesson in lessons]
    return [value for module in modules for value in vars(module).values()]


def by_name(kind: type[Kind]) -> dict[str, Kind]:
    """Return all the self-checks of one kind, in the order of the course."""
    return {item.name: item for item in everything() if isinstance(item, kind)}


def did_you_mean(name: str, names: list[str]) -> str:
    close = get_close_matches(name.lower(), names, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"The names are: {', '.join(names)}."
