import builtins
import gc
import itertools
import sys
import threading
import time

import pytest

from minelib.exercises import check, guard
from minelib.exercises.answers import as_is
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


def test_the_limits_add_up_to_under_three_seconds():
    assert guard.SECONDS + 2 * guard.SECONDS_ONCE_STOPPED < 2.5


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


def test_no_exception_arrives_after_a_call_has_ended():
    """A second watchdog fires at every call, so shots meet every moment of a call's ending."""
    interval, done, stopped = sys.getswitchinterval(), threading.Event(), 0
    sys.setswitchinterval(1e-6)
    gc.disable()  # A shot that lands in the collector's callbacks is lost, with a warning.
    try:
        with guard.Guard() as guarded:

            def fire():
                shot = 0
                while not done.is_set():
                    if shot != (shot := guarded._calls):
                        guarded._stop(shot, guard.TOO_SLOW)

            threading.Thread(target=fire).start()
            for size in itertools.cycle(range(0, 9000, 37)):
                outcome = guarded.call(lambda n: len([1 for _ in range(n)]), (size,), as_is)
                stopped += isinstance(outcome, guard.Stopped)
                time.sleep(0)  # A late one would land here, and fail the test.
                assert outcome in (size, guard.Stopped())
                if stopped == 200:
                    break
    finally:
        done.set()
        gc.enable()
        sys.setswitchinterval(interval)


def test_doubling_is_stopped_before_it_fills_the_machine():
    namespace = define("def wrap32(n):\n global text\n text = 'x'\n while True: text += text")
    assert check(namespace["wrap32"], quiet=True).mistake == "never-finishes"
    assert len(namespace.pop("text")) <= 2**31


def test_a_slow_import_is_not_taken_for_a_loop(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import time\ntime.sleep(1.2)", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(guard, "SECONDS", 0.6)
    assert check(wrap32_with("import slow_library\nreturn number % 2**32"))
