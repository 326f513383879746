"""The one explorer frame: controls on top, a picture, and a caption that says what it shows."""

import traceback
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import ipywidgets as widgets
import traitlets
from IPython.display import display

from minelib.checking.guard import Interrupted
from minelib.errors import PlainError
from minelib.views.stage import Stage, still
from minelib.views.svg import Picture

Limits = dict[str, Callable[[Any], int]]  # a slider's top, worked out from the others' values

SEEDS = (0, 65535)


class Scene(NamedTuple):
    """What an explorer shows for one setting of its controls."""

    picture: Picture | None
    caption: str  # the picture in words, in up to three lines
    text: str = ""  # more detail, for the saved notebook's text form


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
        play: int = 0,
        extras: Sequence[widgets.Widget] = (),
        stage: Stage | None = None,
    ) -> None:
        self.show, self.limits, self.stage = show, limits or {}, stage or Stage()
        self.controls = {name: control(name, given) for name, given in controls.items()}
        self.error: BaseException | None = None
        self._wanted = self.values()
        self._adjusting = False
        self._adjust(*self._valid_values())
        self.scene = show(**self.values())
        self.stage.present(self.scene.picture, self.scene.caption)

        parts = [*self.controls.values(), *extras]
        parts += [play_button(parts[0], play)] if play else []
        narrowest = 380 if len(parts) in (1, 2, 4) else 260  # 2 or 3 to a row, where there is room
        columns = f"repeat(auto-fill, minmax(min({narrowest}px, 100%), 1fr))"
        panel = widgets.GridBox(parts, layout={"grid_template_columns": columns})
        super().__init__([panel, self.stage])
        self.add_class("minelib-explorer")
        for name, made in self.controls.items():
            made.observe(lambda _, name=name: self._moved(name), "value")

    def values(self) -> dict[str, Any]:
        return {name: made.value for name, made in self.controls.items()}

    def _moved(self, name: str) -> None:
        if self._adjusting:
            return
        self._wanted[name] = self.controls[name].value
        if not getattr(self.controls[name], "continuous_update", True):
            self.stage.caption = "Working…"
        self.refresh()

    def refresh(self) -> None:
        """Redraw. A callback's exception would only reach a hidden log, so show it here."""
        try:
            values, tops = self._valid_values()
            try:
                self.scene, self.error = self.show(**values), None
                self.stage.present(self.scene.picture, self.scene.caption)
            finally:
                self._adjust(values, tops)  # After the picture, which is what the eye waits for.
        except (Exception, KeyboardInterrupt) as error:
            self.error = error
            details = "".join(traceback.format_exception(error, limit=-1))
            is_plain = isinstance(error, PlainError | Interrupted)
            self.stage.present(None, str(error) if is_plain else f"Cannot draw. {details}")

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

    def __repr__(self) -> str:
        return f"{self.scene.caption}\n{self.scene.text}".strip()

    def _ipython_display_(self) -> None:
        """Show the widget, and then a still with a text form: for a reopened lesson, and nbval."""
        display(self._repr_mimebundle_() | {"text/plain": ""}, raw=True)
        display(
            still(self.scene.picture, self.scene.caption) | {"text/plain": repr(self)}, raw=True
        )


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
