import builtins
import gc
import itertools
import signal
import subprocess
import sys
import threading
import time
import tracemalloc

import pytest

from minelib.checking import guard
from minelib.checking.alarm import AbortCall
from minelib.checking.answers import as_is
from minelib.exercises import check
from tests.helpers import define

LOOPS = {
    "one line": "while True: pass",
    "except Exception": "while True:\n try: number += 1\n except Exception: pass",
    "bare except": "while True:\n try: number += 1\n except: pass",
    "retried": "def spin():\n while True: pass\nwhile True:\n try: spin()\n except: continue",
    "retried twice over": "while True:\n try:\n  while True:\n   try:\n    while True: pass\n"
    "   except: pass\n except BaseException as error: print(error)",
    "swallowed, then answered": "try:\n while True: pass\nexcept: return number % 2**32",
    "printing": "while True: print('x' * 1000)",
    "growing": "items = []\nwhile True: items.append([number])",
    "sleeping": "import time\nwhile True: time.sleep(0.01)",
    "recursion": "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nreturn fib(99)",
    "generator": "while True: pass\nyield",
}


def wrap32_with(body):
    return define(
        "def wrap32(number):\n" + "".join(f" {line}\n" for line in body.split("\n")), "wrap32"
    )


# A shot that lands in one of the test tools' own callbacks is lost, and the next one follows.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_stopped(name, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    before = sys.stdout, sys.stdin, builtins.input, sys.gettrace()
    verdict = check(wrap32_with(LOOPS[name]), quiet=True)
    assert (verdict.status, verdict.mistake) == ("failed", "never-finishes")
    assert len(str(verdict)) < 1500
    assert (sys.stdout, sys.stdin, builtins.input, sys.gettrace()) == before


@pytest.fixture
def clock(monkeypatch):
    """The guard's clock, which moves only when the learner's function calls `wait`."""
    now = [0.0]
    monkeypatch.setattr(guard, "monotonic", lambda: now[0])
    return {
        "__name__": "learner",
        "now": now,
        "wait": lambda s: now.__setitem__(0, now[0] + s * guard.SLOWNESS),
    }


ZONE = "def in_safe_zone(x, y, a, b):\n wait({})\n return abs(x - a) < 2 > abs(y - b)"
STEP = "def next_value(s):\n wait(0.004)\n return (214013 * s + 2531011) % {} >> 16"
FAIR = """def fair_mines(w, h, n, rng):
    wait(0.004)
    return rng.sample([(x, y) for x in range(w) for y in range(h)], n)"""


@pytest.mark.parametrize(
    ("source", "status", "mistake", "news"),
    [
        (ZONE.format(0.004), "passed", None, "the 625 of 2,369 cases that there was time for"),
        (ZONE.format(0.004) + " and a < 20", "failed", None, "click_x=29"),
        (ZONE.format(1), "failed", "too-slow", "time for only 3 calls"),
        (STEP.format(2**32), "passed", None, "the 625 of 65,558 cases"),
        (STEP.format(2**32 - 1), "failed", "modulus-off-by-one", "wrong answer"),
        (FAIR, "failed", "too-slow", "time for only"),
    ],
)
def test_a_slow_answer_has_its_verdict_in_time(clock, source, status, mistake, news):
    verdict = check(define(source, source[4:].split("(")[0], clock), quiet=True)
    assert (verdict.status, verdict.mistake) == (status, mistake) and news in str(verdict)
    assert clock["now"][0] < 4.5 * guard.SLOWNESS


@pytest.mark.parametrize(
    ("loop", "mistake"),
    [
        ("for _ in range(n * (n > 20000))", "too-slow"),
        ("for _ in [0] * n * (n > 20000)", "too-slow"),
        ("while n > 20000", "never-finishes"),
    ],
)
def test_a_loop_over_a_range_is_never_called_endless(clock, loop, mistake):
    slowly = f"{loop}:\n  wait(0.01)\n  time.sleep(0.002)"
    right = "return len({minelib.next_value(state) for state in range(n)})"
    source = f"import time, minelib\ndef count_values(n):\n {slowly}\n {right}"
    assert check(define(source, "count_values", clock), quiet=True).mistake == mistake


