"""The one explorer frame: controls on top, a picture, and a caption that says what it shows."""

import base64
import html
import traceback
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import ipywidgets as widgets
import traitlets

from minelib.checking.guard import Interrupted
from minelib.errors import PlainError
from minelib.views.painter import ROOM

Limits = dict[str, Callable[[Any], int]]  # a slider's top, worked out from the others' values

SEEDS = (0, 65535)
STYLE = """<style>
.minelib-explorer .widget-readout { min-width: 52px; }
.minelib-explorer .noUi-handle:focus-visible { outline: 3px solid var(--jp-brand-color1); }
.minelib-explorer > * { contain: content; }
.minelib-caption .widget-html-content { line-height: 1.4; white-space: pre-wrap; }
.minelib-explorer.jupyter-widgets-disconnected::before {
  content: "The kernel was restarted. Run the cells down to this one again to wake it.";
  font: bold var(--jp-ui-font-size2) var(--jp-ui-font-family); color: var(--jp-warn-color0);
}
.minelib-explorer.jupyter-widgets-disconnected > * { opacity: 0.4; }
.minelib-explorer .jupyter-widgets-disconnected::before { content: none; }
</style>"""


class Scene(NamedTuple):
    """What an explorer shows for one setting of its controls."""

    picture: bytes  # a PNG
    caption: str  # the picture in words, in up to three lines
    text: str = ""  # more detail, for the saved notebook's text form

    @property
    def url(self) -> bytes:
        """The picture as a data URL, which a browser loads some 4 ms sooner than bare bytes."""
        return b"data:image/png;base64," + base64.b64encode(self.picture)


class Slider(widgets.IntSlider):
    """A slider whose value is not sent back to the browser that it came from."""

    value = traitlets.CInt().tag(sync=True, echo_update=False)


def control(name: str, given: Any) -> Any:
    """Return a labelled slider for (start, lowest, highest), or for a slider of another kind."""
    made = Slider(*given[:2], max(given)) if isinstance(given, tuple) else given
    made.description, made.style.description_width = name.replace("_", " "), "76px"
    made.layout.width = "auto"
    return made


class Explorer(widgets.VBox):
    """Calls `show` with the controls' values, by name, whenever one of them changes.

    A slider that has `continuous_update=False` is taken to be slow, and says that it is working.
    """

    def __init__(
        self,
        show: Callable[..., Scene],
        controls: dict[str, Any],
        limits: Limits | None = None,
        *,
        height: int = ROOM[1],
        play: int = 0,
        extras: Sequence[widgets.Widget] = (),
        picture: widgets.Widget | None = None,
    ) -> None:
        self.show, self.limits = show, limits or {}
        self.controls = controls = {name: control(name, given) for name, given in controls.items()}
        self.error: BaseException | None = None
        self._wanted = self.values()
        self._adjusting = False
        self._adjust(*self._valid_values())
        self.scene = show(**self.values())

        if play:
            extras = [play_button(next(iter(controls.values())), play)]
        self.picture = picture or widgets.Image(value=self.scene.url, format="url")
        self.picture.layout = {"max_width": "100%", "max_height": "100%", "margin": "0"}
        self.caption = widgets.HTML(layout={"min_height": "58px", "max_width": f"{ROOM[0]}px"})
        self.caption.add_class("minelib-caption")
        narrowest = 380 if len(controls) + len(extras) in (1, 2, 4) else 260  # 2 or 3 to a row
        columns = {"grid_template_columns": f"repeat(auto-fill, minmax({narrowest}px, 1fr))"}
        panel = widgets.GridBox([*controls.values(), *extras], layout=columns)
        # The stage keeps its height, so nothing on the page moves when the picture shrinks.
        stage = widgets.Box(
            [self.picture],
            layout={"height": f"{height}px", "align_items": "flex-start", "overflow": "hidden"},
        )
        style = widgets.HTML(STYLE, layout={"display": "none"})
        super().__init__([style, panel, stage, self.caption], layout={"max_width": "920px"})
        self.add_class("minelib-explorer")
        self._present(self.scene)
        for name, made in controls.items():
            made.observe(lambda _, name=name: self._moved(name), "value")

    def values(self) -> dict[str, Any]:
        return {name: made.value for name, made in self.controls.items()}

    def _moved(self, name: str) -> None:
        if self._adjusting:
            return
        self._wanted[name] = self.controls[name].value
        if not getattr(self.controls[name], "continuous_update", True):
            self._say("Working…")
        self.refresh()

    def refresh(self) -> None:
        """Redraw. A callback's exception would only reach a hidden log, so show it here."""
        try:
            values, tops = self._valid_values()
            try:
                self.scene, self.error = self.show(**values), None
                self._present(self.scene)
            finally:
                self._adjust(values, tops)  # After the picture, which is what the eye waits for.
        except (Exception, KeyboardInterrupt) as error:
            self.error = error
            details = "".join(traceback.format_exception(error, limit=-1))
            is_plain = isinstance(error, PlainError | Interrupted)
            self._say(str(error) if is_plain else f"Cannot draw. {details}")
        self.picture.layout.visibility = "hidden" if self.error else None

    def _valid_values(self) -> tuple[dict[str, Any], dict[str, int]]:
        """Lower each value that has run out of room. It comes back when the room does."""
        values, tops = dict(self._wanted), {}
        for name, limit in self.limits.items():
            tops[name] = limit(SimpleNamespace(**values))
            values[name] = min(values[name], tops[name])
        return values, tops

    def _adjust(self, values: dict[str, Any], tops: dict[str, int]) -> None:
        self._adjusting = True
        try:
            for name, top in tops.items():
                # In this order, and in two messages: the browser cuts a value to the old top.
                self.controls[name].max = top
                self.controls[name].value = values[name]
        finally:
            self._adjusting = False

    def _present(self, scene: Scene) -> None:
        self.picture.value = scene.url
        self._say(scene.caption)

    def _say(self, text: str) -> None:
        self.caption.value = f'<div role="status">{html.escape(text)}</div>'

    def __repr__(self) -> str:
        return f"{self.scene.caption}\n{self.scene.text}".strip()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Add a still picture and a text form, for readers with no kernel, and for nbval."""
        still = base64.b64encode(self.scene.picture).decode("ascii")
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "image/png": still,
        }


def play_button(steps: widgets.IntSlider, milliseconds: int) -> widgets.Play:
    """Return buttons that move a slider by themselves."""
    play = widgets.Play(steps.value, steps.min, steps.max, interval=milliseconds, show_repeat=False)
    widgets.jslink((play, "value"), (steps, "value"))
    widgets.dlink((steps, "max"), (play, "max"))
    return play


def explorer(
    limits: Limits | None = None, play: int = 0, **sliders: tuple[int, int, int]
) -> Callable[[Callable[..., Scene]], Callable[[], Explorer]]:
    """Put a function on sliders. `play` adds buttons that step the first, so many ms apart."""

    def decorate(show: Callable[..., Scene]) -> Callable[[], Explorer]:
        def make() -> Explorer:
            return Explorer(show, sliders, limits, play=play)

        make.__name__, make.__doc__ = show.__name__, show.__doc__
        return make

    return decorate
