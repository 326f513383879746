"""An explorer that runs the learner's function beside ours."""

from typing import TYPE_CHECKING

from minelib.exercises import wording
from minelib.exercises.answers import shorten
from minelib.exercises.catalogue import by_name
from minelib.exercises.checker import is_placeholder, name_of, unknown
from minelib.exercises.guard import Guard, Raised, Stopped
from minelib.exercises.judge import Trial
from minelib.exercises.kinds import Args, Exercise, Function
from minelib.exercises.source import is_stub
from minelib.exercises.verdict import Verdict

if TYPE_CHECKING:
    from minelib.views.frame import Explorer


def compare(function: Function) -> "Explorer | Verdict":
    """Show your function's answer beside ours, on sliders, with the differences crossed."""
    from minelib.views.frame import Explorer, Scene, slider  # check works without widgets

    exercises = {name: item for name, item in by_name(Exercise).items() if item.sliders}
    exercise = exercises.get(name_of(function)) if callable(function) else None
    if not exercise or not exercise.sliders or not exercise.picture:
        return unknown(name_of(function), list(exercises)).show()
    sliders, picture = exercise.sliders, exercise.picture

    def show(**values: int) -> Scene:
        args = sliders.arguments(**values)
        with Guard() as guard:
            trial = Trial(exercise, latest(function), guard)
            png = picture(trial.ask, *args)
        return Scene(png or b"", caption(trial, args))

    controls = {
        name: slider(name.replace("_", " "), *ends) for name, ends in sliders.ranges.items()
    }
    return Explorer(show, controls, sliders.limits, height=sliders.height)


def latest(function: Function) -> Function:
    """Follow the learner's edits: running the cell again makes a new function of the same name."""
    newer = getattr(function, "__globals__", {}).get(name_of(function))
    return newer if callable(newer) else function


def caption(trial: Trial, args: Args) -> str:
    name = trial.exercise.name
    args, got = trial.first_wrong or (args, None)
    call = wording.call_facts(trial.exercise.solution, args)[0][1]
    if is_stub(trial.function) or is_placeholder(got):
        return (
            f"{call}\nYou have not written {name} yet. When you have, run its cell and move a "
            "slider."
        )
    if trial.first_wrong is None:
        return f"{call}\nYours and ours agree."
    news = f"{call}\nYour function {wording.what_happened(got)}."
    if isinstance(got, Raised):
        return f"{news} {shorten(wording.error_text(got.error), 150)}"
    return news if isinstance(got, Stopped) else f"{news} Run check({name}) to find out more."
