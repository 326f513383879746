"""An explorer's picture and caption on the page: live, and as the still that a notebook saves."""

from html import escape
from pathlib import Path

import anywidget
import traitlets

from minelib.views.svg import OWN_THEME, Picture

NOTHING = Picture(0, 0, "", "")
WAKE = (
    "This is a still picture, from when its cell last ran. To wake it, choose Run → Run All Cells."
)
# The still follows the widget's own output, and only one of the two is shown. So a reopened lesson
# hides Jupyter's "model not found". The line waits a moment, as the widget may be on its way.
STILL_STYLE = """<style>
.jp-OutputArea-child:has(.minelib-explorer) + .jp-OutputArea-child:has(.minelib-still),
.jp-OutputArea-child:has(+ * .minelib-still):not(:has(.minelib-explorer)) { display: none }
.minelib-still > b { animation: minelib-wait 1s }
@keyframes minelib-wait { from, to { visibility: hidden } }
</style>"""


def source(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Stage(anywidget.AnyWidget):
    _esm = source("stage.js") + "export default { render: (given) => void showStage(given) };"
    _css = source("stage.css")
    size = traitlets.Tuple((0, 0)).tag(sync=True)
    parts = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    tables = traitlets.Unicode().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)

    def present(self, picture: Picture | None, caption: str) -> None:
        with self.hold_sync():  # One message, with only what has changed.
            width, height, self.parts, self.description, self.tables = picture or NOTHING
            self.size, self.caption = (width, height), caption


def still(picture: Picture | None, caption: str) -> dict[str, str]:
    """Return an output for readers with no kernel."""
    image = f"<div>{picture.image()}</div>" if picture else ""
    words = escape(caption).replace("\n", "<br>")
    page = f'<div class="minelib-still">{STILL_STYLE}<b>{WAKE}</b>{image}<div>{words}</div></div>'
    return {"text/html": page} | ({"image/svg+xml": picture.svg(OWN_THEME)} if picture else {})
