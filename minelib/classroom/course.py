"""Where the lessons are, and where in them each exercise is taught."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parents[1]


class Place(NamedTuple):
    lesson: str  # its title
    section: str

    def __str__(self) -> str:
        return f'lesson {self.lesson.split()[0]}, "{self.section}"'


def originals() -> list[Path]:
    """Return the lessons in order: from inside an installed wheel, or from the checkout."""
    home = PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
    return sorted(home.glob("notebooks/[0-9][0-9]_*.ipynb"))


@cache
def places() -> dict[str, Place]:
    """Return the place of each write exercise, in the order of the course."""
    found = {}
    for path in originals():
        headings: list[str] = []
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                headings += re.findall(r"(?m)^##? (.+)", source)
            elif checked := re.fullmatch(r"check\((\w+)\)", source):
                found[checked[1]] = Place(headings[0], headings[-1])
    return found
