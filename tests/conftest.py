import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from minelib.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def minelib_command(tmp_path, monkeypatch):
    """Run the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=b""):
        return CliRunner().invoke(main, list(map(str, words)), input=typed, catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    from scripts.browser import find_chromium, running_lab

    if not find_chromium():
        reason = "No Chromium on PATH. Install it, or set MINELIB_CHROMIUM to Chrome's path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
