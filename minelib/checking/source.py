"""A function's source, and the helpers and variables that it uses."""

import ast
import dis
import inspect
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

from minelib.checking.course import is_copy
from minelib.checking.kinds import Function
from minelib.checking.muffling import running_shell

YOURS, OURS = "<yours: ", "<ours: "  # how the file name of a function from `bring_in` starts


def origin(function: Any) -> str | None:
    """Return YOURS or OURS for a function that was brought in."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
    return next((start for start in (YOURS, OURS) if file.startswith(start)), None)


def is_own_frame(frame: FrameType, function: Function) -> bool:
    """Tell whether this runs code of the function's writer. What we lent lives beside theirs."""
    home = getattr(inspect.unwrap(function), "__globals__", None)
    return frame.f_globals is home and not frame.f_code.co_filename.startswith(OURS)


def is_stub(function: Function) -> bool:
    """Tell whether the body holds nothing but a docstring, `...` or `pass`."""
    return inspect.isfunction(function) and steps_of(function) == steps_of(lambda: None)


def first_gap(function: Function) -> str | None:
    """Return the first line in which `...` still stands for a value."""
    source, nodes = source_of(function) or "", nodes_in(function)
    # On a line of its own it does no harm, and in an index NumPy gives it a meaning.
    meant: list[ast.AST] = [node.value for node in nodes if isinstance(node, ast.Expr)]
    meant += [n for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)]
    gaps = [
        n.lineno for n in nodes if isinstance(n, ast.Constant) and n.value is ... and n not in meant
    ]
    return source.split("\n")[min(gaps) - 1].strip() if gaps else None


def is_unwritten(function: Function) -> bool:
    return is_stub(function) or bool(first_gap(function))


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
        return next(
            filter(None, (cell.get(getattr(function, "__name__", "")) for cell in cells)), None
        )


def plain_source(function: Function, body_only: bool = False) -> str:
    """Return one of our solutions as a learner would write it, without annotations."""
    source = source_of(function) or ""
    lines, node = source.split("\n"), ast.parse(source).body[0]
    assert isinstance(node, ast.FunctionDef)
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            part.annotation = None
        elif isinstance(part, ast.AnnAssign):
            note = f": {ast.get_source_segment(source, part.annotation)}"
            lines[part.lineno - 1] = lines[part.lineno - 1].replace(note, "", 1)
    if body_only:
        first = node.body[bool(ast.get_docstring(node))]
        return "\n".join(filter(str.strip, lines[first.lineno - 1 :]))
    body = lines[node.body[0].lineno - 1 :]
    return "\n".join([f"def {node.name}({ast.unparse(node.args)}):", *body])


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


def nodes_in(function: Function) -> list[ast.AST]:
    return [node for top in statements(source_of(function) or "") or () for node in ast.walk(top)]


def has_only_counted_loops(function: Function) -> bool:
    """Tell whether it and its helpers loop, and only over a `range` or a list written out."""
    nodes = [node for own in own_functions(function, "").values() for node in nodes_in(own)]
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While | ast.comprehension)]
    return bool(loops) and all(
        not isinstance(loop, ast.While) and ast.unparse(loop.iter).startswith(("range(", "[", "("))
        for loop in loops
    )


def idle_comparison(function: Function) -> int | None:
    """Return the number of the first line that compares, and does nothing with the result."""
    lines = (node for node in nodes_in(function) if isinstance(node, ast.Expr))
    return min((n.lineno for n in lines if isinstance(n.value, ast.Compare)), default=None)


def names_in(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> list[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return [part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, use)]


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
            used = [name for code in codes_in(current.__code__) for name in code.co_names]
            waiting += [(other, current.__globals__.get(other)) for other in used]
    return found


def latest(function: Function, name: str) -> Function:
    """Follow the learner's edits: running the cell again makes a new function of the same name."""
    home = getattr(function, "__globals__", {})
    name = function.__name__ if is_copy(function) else name
    is_top_level = getattr(function, "__qualname__", "") in (name, "<lambda>")
    return home[name] if is_top_level and callable(home.get(name)) else function


def codes_in(code: CodeType) -> list[CodeType]:
    """Return this code, and that of each function or comprehension inside it."""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [code, *(each for part in inner for each in codes_in(part))]


def own_steps(function: Function, alone: bool = False) -> list[dis.Instruction]:
    """Return the compiled steps of the function and, unless `alone`, of the learner's helpers."""
    found = list(own_functions(function, "").values())[: 1 if alone else None]
    return [
        s for own in found for code in codes_in(own.__code__) for s in dis.get_instructions(code)
    ]


def outside_variables(function: Function, alone: bool = False) -> dict[str, Any]:
    """Return the notebook's variables that the function uses: no functions, and no modules."""
    home = getattr(inspect.unwrap(function), "__globals__", {})
    names = [step.argval for step in own_steps(function, alone) if "_GLOBAL" in step.opname]
    values = {name: home[name] for name in names if name in home}
    return {n: v for n, v in values.items() if not callable(v) and not inspect.ismodule(v)}


def constants_in(function: Function) -> set[int]:
    loaded = [step.argval for step in own_steps(function) if step.opname.startswith("LOAD")]
    return {
        value for value in [*loaded, *outside_variables(function).values()] if type(value) is int
    }


def parameters_read(function: Function) -> set[str]:
    nodes = nodes_in(function)
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    return read & {node.arg for node in nodes if isinstance(node, ast.arg)}
