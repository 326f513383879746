import json
import re
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import plain
from minelib.classroom import doctor
from minelib.classroom.course import originals
from minelib.classroom.worksheets import MINES, ROWS, choose_sheets
from tests.helpers import outputs

LESSON = Path("my-lessons/03_safe_zone.ipynb")


def test_lessons_are_copied_without_outputs_and_never_over_a_file(minelib_command):
    LESSON.parent.mkdir()
    LESSON.write_bytes(b"my work")
    assert minelib_command("lab", "--copy-only").exit_code == 0
    copies = sorted(LESSON.parent.iterdir())
    assert [path.name for path in copies] == [path.name for path in originals()]
    assert LESSON.read_bytes() == b"my work"
    assert not outputs(nbformat.read(copies[0], 4))


def test_the_solved_edition_has_a_folder_of_its_own(minelib_command):
    minelib_command("lab", "7b", "--solved", "--copy-only")
    assert [path.name for path in Path().iterdir()] == ["7b-solved"]
    assert "(solved)" in nbformat.read(Path("7b-solved", LESSON.name), 4).cells[0].source


@pytest.mark.parametrize("name", ["3", "03", "03_safe_zone", "03_safe_zone.ipynb"])
def test_reset_keeps_every_earlier_copy(minelib_command, name):
    minelib_command("lab", "--copy-only")
    fresh = LESSON.read_bytes()
    for work in (b"first", b"second", fresh):
        LESSON.write_bytes(work)
        minelib_command("lab", "--reset", name)
    kept = {path.read_bytes() for path in LESSON.parent.glob("03*kept*")}
    assert (LESSON.read_bytes(), kept) == (fresh, {b"first", b"second"})


def test_doctor_finds_nothing_wrong_here(minelib_command):
    result = minelib_command("doctor")
    assert result.exit_code == 0, result.stdout
    assert not list(Path().iterdir())


def test_doctor_finds_a_foreign_kernel(minelib_command, tmp_path, monkeypatch):
    spec = tmp_path / "kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    content = {"argv": [str(tmp_path / "other/python")], "display_name": "x", "language": "python"}
    spec.write_text(json.dumps(content), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    result = minelib_command("doctor")
    assert result.exit_code == 1
    assert re.search(r"another Python.*\n +Run: .* remove -y python3", result.stdout)


def test_doctor_finds_missing_and_switched_off_widgets(tmp_path, monkeypatch):
    config = tmp_path / "labconfig/page_config.json"
    config.parent.mkdir()
    config.write_text('{"disabledExtensions": {"anywidget": true}}', encoding="utf-8")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    monkeypatch.setattr("jupyter_core.paths.jupyter_path", lambda *_: [str(tmp_path)])
    missing, switched_off = doctor.widgets()
    assert "jupyterlab_widgets" in missing.mend and "enable anywidget" in switched_off.mend


def test_doctor_finds_an_old_version(monkeypatch):
    real = metadata.version
    monkeypatch.setattr(
        metadata, "version", lambda name: "7.6" if name == "ipywidgets" else real(name)
    )
    result = doctor.versions()
    assert result.text == "ipywidgets 7.6 is too old." and "ipywidgets>=8" in result.mend


def test_doctor_finds_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert doctor.writable(tmp_path / "file/lessons").is_problem


@given(st.integers(0, 2**32 - 1))
def test_every_sheet_can_teach(seed):
    sheets = choose_sheets(30, seed)
    boards = set()
    for _, width, height, x, y, start in sheets:
        mines = plain.place(width, height, MINES, x, y, start)
        assert width != height and x != y and len(mines) == MINES
        boards.add(plain.text(width, height, mines))
    assert len(boards) == 30 and sheets[:4] == choose_sheets(4, seed)
    assert all(MINES < len(sheet.attempts()) < ROWS for sheet in sheets)


@pytest.mark.parametrize(("paper", "box"), [("a4", rb"595\.\d+ 841\.\d+"), ("Letter", rb"612 792")])
def test_the_same_options_give_the_same_pdfs(minelib_command, paper, box):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        minelib_command("worksheets", folder, "--count", 7, "--paper", paper, "--seed", seed)
    for name, pages in (("worksheets.pdf", 7), ("worksheets-key.pdf", 2)):
        first, again, other = (Path(folder, name).read_bytes() for folder in "abc")
        assert first == again != other
        assert len(re.findall(rb"/MediaBox \[ 0 0 " + box, first)) == pages
