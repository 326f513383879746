"""Working copies of the lessons. A file that is there is never written over."""

import errno
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from minelib.checking.course import Course
from minelib.checking.teacher_file import NAME
from minelib.classroom.course import read_lesson
from minelib.classroom.solved import fill_in
from minelib.errors import PlainError
from minelib.exercises.course import COURSE, NOTEBOOKS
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


def fresh_copy(course: Course, original: Path, solved: bool) -> bytes:
    notebook = read_lesson(original)
    if solved:
        fill_in(course, notebook)
    return as_bytes(notebook)


def count_lessons(course: Course, folder: Path) -> int:
    return sum((folder / original.name).exists() for original in course.notebooks)


def is_lesson_folder(folder: Path) -> bool:
    """Tell a working folder from our originals, and from one with a stray lesson in it."""
    enough = 1 if folder.name == "my-lessons" else len(COURSE.notebooks) / 2
    return count_lessons(COURSE, folder) >= enough and not folder.samefile(NOTEBOOKS)


def require_writable(folder: Path) -> None:
    if problem := why_unwritable(folder):
        raise OSError(errno.EACCES, problem, str(folder))


def put_in_place(path: Path, content: bytes) -> list[str]:
    """Give a file this content, and say where any other copy is kept."""
    news = []
    # An open tab may save at any moment. Moving its file, and not copying it, misses no save.
    while not holds(path, content) and not create(path, content):
        news.append(f"Your copy is kept as {move_aside(path, path.with_stem(f'{path.stem}-kept'))}")
    return news


def put_teacher_file(course: Course, folder: Path) -> list[str]:
    return [n for file in course.files for n in put_in_place(folder / file.name, file.read_bytes())]


def copy_lessons(course: Course, folder: Path, solved: bool) -> str:
    """Copy in the lessons that the folder lacks, and a teacher's file. Return what to say."""
    news, left = [f"The lessons are in {folder}"], []
    for original in course.notebooks:
        if not (path := folder / original.name).exists():
            create(path, fresh_copy(course, original, solved))
        elif course is not COURSE and not holds(path, fresh_copy(course, original, solved)):
            left.append(path.stem)
    require_writable(folder)
    news += put_teacher_file(course, folder)
    if left:
        news.append(
            f"Left as they were: {', '.join(left)}. For the course's own, add --reset NAME."
        )
    return "\n".join(news)


def find_lesson(course: Course, name: str) -> Path:
    """Return the lesson that is meant by 3, 03, 03_safe_zone or its file name."""
    for original in course.notebooks:
        number = original.stem.partition("_")[0]
        if name.zfill(2) == number or Path(name).name in (original.stem, original.name):
            return original
    known = ", ".join(original.stem for original in course.notebooks)
    raise PlainError(f"There is no lesson {name!r}. Give the number of one of these: {known}.")


def reset_lesson(course: Course, folder: Path, name: str, solved: bool) -> str:
    """Restore one lesson and keep the learner's copy. Return what to tell them."""
    original = find_lesson(course, name)
    if not count_lessons(course, folder):
        raise PlainError(
            f"There are no lessons in {folder}. Run this from inside your lesson folder, or "
            'name that folder straight after "lab".'
        )
    if course is COURSE and (folder / NAME).exists():
        raise PlainError(
            f"{folder} holds a teacher's own course, and minelib's lesson would lack their "
            "changes. Add --course with their folder, or ask them for the lesson."
        )
    path, content = folder / original.name, fresh_copy(course, original, solved)
    require_writable(folder)
    kept = put_teacher_file(course, folder)
    if holds(path, content):
        return "\n".join([f"{path} is as new, so it was not changed.", *kept, IF_UNSAVED])
    return "\n".join([f"Restored {path}", *put_in_place(path, content), *kept, IF_OPEN])
