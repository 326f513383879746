import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import start

ROOT = Path(__file__).parents[1]
LAYERS = ["core", "views", "exercises", "classroom", "cli"]


def layer(module):
    part = (module.split(".") + [""])[1]
    return LAYERS.index({"__main__": "cli"}.get(part, part if part in LAYERS else "core"))


def test_imports_run_one_way():
    files = list(ROOT.glob("minelib/**/*.py"))
    assert len(files) > 20
    for file in files:
        own = layer(".".join(file.relative_to(ROOT).with_suffix("").parts))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [home + alias.name for alias in node.names]
                assert all(layer(name) <= own for name in names if name.startswith("minelib")), file


def test_the_core_and_the_command_load_no_jupyter_and_no_matplotlib():
    script = "import sys, minelib.cli; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    ).stdout.split()
    assert b"numpy" in loaded and not {b"matplotlib", b"IPython", b"ipywidgets", b"PIL"} & set(
        loaded
    )


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^  - (.+)", text.replace("matplotlib-base", "matplotlib"))
    python = f"python{project['requires-python']}"
    assert listed == ["conda-forge", "nodefaults", python, *project["dependencies"], "pip", "pip:"]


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
    monkeypatch.setattr(subprocess, "call", lambda words, **_: commands.append(" ".join(words[2:])))
    with pytest.raises(SystemExit, match="try again"):
        start.main([])
    start.main([])
    start.main(["doctor"])
    start.main(["test"])
    assert commands == [
        "venv",
        "pip",
        "venv",
        "pip",
        "minelib lab",
        "minelib doctor",
        "pip",
        "pytest",
    ]
