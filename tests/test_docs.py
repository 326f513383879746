"""The examples in the docs are run, and their links and mistake ids exist."""

import doctest
import re
from pathlib import Path

import pytest

from minelib import views
from minelib.checking.mistakes import ANYWHERE
from minelib.cli import main
from minelib.exercises.course import COURSE
from minelib.exercises.lesson00 import cell_at
from minelib.views import heatmap
from tests.helpers import define, own_copy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def test_the_python_examples():
    sessions = [block for page in PAGES for block in blocks(page, "python") if ">>>" in block]
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, "docs", None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted and not results.failed


def test_the_console_examples(minelib_command):
    examples = [
        e
        for page in PAGES
        for block in blocks(page, "console")
        for e in block.split("$ minelib ")[1:]
    ]
    assert examples
    for example in examples:
        words, printed = example.split("\n", 1)
        assert minelib_command(*words.split()).stdout.split() == printed.split()


def test_the_shell_examples_are_commands_that_parse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("handed-in", "rerun", "my-course"):
        Path(folder).mkdir()
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.split("\n")]
    commands = [line.split()[1:] for line in lines if line.startswith("minelib ")]
    assert commands
    for name, *words in commands:
        main.commands[name].make_context(name, words)


def test_the_graders_examples_pass_a_right_answer_and_fail_a_wrong_one():
    nbgrader, otter = blocks("docs/exercises.md", "python")[-2:]
    otter_test = define(otter[otter.index("def test_") :], "test_cell_at")
    for grade in (otter_test, lambda answer: define(nbgrader, namespace={"cell_at": answer})):
        grade(own_copy(cell_at))
        with pytest.raises(AssertionError, match="changed places"):
            grade(define("def cell_at(rows, x, y): return rows[x][y]", "cell_at"))


@pytest.mark.parametrize("page", ["README.md", "docs/reference.md"])
def test_the_heatmap_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    monkeypatch.setattr(
        views, "heatmap", lambda *a, **k: shown.append(heatmap(*a, **k)) or shown[0]
    )
    define(next(block for block in blocks(page, "python") if "heatmap" in block))
    assert "its numbers run from" in shown[0].scene.caption
    assert page == "README.md" or Path("table.pdf").read_bytes().startswith(b"%PDF")


def test_the_new_explorer_works():
    explorer = define(blocks("docs/development.md", "python")[0], "mine_explorer")()
    explorer.controls["x"].value = 7
    assert explorer.scene.caption == "The mine is at (7, 2)."


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in path.read_text(
                encoding="utf-8"
            ).lower().replace("-", " ")


def test_the_guide_expects_mistakes_that_exist():
    known = {id for exercise in COURSE.exercises.values() for id in exercise.mistakes}
    guide = re.findall(r"\*\*Expect:.*", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"))
    assert set(re.findall(r"`(\w+(?:-\w+)+)`", "".join(guide))) <= {*known, *ANYWHERE}
