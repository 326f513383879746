"""Install minelib into a private environment, then run it.

python start.py             open the lessons in JupyterLab
python start.py test        run the tests
python start.py site FOLDER build the course as a web site
python start.py COMMAND     run a minelib command, such as doctor or --help
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = str(HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(package: str, stamp: str, afresh: bool) -> None:
    """Install `package`. The stamp is written last, so a broken-off install starts again."""
    wanted, done = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes(), HOME / stamp
    if done.exists() and done.read_bytes() == wanted and os.path.exists(PYTHON):
        return
    print("Installing into .venv. This needs the internet, once.", file=sys.stderr)
    if afresh:
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(HOME)], check=True)
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", package]
    subprocess.run(pip, cwd=ROOT, stdout=sys.stderr, check=True)
    done.write_bytes(wanted)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file has to start on an older Python)
        sys.exit(f"minelib needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = words[:1] == ["test"]
    try:
        install(".", "installed", afresh=True)
        if testing:  # On top, so that failing here leaves the lessons working.
            install(".[test]", "installed-for-tests", afresh=False)
        elif words[:1] == ["site"]:
            install(".[site]", "installed-for-site", afresh=False)
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The install did not finish: see above. Run the same command to try again.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start.
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT)
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        # In the checkout, so that the learner finds the same my-lessons folder every time.
        words = ["lab", "--usual-folder", str(ROOT / "my-lessons"), *words]
    # With -P, a learner's own minelib.py or random.py in this folder is not imported for ours.
    return subprocess.call([PYTHON, "-P", "-m", "minelib", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
