"""Pyodide, the Python that runs in a browser: fetched once, checked, and kept in a cache."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pooch
import requests

from minelib.errors import PlainError

VERSION, PYTHON = "314.0.3", "3.14"
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PATIENCE = 30  # seconds of silence
LOCK = "pyodide-lock.json"  # It has the checksum of each wheel.
CHECKSUMS = {
    LOCK: "c963d22858f6bcb8f41586a2142f03905ab370c88ea22a86a2736e95fac2a8f3",
    "pyodide.mjs": "5cfc46f5dcbaf2a16f26e2363f441873eb424762609cc03db00d6a2ace4d00e5",
    "pyodide.asm.mjs": "1a9775427ef6e8abaa7db88ece0515422d1886915ae5c9093776410c865dfd8d",
    "pyodide.asm.wasm": "e7f8fac36f8bf11085309cbc5c829b3ec3057c18bf1d73b05a6741612d63cdbf",
    "python_stdlib.zip": "444c770dfd75a32097fc0a7d5c1413fd3140601f49c3a1f2e9af0376fcd124b4",
}
WAY_ON = (
    "Try again when you are online: what has arrived is kept. Or unpack "
    f"pyodide-{VERSION}.tar.bz2, from Pyodide's releases on GitHub, and add --pyodide FOLDER."
)


def cache() -> Path:
    return Path(os.environ.get("MINELIB_CACHE") or pooch.os_cache("minelib"), f"pyodide-{VERSION}")


def fetch(source: str, name: str, checksum: str) -> Path:
    """Return a file of the distribution. `source` is an address or a folder."""
    is_address, place = source.startswith(("http://", "https://")), f"{source.rstrip('/')}/{name}"

    def download(address: str, file: str, _: object) -> None:
        if is_address:
            print(f"Downloading {name}", file=sys.stderr)
            pooch.HTTPDownloader(progressbar=True, timeout=PATIENCE)(address, file, None)
        else:
            shutil.copyfile(Path(source, name).expanduser(), file)

    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(pooch.retrieve(place, checksum, name, cache(), downloader=download))
    except requests.HTTPError as error:
        raise PlainError(f"The server refused: {error}. {WAY_ON}") from None
    except requests.RequestException:
        raise PlainError(
            f"Could not fetch {place}: the connection failed or stalled. {WAY_ON}"
        ) from None
    except FileNotFoundError:
        raise PlainError(
            f"There is no {name} in {source}. It must hold Pyodide {VERSION} in full."
        ) from None
    except ValueError:
        raise PlainError(
            f"{place} is not the file of Pyodide {VERSION}: its checksum differs, so it was not "
            f"used. A school's web filter can cause that. {WAY_ON}"
        ) from None


def copy_pyodide(source: str, wanted: Iterable[str], folder: Path) -> dict[str, Any]:
    """Copy in the runtime, and these packages with all that they need. Return their lock."""
    lock: dict[str, Any] = json.loads(fetch(source, LOCK, CHECKSUMS[LOCK]).read_bytes())
    every, waiting = lock["packages"], list(wanted)
    lock["packages"] = {}
    while waiting:
        name = waiting.pop()
        package = lock["packages"][name] = every[name]
        waiting += package["depends"]
    wheels = {package["file_name"]: package["sha256"] for package in lock["packages"].values()}
    for name, checksum in (CHECKSUMS | wheels).items():
        # Many web servers do not know that .mjs is JavaScript, and then no browser will run it.
        shutil.copyfile(fetch(source, name, checksum), folder / name.replace(".mjs", ".js"))
    return lock
