"""Fetching Pyodide from a server of our own, and putting a site in its folder."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from minelib.classroom import pyodide, site, wheels
from minelib.classroom.site_folder import put_site
from minelib.errors import PlainError
from scripts.browser import free_port
from scripts.site import serving

CONTENT = b"the file" * 1000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def an_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MINELIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        manner = self.path.split("/")[1]
        self.send_response(404 if manner == "missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"good": CONTENT, "wrong": CONTENT.upper()}.get(manner, CONTENT[:99]))
        if manner == "stalls":
            self.wfile.flush()
            threading.Event().wait(2)

    def log_message(self, *_):
        pass


def test_a_download_shows_progress_and_is_kept_and_checked_again(capsys):
    with serving(Mirror) as server:
        source = f"http://127.0.0.1:{server.server_port}/good"
        file = pyodide.fetch(source, "a.wasm", CHECKSUM)
        assert "100%" in capsys.readouterr().err
        file.write_bytes(b"rotten")
        pyodide.fetch(source, "a.wasm", CHECKSUM)
    assert pyodide.fetch(source, "a.wasm", CHECKSUM).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("manner", "told"),
    [
        ("missing", "404"),
        ("wrong", "checksum differs"),
        ("stalls", "stalled"),
        ("breaks", "failed"),
    ],
)
def test_a_bad_download_is_told_and_leaves_nothing(minelib_command, monkeypatch, manner, told):
    monkeypatch.setattr(pyodide, "PATIENCE", 0.5)
    with serving(Mirror) as server:
        source = f"http://127.0.0.1:{server.server_port}/{manner}"
        result = minelib_command("site", "out", "--pyodide", source)
    assert result.exit_code == 1 and told in result.stderr and "--pyodide FOLDER" in result.stderr
    assert [path.name for path in Path().iterdir()] == ["cache"] and not [
        *pyodide.cache().iterdir()
    ]


def test_with_no_network_it_says_how_to_go_on(minelib_command, monkeypatch):
    monkeypatch.setattr(pyodide, "OFFICIAL", f"http://127.0.0.1:{free_port()}/")
    assert "Try again when you are online" in minelib_command("site", "out").stderr
    assert (
        "There is no pyodide-lock.json in ."
        in minelib_command("site", "out", "--pyodide", ".").stderr
    )


def making(**files):
    def build(work):
        for name, text in files.items():
            (work / "site/lab").mkdir(parents=True, exist_ok=True)
            (work / "site/lab" / name).write_text(text, encoding="utf-8")
        return work / "site"

    return build


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.name: path.read_bytes() for path in files if path.suffix != ".json"}


def test_a_rebuild_replaces_our_files_and_keeps_theirs(tmp_path):
    folder = tmp_path / "www/site"
    put_site(folder, making(a="old", b="old"))
    (folder / ".git/refs").mkdir(parents=True)
    (folder / "lab/CNAME").write_bytes(b"theirs")
    for _ in range(2):
        put_site(folder, making(a="new"))
    assert (
        contents(folder.parent) == {"a": b"new", "CNAME": b"theirs"}
        and (folder / ".git/refs").is_dir()
    )
    with pytest.raises(PlainError, match="CNAME is yours"):
        put_site(folder, making(CNAME="ours"))


@pytest.mark.parametrize("when", ["building", "moving"])
def test_a_broken_off_build_leaves_the_old_site_whole(tmp_path, monkeypatch, when):
    put_site(tmp_path / "site", making(a="old"))
    rename = Path.rename

    def interrupt(*_):
        raise KeyboardInterrupt

    def build(work):
        made = making(a="new")(work)
        monkeypatch.setattr(
            Path, "rename", lambda p, to: (interrupt if p == made else rename)(p, to)
        )
        return interrupt() if when == "building" else made

    with pytest.raises(KeyboardInterrupt):
        put_site(tmp_path / "site", build)
    assert [path.name for path in tmp_path.iterdir()] == ["site"] and contents(tmp_path) == {
        "a": b"old"
    }


@pytest.mark.parametrize(("folder", "told"), [("mine", "is not empty"), (".", "You are inside")])
def test_any_other_folder_is_refused(minelib_command, folder, told):
    Path("mine").mkdir()
    Path("mine/index.html").write_bytes(b"mine")
    assert told in minelib_command("site", folder).stderr
    assert contents(Path()) == {"index.html": b"mine"}


def test_the_browser_gets_no_server_and_no_path_of_this_computer():
    names = set(wheels.with_dependencies(site.FROM_HERE, provided={"packaging"}))
    assert {"traitlets", "comm", "jedi"} <= names and not {"psutil", "pexpect", "tornado"} & names
    here = json.dumps(str(wheels.PACKAGE.parent))[1:-1].encode()
    files = [path for path in wheels.minelib_files().values() if path.suffix not in wheels.LEFT_OUT]
    assert files and not [path for path in files if here in path.read_bytes()]
