"""Putting a site in its folder: whole or not at all, and never over a file of someone else's."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from minelib.errors import PlainError

LIST = "minelib-site.json"  # every file that we put there


def put_site(folder: Path, build: Callable[[Path], Path]) -> None:
    """`build` is given a folder to work in, and returns the site that it made there."""
    earlier = earlier_files(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Beside its place, so that it gets there by a rename.
    with TemporaryDirectory(prefix="minelib-building-", dir=folder.parent) as work:
        site, old = build(Path(work)), Path(work, "old")
        ours = sorted(
            path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()
        )
        (site / LIST).write_text(json.dumps([LIST, *ours]), encoding="utf-8")
        for path in folder.rglob("*") if earlier else ():
            if (name := path.relative_to(folder).as_posix()) not in earlier:
                carry_over(path, site / name)
        try:
            if folder.exists():
                folder.rename(old)
            site.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def earlier_files(folder: Path) -> set[str]:
    """Return the files of an earlier site of ours, or refuse a folder that is anything else."""
    if Path.cwd().is_relative_to(folder):
        raise PlainError(
            f"You are inside {folder}, which the site would replace. Name a new folder."
        )
    if not folder.exists() or not os.listdir(folder):
        return set()
    try:
        return set(json.loads((folder / LIST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        raise PlainError(
            f"{folder} is not empty, and is no site of minelib's. Name a new folder."
        ) from None


def carry_over(path: Path, new_path: Path) -> None:
    """Keep what was added to the old site, such as CNAME or .git."""
    if path.is_dir() and not path.is_symlink():
        if not os.listdir(path):
            new_path.mkdir(parents=True, exist_ok=True)
    elif new_path.exists():
        raise PlainError(
            f"{path} is yours, and the new site has a file of that name. Move it away."
        )
    else:
        new_path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, new_path, follow_symlinks=False)
