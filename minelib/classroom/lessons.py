"""Working copies of the lessons. A file that is there is never written over."""

import errno
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from minelib.board import LevelError
from minelib.classroom.course import originals
from minelib.saving import create, holds, move_aside, why_unwritable

# JupyterLab asks before it saves over a file that has changed, or reloads over unsaved work.
IF_OPEN = """\
If the lesson is open in JupyterLab, go to its tab:
  1. If a box says "File Changed", the tab has newer work. To keep that too, choose
     Overwrite, and run this command again.
  2. Choose File > Reload Notebook from Disk. If it asks whether you are sure, choose
     Cancel, then File > Save Notebook, and go back to step 1.
  3. Choose Kernel > Restart Kernel, then Restart, so that Python forgets your old code."""
IF_UNSAVED = "If it is open with changes, choose File > Save Notebook, and run this command again."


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


def count_lessons(folder: Path) -> int:
    return sum((folder / original.name).exists() for original in originals())


def is_lesson_folder(folder: Path) -> bool:
    """Tell a working folder from our originals, and from one with a stray lesson in it."""
    enough = 1 if folder.name == "my-lessons" else len(originals()) / 2
    return count_lessons(folder) >= enough and not folder.samefile(originals()[0].parent)


def require_writable(folder: Path) -> None:
    if problem := why_unwritable(folder):
        raise OSError(errno.EACCES, problem, str(folder))


def copy_lessons(folder: Path, solved: bool = False) -> list[Path]:
    """Copy in the lessons that the folder lacks. Return the paths of them all."""
    for original in originals():
        if not (folder / original.name).exists():
            create(folder / original.name, fresh_copy(original, solved))
    require_writable(folder)
    return [folder / original.name for original in originals()]


def find_lesson(name: str) -> Path:
    """Return the lesson that is meant by 3, 03, 03_safe_zone or its file name."""
    for original in originals():
        number = original.name[:2]
        if name.zfill(2) == number or Path(name).name in (original.stem, original.name):
            return original
    known = ", ".join(original.stem for original in originals())
    raise LevelError(f"There is no lesson {name!r}. Give the number of one of these: {known}.")


def reset_lesson(folder: Path, name: str, solved: bool = False) -> str:
    """Restore one lesson and keep the learner's copy. Return what to tell them."""
    original = find_lesson(name)
    if not count_lessons(folder):
        raise LevelError(
            f"There are no lessons in {folder}. Run this from inside your lesson folder, or "
            'name that folder straight after "lab".'
        )
    path, content = folder / original.name, fresh_copy(original, solved)
    if holds(path, content):
        return f"{path} is as new, so nothing was changed.\n{IF_UNSAVED}"
    require_writable(folder)
    news = [f"Restored {path}"]
    # An open tab may save at any moment. Moving its file, and not copying it, misses no save.
    while not create(path, content):
        news.append(f"Your copy is kept as {move_aside(path, path.with_stem(f'{path.stem}-kept'))}")
    return "\n".join([*news, IF_OPEN])
