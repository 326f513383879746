"""Timing, and printing one line of the benchmark."""

import statistics
import time
from collections.abc import Callable


def seconds(job: Callable[[], object], runs: int = 5) -> float:
    """Return the median time of a job."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def line(name: str, ours: float, other: float, verdict: str, note: str) -> None:
    print(
        f"{name:<46} {1000 * ours:9.2f} ms {1000 * other:9.2f} ms  {verdict}  {note}".rstrip(),
        flush=True,
    )


def goal(met: bool, words: str) -> str:
    return f"[{words}: {'met' if met else 'MISSED'}]"


def quicker(name: str, ours: float, baseline: float, at_least: float = 2, note: str = "") -> None:
    ratio = baseline / ours
    line(
        name,
        ours,
        baseline,
        f"{ratio:6.1f}x as quick {goal(ratio >= at_least, f'{at_least}x')}",
        note,
    )


def within(name: str, ours: float, baseline: float, at_most: float = 0, note: str = "") -> None:
    ratio = ours / baseline
    aim = goal(ratio <= at_most, f"{at_most}x") if at_most else ""
    line(name, ours, baseline, f"{ratio:6.2f}x as long  {aim}", note)


def heading(text: str) -> None:
    print(f"\n{text:<52} ours     baseline")
