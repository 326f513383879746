"""Record the README's animation from the first lesson, in a real JupyterLab.

python -m scripts.record_animation
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from scripts.browser import centre, handle, run_all, running_lab

ANIMATION = Path(__file__).resolve().parents[1] / "docs" / "slider.gif"
DRAGS = {"mines": [3] * 6 + [-3] * 6, "click x": [-8] * 7 + [8] * 7, "seed": [9] * 6}  # in pixels


def record(home: Path) -> list[Image.Image]:
    frames = []
    with running_lab(home) as lab, lab.open() as page:
        run_all(page)
        expect(page.locator(".minelib-explorer")).to_have_count(2)
        explorer = page.locator(".minelib-explorer").last
        centre(explorer)
        page.wait_for_timeout(1000)
        for label, moves in DRAGS.items():
            grip = handle(explorer, label).bounding_box()
            assert grip
            x, y = grip["x"] + grip["width"] / 2, grip["y"] + grip["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            for move in moves:
                page.mouse.move(x := x + move, y)
                page.wait_for_timeout(100)
                frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
            page.mouse.up()
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shots = record(Path(folder))
    palette = shots[0].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(ANIMATION, save_all=True, append_images=rest, duration=180, loop=0)