@pytest.mark.parametrize(
    "line", ["pass", "from collections import deque", "try: import not_there\n  except: pass"]
)
def test_an_endless_loop_has_its_verdict_in_time(clock, line):
    loop = f"while True:\n  wait(0.01)\n  time.sleep(0.002)\n  {line}"
    source = f"import time\ndef cycle_length(s):\n {loop}"
    assert check(define(source, "cycle_length", clock), quiet=True).mistake == "never-finishes"
    assert clock["now"][0] < 4.5 * guard.SLOWNESS


@pytest.mark.parametrize(
    "body",
    [
        "return int(input('n? '))",
        "import sys\nreturn sys.stdin.readline()",
        "while True:\n try: return int(input())\n except: print('again')",
    ],
)
def test_input_gets_an_explanation(body):
    assert check(wrap32_with(body), quiet=True).mistake == "asks-for-input"


@pytest.mark.parametrize("body", ["raise SystemExit", "return wrap32(number)"])
def test_exit_and_endless_recursion_are_plain_errors(body):
    assert "raised an error" in str(check(wrap32_with(body), quiet=True))


def test_an_interrupt_gets_through_and_everything_is_put_back():
    before = sys.stdout
    with pytest.raises(KeyboardInterrupt) as caught:
        check(wrap32_with("raise KeyboardInterrupt"))
    assert sys.stdout is before and "Nothing is lost" in caught.value._render_traceback_()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="No signal can be sent to one thread")
def test_the_first_interrupt_of_a_long_sleep_gets_through(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.1)
    interrupt = threading.Timer(1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    interrupt.start()
    with pytest.raises(guard.Interrupted):
        check(wrap32_with("import time\ntime.sleep(60)"), quiet=True)


def test_a_check_inside_the_function_is_explained():
    source = "from minelib.exercises import check\ndef wrap32(n):\n check(wrap32)"
    assert "Take away its indent" in str(check(define(source, "wrap32"), quiet=True))


def test_no_exception_arrives_after_a_call_has_ended(monkeypatch):
    """The alarm rings whenever it can, so it meets every moment of a call's ending."""
    monkeypatch.setattr("minelib.checking.thread_alarm.PAUSE", 0)
    interval, aborted = sys.getswitchinterval(), 0
    sys.setswitchinterval(1e-6)
    gc.disable()  # A shot that lands in the collector's callbacks is lost, with a warning.
    try:
        with guard.alarm(lambda: True) as run:
            for size in itertools.cycle(range(0, 9000, 37)):
                try:
                    assert run(lambda size=size: len([1 for _ in range(size)])) == size
                except AbortCall:
                    aborted += 1
                time.sleep(0)  # A late one would land here, and fail the test.
                if aborted == 500:
                    break
    finally:
        gc.enable()
        sys.setswitchinterval(interval)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="Python 3.11 needs the thread")
def test_with_monitoring_there_is_no_thread_ctypes_or_psutil():
    script = """
import sys, threading
from minelib.checking import guard
sys.modules["ctypes"] = sys.modules["psutil"] = threading.Thread = None
assert "minelib.checking.thread_alarm" not in sys.modules
guard.MOST_GROWTH //= 10  # A busy machine would reach the time limit first.
with guard.Guard() as guarded:
    got = guarded.call(exec, ["items = []\\nwhile True: items.append(bytearray(10**7))", {}], id)
print(got.reason)"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"memory"


def test_doubling_is_stopped_before_it_fills_the_machine():
    namespace = define("def wrap32(n):\n global text\n text = 'x'\n while True: text += text")
    assert check(namespace["wrap32"], quiet=True).mistake == "never-finishes"
    assert len(namespace.pop("text")) <= 2**31


def test_a_slow_import_is_not_taken_for_a_loop(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import time\ntime.sleep(1.2)", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(guard, "SECONDS", 0.6)
    assert check(wrap32_with("import slow_library\nreturn number % 2**32"))


def test_a_long_call_that_does_not_grow_is_seldom_weighed():
    def count_weighed():
        seen, end = [0, 0], time.monotonic() + 0.6
        while time.monotonic() < end:
            time.sleep(0.001)
            seen[tracemalloc.is_tracing()] += 1
        return seen

    with guard.Guard() as guarded:
        free, weighed = guarded.call(count_weighed, (), as_is)
    assert 0 < weighed < free and not tracemalloc.is_tracing()
