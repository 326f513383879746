import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import jedi
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from minelib import views

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LAYERS = ["core", "checking", "views", "exercises", "classroom", "cli"]


def layer(module):
    part = (module.split(".") + [""])[1]
    return LAYERS.index({"__main__": "cli"}.get(part, part if part in LAYERS else "core"))


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (home + alias.name for alias in node.names)


def test_imports_run_one_way():
    files = list(ROOT.glob("minelib/**/*.py"))
    assert len(files) > 20
    for file in files:
        own = layer(".".join(file.relative_to(ROOT).with_suffix("").parts))
        assert all(layer(name) <= own for name in imports(file) if name.startswith("minelib")), file


def test_the_machinery_knows_no_lesson_and_no_minesweeper():
    for file in ROOT.glob("minelib/checking/*.py"):
        ours = {name.split(".")[1] for name in imports(file) if name.startswith("minelib")}
        assert ours <= {"checking", "errors"}, file
    for file in ROOT.glob("minelib/views/**/*.py"):
        assert not [name for name in imports(file) if "lesson" in name], file


def test_a_type_checker_and_tab_see_the_names_in_views():
    found = {name.name for name in jedi.Script("from minelib import views\nviews.").complete()}
    assert {"draw", "play", "trap_explorer"} <= set(dir(views)) <= found


def test_all_that_the_package_imports_is_declared():
    used = {name.split(".")[0] for file in ROOT.glob("minelib/**/*.py") for name in imports(file)}
    assert "numpy" in used
    needed = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["site"]
    declared = {canonicalize_name(Requirement(line).name) for line in needed}
    provided = {
        module
        for module, packages in packages_distributions().items()
        if declared & set(map(canonicalize_name, packages))
    }
    assert used - provided - sys.stdlib_module_names == {"minelib"}


def test_the_core_and_the_command_load_no_jupyter_and_no_matplotlib():
    script = "import sys, minelib.cli; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    ).stdout.split()
    assert b"numpy" in loaded and not {b"matplotlib", b"IPython", b"ipywidgets", b"PIL"} & set(
        loaded
    )


def test_environment_yml_is_in_step_with_pyproject():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^  - (.+)", text.replace("matplotlib-base", "matplotlib"))
    python = f"python{PROJECT['requires-python']}"
    assert listed == ["conda-forge", "nodefaults", python, *PROJECT["dependencies"], "pip", "pip:"]


def module_run(words):
    return " ".join(words[words.index("-m") + 1 :][:2])


def test_start_finds_the_lesson_folder_and_imports_nothing_from_it(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(start, "install", lambda *_, **__: None)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert start.main(["--copy-only"]) == 0
    monkeypatch.chdir((tmp_path / "my-lessons").rename(tmp_path / "7b"))
    for name in ("minelib.py", "03_safe_zone.ipynb"):
        Path(name).write_bytes(b"")
    assert start.main(["--reset", "3"]) == 0
    assert Path("03_safe_zone-kept.ipynb").exists()
    assert start.main(["doctor"]) == 1
    assert "hides the module minelib" in capfd.readouterr().out


def test_start_installs_once_and_again_after_an_interruption(tmp_path, monkeypatch):
    commands, failures = [], [KeyboardInterrupt]

    def run(words, **_):
        commands.append(words[2])
        if words[2] == "pip" and failures:
            raise failures.pop()

    monkeypatch.setattr(start, "HOME", tmp_path)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(subprocess, "call", lambda words, **_: commands.append(module_run(words)))
    with pytest.raises(SystemExit, match="try again"):
        start.main([])
    start.main([])
    start.main(["doctor"])
    start.main(["test"])
    start.main(["site", "here"])
    assert commands == [
        "venv",
        "pip",
        "venv",
        "pip",
        "minelib lab",
        "minelib doctor",
        "pip",
        "pytest",
        "pip",
        "minelib site",
    ]
