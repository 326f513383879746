"""Do what docs/exercises.md tells a teacher to do, with its own code and commands."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

DOCS = (Path(__file__).resolve().parents[1] / "docs/exercises.md").read_text(encoding="utf-8")
FILE, STUB, CHECK, *_ = re.findall(r"(?ms)^```python\n(.*?)^```", DOCS)
COPY, HAND_OUT, _, REPORT = re.findall(r"(?m)^minelib (.+)", DOCS)
LESSON = "03_safe_zone.ipynb"


def add_cells(path: Path, *cells: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, path)


def write_course(folder: Path) -> None:
    (folder / "my_exercises.py").write_text(FILE, encoding="utf-8")
    add_cells(folder / LESSON, STUB, f"{CHECK.strip()}  # a comment")


def follow_the_docs(home: Path, python: str = sys.executable) -> None:
    """Hand an exercise out, have a learner make its mistake, and find that in the report."""

    def run(module: str, words: str) -> str:
        return subprocess.check_output([python, "-m", module, *words.split()], cwd=home).decode()

    run("minelib", f"{COPY} --copy-only")
    write_course(home / "my-course")
    run("minelib", HAND_OUT)
    lesson = shutil.copytree(home / "for-learners", home / "handed-in/a") / LESSON
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells[-2].source = STUB.replace("...", "return height - mines + width")
    nbformat.write(notebook, lesson)
    run("jupyter", f"execute --inplace handed-in/a/{LESSON}")
    for other in set(lesson.parent.glob("*.ipynb")) - {lesson}:
        other.unlink()
    assert 'sides-added in free_cells: see lesson 03, "Not always nine"' in run("minelib", REPORT)
    assert "add the width" in (home / "class-report.html").read_text(encoding="utf-8")
