"""Saving a file without ever writing over another."""

import errno
import glob
import os
import re
from contextlib import ExitStack
from itertools import count
from pathlib import Path

ROOM_NEEDED = 2**20  # bytes: a lesson with its pictures, and Jupyter's spare copies of it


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


def numbered(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def save_new(path: Path, content: bytes) -> Path:
    """Save as `path`, or beside it as NAME-2, NAME-3 and so on. Return the path used."""
    candidates = (numbered(path, number) for number in count(1))
    return next(candidate for candidate in candidates if create(candidate, content))


def save_once(path: Path, content: bytes) -> Path:
    """As `save_new`, but if just this content has been saved before, return that file."""
    earlier = path.parent.glob(f"{glob.escape(path.stem)}*{glob.escape(path.suffix)}")
    for copy in sorted(earlier, key=lambda copy: len(copy.name)):
        is_ours = re.fullmatch(r"(-\d+)?", copy.stem.removeprefix(path.stem))
        if is_ours and holds(copy, content):
            return copy
    return save_new(path, content)


def save_together(files: dict[Path, bytes]) -> list[Path]:
    """Save files that belong together under one number: the first that suits them all."""
    number = 1
    while not create_all({numbered(path, number): content for path, content in files.items()}):
        number += 1
    return [numbered(path, number) for path in files]


def create_all(files: dict[Path, bytes]) -> bool:
    """Write those that are missing, all or none. Return False if a name has other content."""
    missing = [path for path, content in files.items() if not holds(path, content)]
    if any(map(os.path.lexists, missing)):
        return False
    with ExitStack() as undo:
        for path in missing:
            if not create(path, files[path]):
                return False
            undo.callback(path.unlink)
        undo.pop_all()
    return True


def move_aside(path: Path, new_path: Path) -> Path:
    """Rename a file to `new_path`, or to NAME-2, NAME-3 and so on. Return the path used."""
    reserved = save_new(new_path, b"")
    try:
        return path.replace(reserved)
    except OSError:
        reserved.unlink()
        raise


def why_unwritable(folder: Path) -> str | None:
    """Try to write in a folder that exists, and return the system's reason if that fails."""
    probe = folder / f".minelib-{os.urandom(8).hex()}"
    try:
        with ExitStack() as tidy, probe.open("xb") as file:
            tidy.callback(probe.unlink)
            file.write(os.urandom(ROOM_NEEDED))  # A full disk still takes an empty file.
            file.flush()
            os.fsync(file.fileno())  # A network drive may not refuse until now.
    except OSError as error:
        return error.strerror or "it cannot be written"
    return None
