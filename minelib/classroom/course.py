"""The course to hand out or report on: ours, or a teacher's own version in a folder."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from minelib.checking.course import Course, CourseError
from minelib.checking.source import statements
from minelib.checking.teacher_file import NAME, with_teacher_file
from minelib.exercises.course import COURSE

NO_LESSON = re.compile(r"^(Untitled|\.)|-kept|-Copy\d")  # what Jupyter and --reset leave lying


def read_lesson(path: Path) -> NotebookNode:
    """Read a course's notebook, with its outputs cleared."""
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise CourseError(f"{path} cannot be read as a notebook.") from None
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def load_course(folder: Path | None) -> Course:
    if folder is None:
        return COURSE
    notebooks = [path for path in sorted(folder.glob("*.ipynb")) if not NO_LESSON.search(path.stem)]
    if not notebooks:
        raise CourseError(f"{folder} has no lessons. Copy them in: minelib lab FOLDER --copy-only")
    whole = with_teacher_file(COURSE, folder)
    course = Course(notebooks, whole.checks.values(), whole.files)
    if found := list(slips(course)):
        raise CourseError("\n".join(found))
    return course


def slips(course: Course) -> Iterator[str]:
    """Yield each way in which the notebooks and the teacher's exercises disagree."""
    asked = set()
    for path in course.notebooks:
        cells = [cell.source for cell in read_lesson(path).cells if cell.cell_type == "code"]
        for node in (node for cell in cells for node in statements(cell) or ()):
            match node:
                case ast.FunctionDef(name=name, body=[*_, ast.Expr(ast.Constant(value=last))]):
                    what = f"a stub for `{name}`" if last is ... else ""
                case ast.Expr(ast.Call(ast.Name("check" | "hunt"), [ast.Name(name), *_])):
                    what = f"a check of `{name}`"
                    asked.add((name, path.stem))
                case ast.Expr(ast.Call(ast.Name("predict"), [ast.Constant(str(name)), *_])):
                    what = f"the prediction `{name}`"
                    asked.add((name, path.stem))
                case _:
                    continue
            if what and name not in course.checks:
                yield f"{path.name} has {what}, but EXERCISES in {NAME} has none of that name."
    for name, check in course.checks.items():
        lesson = check.section.lesson
        is_there = any(known == name and stem.startswith(lesson) for known, stem in asked)
        if not is_there and name not in COURSE.checks:
            yield f"{NAME} puts `{name}` in lesson {lesson}, but no cell of that lesson checks it."
