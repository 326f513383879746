"""Saving a file without ever writing over another."""

import errno
import glob
import os
import re
from itertools import count
from pathlib import Path


def create(path: Path, content: bytes) -> bool:
    """Write a new file, whole or not at all. Return False if the name is taken."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        reason = "it is a file, where a folder is needed"
        raise NotADirectoryError(errno.ENOTDIR, reason, str(path.parent)) from None
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Half a file would be taken for the user's own, and kept for ever.
        raise
    return True


def save_new(path: Path, content: bytes) -> Path:
    """Save as `path`, or beside it as NAME-2, NAME-3 and so on. Return the path used."""
    numbers = count(2)
    candidate = path
    while not create(candidate, content):
        candidate = path.with_stem(f"{path.stem}-{next(numbers)}")
    return candidate


def save_once(path: Path, content: bytes) -> Path:
    """As `save_new`, but if just this content has been saved before, return that file."""
    earlier = path.parent.glob(f"{glob.escape(path.stem)}*{glob.escape(path.suffix)}")
    for copy in sorted(earlier, key=lambda copy: len(copy.name)):
        is_ours = re.fullmatch(r"(-\d+)?", copy.stem.removeprefix(path.stem)) and copy.is_file()
        if is_ours and copy.read_bytes() == content:
            return copy
    return save_new(path, content)


def why_unwritable(folder: Path) -> str | None:
    """Try to write in a folder that exists, and return the system's reason if that fails."""
    probe = folder / f".minelib-{os.urandom(8).hex()}"
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        return error.strerror or "it cannot be written"
    return None
