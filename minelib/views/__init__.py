"""Pictures and explorers. Each name is loaded when it is first used, so a lesson starts quickly."""

from importlib import import_module
from typing import Any

_HOMES = {
    "draw": "figure",
    "play": "playing",
    "race": "timing",
    "board_explorer": "explorers.board",
    "clock_explorer": "explorers.clock",
    "period_explorer": "explorers.period",
    "cell_explorer": "explorers.cell",
    "bits_explorer": "explorers.word",
    "wrap_explorer": "explorers.no_wrap",
    "wrong_step_explorer": "explorers.no_wrap",
    "language_explorer": "explorers.languages",
    "zone_explorer": "explorers.zone",
    "zone_size_explorer": "explorers.zone",
    "attempt_explorer": "explorers.attempts",
    "window_explorer": "explorers.window",
    "ask_or_tell_explorer": "explorers.ask_or_tell",
    "layer_explorer": "explorers.layers",
    "swap_explorer": "explorers.swapped",
    "shared_row_explorer": "explorers.shared_rows",
    "classic_explorer": "explorers.classic",
    "path_explorer": "explorers.path",
    "progress_explorer": "explorers.progress",
    "trap_explorer": "explorers.traps",
    "fairness_explorer": "explorers.fairness",
    "pairs_explorer": "explorers.pairs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
