"""A function's source, the helpers that it calls, and a fingerprint of both."""

import ast
import dis
import hashlib
import inspect
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

from minelib.checking.kinds import Function
from minelib.checking.muffling import running_shell


def is_stub(function: Function) -> bool:
    """Tell whether the body holds nothing but a docstring, `...` or `pass`."""
    return inspect.isfunction(function) and steps_of(function) == steps_of(lambda: None)


def steps_of(function: Function) -> list[tuple[str, object]]:
    """Return the compiled steps. Their names change with each Python, so only compare them."""
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def source_of(function: Any) -> str | None:
    """Return the source, or None where Python has not kept it."""
    try:
        return textwrap.dedent(inspect.getsource(function)).strip()
    except (OSError, TypeError):  # Under %%time, for one, only the notebook's history has it.
        cells = (dict(definitions(cell)) for cell in cells_run(function))
        return next(filter(None, (cell.get(function.__name__) for cell in cells)), None)


def cells_run(function: Any) -> list[str]:
    """Return the cells that have been run, the latest first, if the function is a notebook's."""
    shell, home = running_shell(), getattr(inspect.unwrap(function), "__globals__", None)
    return shell.history_manager.input_hist_raw[::-1] if shell and shell.user_ns is home else []


def statements(cell: str) -> list[ast.stmt] | None:
    """Parse a notebook's cell, passing over IPython's own lines. Return None if Python cannot."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(re.sub(r"(?m)^[%!].*", "", cell)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def definitions(cell: str) -> Iterator[tuple[str, str | None]]:
    """Yield each function's name and source, which is None if the cell cannot be parsed."""
    if "def " not in cell and "lambda" not in cell:
        return
    lines = re.split(r"\r\n|\r|\n", cell)
    if (nodes := statements("\n".join(lines))) is None:
        yield from ((name, None) for name in re.findall(r"(?m)^def (\w+)", cell))
    for node in nodes or ():
        match node:
            case ast.FunctionDef(name=name, decorator_list=decorators):
                first = decorators[0].lineno if decorators else node.lineno
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                first = node.lineno
            case _:
                continue
        yield name, "\n".join(lines[first - 1 : node.end_lineno]).strip()


def global_names(source: str) -> list[str]:
    """Return the names that this code looks up outside its own functions."""
    names, tables = [], [symtable.symtable(source, "<learner>", "exec")]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        names += [s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()]
    return list(dict.fromkeys(names))


def fingerprint(source: str) -> str:
    """Hash a function's lines. Blank lines, trailing spaces and comment lines do not count."""
    lines = [line.rstrip() for line in source.splitlines()]
    code = [line for line in lines if line and not line.lstrip().startswith("#")]
    return hashlib.sha256("\n".join(code).encode("utf-8", "replace")).hexdigest()[:16]


def own_functions(function: Function, name: str) -> dict[str, Function]:
    """Return the function, and each of the learner's own that it calls, however indirectly."""
    found: dict[str, Function] = {}
    waiting: list[tuple[str, Any]] = [(name, function)]
    home = getattr(function, "__module__", 1)
    while waiting:
        name, current = waiting.pop()
        if not callable(current) or getattr(current, "__module__", 0) != home:
            continue
        current = inspect.unwrap(current)
        if inspect.isfunction(current) and current not in found.values():
            found[name if current.__name__ == "<lambda>" else current.__name__] = current
            used = names_in(current.__code__)
            waiting += [(other, current.__globals__.get(other)) for other in used]
    return found


def latest(function: Function, name: str) -> Function:
    """Follow the learner's edits: running the cell again makes a new function of the same name."""
    home = getattr(function, "__globals__", {})
    is_top_level = getattr(function, "__qualname__", "") in (name, "<lambda>")
    return home[name] if is_top_level and callable(home.get(name)) else function


def names_in(code: CodeType) -> list[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*code.co_names, *(name for part in inner for name in names_in(part))]


def fingerprints(function: Function, name: str) -> dict[str, str]:
    sources = {key: source_of(own) for key, own in own_functions(function, name).items()}
    return {key: fingerprint(source) for key, source in sources.items() if source}
