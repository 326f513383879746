"""Working copies of the lessons. A file that is there is never written over."""

import errno
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from minelib.board import LevelError
from minelib.classroom.course import originals
from minelib.saving import create, save_new, why_unwritable


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def read_lesson(path: Path) -> NotebookNode:
    """Read one of our own lessons, with its outputs cleared."""
    notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def fresh_copy(original: Path, solved: bool) -> bytes:
    notebook = read_lesson(original)
    if solved:
        from minelib.classroom.solved import fill_in  # It loads every exercise.

        fill_in(notebook)
    return as_bytes(notebook)


def copy_lessons(folder: Path, solved: bool = False) -> list[Path]:
    """Copy in the lessons that the folder lacks. Return the paths of them all."""
    for original in originals():
        if not (folder / original.name).exists():
            create(folder / original.name, fresh_copy(original, solved))
    if problem := why_unwritable(folder):
        raise OSError(errno.EACCES, problem, str(folder))
    return [folder / original.name for original in originals()]


def find_lesson(name: str) -> Path:
    """Return the lesson that is meant by 3, 03, 03_safe_zone or its file name."""
    for original in originals():
        number = original.name[:2]
        if name.zfill(2) == number or Path(name).name in (original.stem, original.name):
            return original
    known = ", ".join(original.stem for original in originals())
    raise LevelError(f"There is no lesson {name!r}. Give the number of one of these: {known}.")


def reset_lesson(folder: Path, name: str, solved: bool = False) -> tuple[Path, Path | None]:
    """Restore one lesson. Return its path, and where the learner's copy was kept."""
    original = find_lesson(name)
    path, kept, content = folder / original.name, None, fresh_copy(original, solved)
    if path.exists() and (work := path.read_bytes()) != content:
        kept = save_new(path.with_stem(f"{path.stem}-kept"), work)
        path.unlink()
    create(path, content)
    return path, kept
