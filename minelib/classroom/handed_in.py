"""Reading the verdicts in handed-in notebooks. Nothing in them is run, and nothing is trusted."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from minelib.checking.course import Course
from minelib.checking.mistakes import ID
from minelib.checking.source import definitions, fingerprint
from minelib.checking.verdict import FAILED, FORMAT_VERSION, NOT_ATTEMPTED, PASSED, VERDICT_MIME
from minelib.errors import PlainError

NOT_CHECKED = "not checked"
MOST_BYTES = 50_000_000


class UnreadableNotebook(Exception):
    """Its sentence becomes the row's problem."""


class Result(NamedTuple):
    status: str
    mistake: str | None = None  # its id

    def __str__(self) -> str:
        return f"{self.status}: {self.mistake}" if self.mistake else self.status


@dataclass
class Notebook:
    file: str  # from the top folder, with "/" between the parts
    results: dict[str, Result] = field(default_factory=dict)  # by exercise
    problems: list[str] = field(default_factory=list)

    @property
    def problem(self) -> str:
        return "; ".join(dict.fromkeys(self.problems))


class CodeCell(NamedTuple):
    source: str
    run: int | None  # its execution count
    outputs: list[dict[str, Any]]


def read_folder(course: Course, folder: Path) -> list[Notebook]:
    """Return a row for each notebook, and for each subfolder that cannot be opened."""
    notebooks = []

    def relative(path: Path) -> str:
        return path.relative_to(folder).as_posix().encode("utf-8", "replace").decode()

    def refused(error: OSError) -> None:
        problem = f"cannot be opened: {error.strerror}"
        notebooks.append(Notebook(relative(Path(error.filename)), problems=[problem]))

    for top, folders, names in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if name not in (".ipynb_checkpoints", "__MACOSX")]
        for name in names:
            is_copy = name.lower().endswith("-checkpoint.ipynb") or name.startswith("._")
            if name.lower().endswith(".ipynb") and not is_copy:
                notebooks.append(read_notebook(course, Path(top, name), relative(Path(top, name))))
    if not notebooks:
        raise PlainError(f"There is no notebook (.ipynb) in {folder}. Unpack any zip file first.")
    return sorted(notebooks, key=lambda notebook: (notebook.file.casefold(), notebook.file))


def read_notebook(course: Course, path: Path, name: str) -> Notebook:
    notebook = Notebook(name)
    try:
        cells = list(code_cells(load_cells(path), notebook.problems))
    except UnreadableNotebook as error:
        notebook.problems.append(str(error))
    else:
        find_results(course, cells, notebook)
    return notebook


def load_cells(path: Path) -> list[Any]:
    try:
        if path.stat().st_size > MOST_BYTES or not path.is_file():
            raise UnreadableNotebook("not an ordinary file of at most 50 MB")
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    except OSError as error:
        raise UnreadableNotebook(f"cannot be opened: {error.strerror}") from None
    if not text.strip():
        raise UnreadableNotebook("empty file")
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise UnreadableNotebook("corrupt file: not valid JSON") from None
    if not isinstance(content, dict) or not isinstance(cells := content.get("cells"), list):
        raise UnreadableNotebook("not a notebook: it has no cells")
    return cells


def code_cells(cells: list[Any], problems: list[str]) -> Iterator[CodeCell]:
    for cell in cells:
        try:
            if cell["cell_type"] == "code":
                run, outputs = cell.get("execution_count"), cell.get("outputs") or []
                readable = [output for output in outputs if isinstance(output, dict)]
                yield CodeCell("".join(cell["source"]), run if type(run) is int else None, readable)
        except (KeyError, TypeError):
            problems.append("a cell is damaged")


def find_results(course: Course, cells: list[CodeCell], notebook: Notebook) -> None:
    verdicts = list(saved_verdicts(cells, notebook.problems))
    code = "\n".join(cell.source for cell in cells)
    functions = current_functions(cells)
    checked = {verdict["exercise"] for verdict in verdicts}
    asked = checked.union(re.findall(r"(?m)^[^#\n]*?\bcheck\(\s*(\w+)", code))
    # A function that is pasted in from an earlier lesson is no exercise of this one.
    lesson_of = {name: exercise.section.lesson for name, exercise in course.exercises.items()}
    lessons = {lesson_of[name] for name in asked if name in lesson_of} or set(lesson_of.values())
    names = [n for n in lesson_of if n in asked or (n in functions and lesson_of[n] in lessons)]
    if checked.difference(lesson_of):
        notebook.problems.append("has an exercise from a teacher's own course: give --course")
    if not names or not (verdicts or re.search(r"(?m)^\s*(from|import) minelib\b", code)):
        notebook.problems.append("not a minelib lesson")
        return
    if not any(cell.outputs for cell in cells):
        notebook.problems.append("no saved outputs: cleared, or never run")
    for name in names:
        saved = [verdict for verdict in verdicts if verdict["exercise"] == name]
        current = [
            v for v in saved if v["fingerprint"] and v["fingerprint"].items() <= functions.items()
        ]
        if saved and not current:
            notebook.problems.append(f"{name} changed after its check")
        notebook.results[name] = result_of(current[-1]) if current else Result(NOT_CHECKED)


def result_of(verdict: dict[str, Any]) -> Result:
    mistake = verdict.get("mistake")
    is_named = verdict["status"] == FAILED and type(mistake) is str and ID.fullmatch(mistake)
    return Result(verdict["status"], mistake if is_named else None)


def saved_verdicts(cells: list[CodeCell], problems: list[str]) -> Iterator[dict[str, Any]]:
    """Yield the verdicts of write exercises, in the order in which they were run."""
    for cell in sorted(cells, key=lambda cell: cell.run or 0):
        for output in cell.outputs:
            if output.get("output_type") == "error":
                kind = re.sub(r"\W", "", str(output.get("ename")))[:40]
                problems.append(f"a cell raised {kind}")
            data = output.get("data")
            if not isinstance(data, dict) or VERDICT_MIME not in data:
                continue
            verdict = data[VERDICT_MIME]
            if not is_readable(verdict):
                problems.append("a verdict is damaged, or from a newer minelib")
            elif verdict.get("kind") == "write":
                yield verdict


def is_readable(verdict: Any) -> bool:
    return (
        isinstance(verdict, dict)
        and verdict.get("version") == FORMAT_VERSION
        and verdict.get("status") in (PASSED, FAILED, NOT_ATTEMPTED)
        and isinstance(verdict.get("exercise"), str)
        and isinstance(verdict.get("fingerprint"), dict)
    )


def current_functions(cells: list[CodeCell]) -> dict[str, str | None]:
    """Return each function's fingerprint. Of several versions, the latest counts.

    Anything is later than an untouched stub, and a cell that has not been run is the latest.
    """
    versions = [
        (not source or not source.endswith("..."), cell.run is None, cell.run or 0, name, source)
        for cell in cells
        for name, source in definitions(cell.source)
    ]
    versions.sort(key=lambda version: version[:3])
    return {name: fingerprint(source) if source else None for *_, name, source in versions}
