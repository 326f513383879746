"""Files in a lesson folder that Python would import in place of a module that we need."""

import json
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# Imports what a kernel and then the lessons do, away from the folder so that none of its code
# runs. For each stage, it prints the modules that were first looked for then, with their files.
REHEARSAL = """
import sys
stages, seen = [], set(sys.modules)

def stage(*names):
    for name in names:
        __import__(name)
    new = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
    stages.append({
        name: spec.origin for name, spec in new.items()
        if name not in seen and spec and spec.origin not in ("built-in", "frozen")
    })
    seen.update(new)

def parts(*packages):
    from pkgutil import walk_packages
    for package in packages:
        __import__(package)
        for part in walk_packages(sys.modules[package].__path__, f"{package}."):
            yield part.name

stage("runpy", "ipykernel_launcher")
stage("ipykernel.kernelapp")
stage("matplotlib.pyplot", "matplotlib_inline", *parts("minelib.views", "minelib.exercises"))
import json
print(json.dumps(stages))
"""


class Shadow(NamedTuple):
    module: str
    path: Path
    breaks_lessons: bool  # If not, it breaks only the scripts in that folder which import it.


def importable(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield each module's name and file. A folder with no __init__.py hides nothing."""
    for finder, name, _ in pkgutil.iter_modules([str(folder)]):
        if (spec := finder.find_spec(name, None)) and spec.origin:
            yield name, Path(spec.origin)


def find_shadows(folder: Path) -> Iterator[Shadow]:
    """Raise CalledProcessError if the lessons' imports fail even away from the folder."""
    if not (files := dict(importable(folder))):
        return
    answer = subprocess.run([sys.executable, "-Pc", REHEARSAL], capture_output=True, check=True)
    launcher, kernel, lessons = json.loads(answer.stdout.splitlines()[-1])
    needed = launcher | kernel | lessons
    for name, file in files.items():
        if name not in needed or Path(needed[name] or "").resolve() == file.resolve():
            continue
        # The launcher looks in the folder first, and the kernel loads without it. From then on,
        # it comes after the standard library and before the installed packages.
        is_standard = name in sys.stdlib_module_names
        breaks_lessons = name in launcher or (name in lessons and not is_standard)
        if breaks_lessons or is_standard:
            yield Shadow(name, file if file.parent == folder else file.parent, breaks_lessons)
