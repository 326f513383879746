"""Checks for what goes wrong in the first ten minutes, each with the command that mends it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from itertools import count
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from minelib.classroom.lab import prefer_own_kernel
from minelib.classroom.shadows import find_shadows
from minelib.saving import numbered, why_unwritable

# The part of each widget library that lives in JupyterLab, and the package that brings it.
EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}


class Result(NamedTuple):
    text: str
    mend: str = ""
    is_note: bool = False  # It does no harm to `minelib lab`.

    @property
    def is_problem(self) -> bool:
        return bool(self.mend) and not self.is_note

    def __str__(self) -> str:
        label = "PROBLEM" if self.is_problem else "note" if self.mend else "ok"
        return f"{label:<8} {self.text}" + (f"\n         Run: {self.mend}" if self.mend else "")


def shell_line(*words: str) -> str:
    if os.name != "nt":
        return shlex.join(words)
    return " ".join(f'"{word}"' if set(word) & set(" <>&") else word for word in words)


def python(*words: str) -> str:
    """Return a command for this very Python, whichever one the user's shell would find."""
    return shell_line(sys.executable, "-P", "-m", *words)  # -P: import nothing from the folder.


def examine(folder: Path) -> list[Result]:
    prefer_own_kernel()  # As `minelib lab` does.
    results = [versions()]
    try:
        results += [kernel(), *widgets(), *other_jupyter()]
    except ImportError as error:
        mend = python("pip", "install", "--force-reinstall", "jupyterlab")
        results.append(Result(f"Jupyter cannot be loaded: {error}.", mend))
    return [*results, *shadows(folder), writable(folder)]


def versions() -> Result:
    faults = {}  # by requirement
    for needed in map(Requirement, metadata.requires("minelib") or []):
        if needed.marker:  # Only the tests need it.
            continue
        try:
            version = metadata.version(needed.name)
            if not needed.specifier.contains(version, prereleases=True):
                faults[str(needed)] = f"{needed.name} {version} is too old"
        except metadata.PackageNotFoundError:
            faults[str(needed)] = f"{needed.name} is missing"
    if faults:
        mend = python("pip", "install", "--upgrade", *faults)
        return Result(f"{', '.join(faults.values())}.", mend)
    return Result(f"Python {sys.version.split()[0]} and every package are new enough.")


def is_beside_this_python(program: str) -> bool:
    """Compare folders: in a private environment, the program itself is only a link."""
    here = Path(sys.executable).parent
    return Path(program).parent.resolve() in (here.resolve(), (here / "Scripts").resolve())


def kernel() -> Result:
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    try:
        spec = KernelSpecManager().get_kernel_spec("python3")
        program = spec.argv[0]
    except NoSuchKernel:
        return Result("There is no python3 kernel.", python("pip", "install", "ipykernel"))
    except (ValueError, IndexError):
        program = "nothing that can be read"
    # Jupyter replaces these bare names by the Python that it runs on.
    bare = ("python", "python3", f"python3.{sys.version_info.minor}")
    if program in bare or is_beside_this_python(program):
        return Result("The python3 kernel uses this Python.")
    return Result(
        f"The python3 kernel belongs to another Python: it starts {program}. Without that entry, "
        "Jupyter uses this one.",
        python("jupyter_client.kernelspecapp", "remove", "-y", "python3"),
    )


def missing_extensions(data_folders: list[str]) -> list[str]:
    return [
        package
        for extension, package in EXTENSIONS.items()
        if not any(
            Path(top, "labextensions", extension, "package.json").exists() for top in data_folders
        )
    ]


def widgets() -> Iterator[Result]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_static_page_config

    missing = missing_extensions(jupyter_path())
    switches = get_static_page_config(level="all").get("disabledExtensions", {})
    disabled = [extension for extension in EXTENSIONS if switches.get(extension)]
    if missing:
        mend = python("pip", "install", "--force-reinstall", "--no-deps", *missing)
        yield Result("JupyterLab lacks widget support, so sliders will not appear.", mend)
    for extension in disabled:
        mend = python("jupyterlab.labextensions", "enable", extension)
        yield Result(f"JupyterLab has {extension} switched off.", mend)
    if not missing and not disabled:
        yield Result("JupyterLab has widget support.")


def other_jupyter() -> Iterator[Result]:
    """Look at the `jupyter` that the shell finds, if it is not this Python's."""
    program = shutil.which("jupyter")
    if not program or is_beside_this_python(program):
        return
    try:
        answer = subprocess.run([program, "--paths", "--json"], capture_output=True, timeout=20)
        lacks = missing_extensions(json.loads(answer.stdout)["data"])
    except (OSError, ValueError, KeyError, subprocess.TimeoutExpired):
        return  # It does not run, so nobody is using it.
    yield Result(
        f"The command `jupyter` is another Python's ({program}). It may not find minelib"
        + (", and it lacks widget support" if lacks else "")
        + ". Open the lessons from this Python.",
        python("minelib", "lab"),
        is_note=True,
    )


def shadows(folder: Path) -> Iterator[Result]:
    try:
        found = list(find_shadows(folder))
    except subprocess.CalledProcessError as error:
        reason = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        mend = python("pip", "check")
        yield Result(f"What the lessons import cannot be loaded: {reason or error}", mend)
        return
    for module, path, breaks_lessons in found:
        names = (numbered(path.with_name(f"my_{path.name}"), number) for number in count(1))
        free = next(name for name in names if not os.path.lexists(name))
        rename = ("ren", str(path), free.name) if os.name == "nt" else ("mv", str(path), str(free))
        harm = (
            "the lessons. Rename it, then restart the kernel"
            if breaks_lessons
            else "scripts in that folder, though not from the lessons"
        )
        text = f"{path} hides the module {module} from {harm}."
        yield Result(text, shell_line(*rename), is_note=not breaks_lessons)


def writable(folder: Path) -> Result:
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if reason := why_unwritable(nearest):
        mend = python("minelib", "lab", str(Path.home() / "minelib-lessons"))
        advice = "If the disk is full, make room. If not, use another folder."
        return Result(f"Lessons cannot be saved in {folder}: {reason}. {advice}", mend)
    return Result(f"Lessons can be saved in {folder}.")
