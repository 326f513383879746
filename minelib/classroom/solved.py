"""The teacher's edition of a lesson, filled in from the solutions that the checker uses."""

import re

from nbformat import NotebookNode

from minelib.exercises.catalogue import by_name
from minelib.exercises.kinds import Exercise, Hunt, Prediction
from minelib.exercises.source import source_of


def fill_in(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = answered(cell.source)
    notebook.cells[0].source = notebook.cells[0].source.replace("\n", " (solved)\n", 1)


def answered(source: str) -> str:
    """Return a cell with its stub, its prediction or its hunt answered."""
    if stub := re.fullmatch(r"def (\w+)\(.*\n    \.\.\.", source, re.DOTALL):
        return source_of(by_name(Exercise)[stub[1]].solution) or source
    if question := re.fullmatch(r'predict\("(.+)", "\?"\)', source):
        return source.replace("?", by_name(Prediction)[question[1]].answer)
    if target := re.match(r"hunt\((\w+),", source):
        example = by_name(Hunt)[target[1]].example
        return re.sub(r"(\w+)=\.\.\.", lambda gap: f"{gap[1]}={example[gap[1]]!r}", source)
    return source
