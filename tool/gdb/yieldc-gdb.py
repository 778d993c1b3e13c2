"""Adds yc-backtrace, yc-locals and yc-print to gdb. Load it with: source yieldc-gdb.py

Debug information can't tell which of a frame's overlaid fields are in use. So lowered code that is
built without optimisation, or with -DYC_DEBUG, holds a string yc_map_NAME for each coroutine:

    "STATE LINE variable=field ... >callee's field; STATE LINE ..."

An entry "@FIRST LAST variable=field" is a local that lives only in the frame, and its lines.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Optional

import gdb

FRAME_PREFIX = "yc_frame_"
# Before an allocated frame lie four pointers: its caller, its yc_type, and two for the allocator.
LINK_WORDS = 4


@dataclass(frozen=True)
class Stop:
    """Where a frame waits in one state, and what it holds there."""

    file: str
    line: int
    variables: dict[str, str]
    callee: Optional[str]


def coroutine_name(frame: gdb.Value) -> str:
    return str(frame.type.strip_typedefs().tag).removeprefix(FRAME_PREFIX)


def member(frame: gdb.Value, path: str) -> gdb.Value:
    return reduce(lambda value, name: value[name], path.split("."), frame)


def state_of(frame: gdb.Value) -> int:
    return int(frame[frame.type.strip_typedefs().fields()[0]])


def map_of(frame: gdb.Value) -> Optional[gdb.Symbol]:
    """None if it was compiled without one. Static coroutines of several files may share a name."""
    frame_type = frame.type.strip_typedefs().unqualified()
    symbols = gdb.lookup_static_symbols("yc_map_" + coroutine_name(frame))
    if len(symbols) > 1:
        symbols = [
            symbol
            for symbol in symbols
            if gdb.lookup_type(str(frame_type), symbol.symtab.static_block()) == frame_type
        ]
    return symbols[0] if len(symbols) == 1 else None


def entries_of(debug_map: gdb.Symbol) -> list[list[str]]:
    return [entry.split() for entry in debug_map.value().string("utf-8").split(";")]


def stops_of(frame: gdb.Value) -> Optional[dict[int, Stop]]:
    debug_map = map_of(frame)
    if debug_map is None:
        return None
    stops = {}
    for state, line, *items in entries_of(debug_map):
        if state.startswith("@"):
            continue
        variables = {name: path for name, _, path in (i.partition("=") for i in items) if path}
        callee = next((item[1:] for item in items if item.startswith(">")), None)
        stops[int(state)] = Stop(debug_map.symtab.filename, int(line), variables, callee)
    return stops


def typed_frame(address: gdb.Value, description: gdb.Value) -> gdb.Value:
    """The frame at `address`, given a pointer to its yc_type."""
    name = FRAME_PREFIX + description["name"].string("utf-8")
    # The step function's file is the one that knows the struct, should two share the name.
    home = gdb.block_for_pc(int(description["step"]))
    return address.cast(gdb.lookup_type("struct " + name, home).pointer()).dereference()


def allocated_frames(driven: gdb.Value) -> Iterator[gdb.Value]:
    """The frames that recursion and calls across files put above `driven`, innermost first."""
    words = gdb.lookup_type("void").pointer().pointer()
    for field in driven.type.strip_typedefs().fields():
        if field.type.strip_typedefs().tag != "yc_chain":
            continue
        address = driven[field]["innermost"]
        while int(address) != 0:
            link = address.cast(words) - LINK_WORDS
            yield typed_frame(address, link[1].cast(gdb.lookup_type("struct yc_type").pointer()))
            address = link[0]


def describe(frame: gdb.Value) -> Iterator[str]:
    """A paragraph for `frame` and for each callee embedded in it, innermost first."""
    name, state, stops = coroutine_name(frame), state_of(frame), stops_of(frame)
    if any("yc_stackful" in str(field.type) for field in frame.type.strip_typedefs().fields()):
        yield f"{name} runs on a stack of its own"
    elif stops is None:
        yield f"{name} in state {state} (for lines, locals and callees, build with -DYC_DEBUG)"
    elif state not in stops:
        yield f"{name} has finished"
    else:
        stop = stops[state]
        if stop.callee:
            yield from describe(member(frame, stop.callee))
        lines = [f"{name} at {stop.file}:{stop.line}" + (" (not started)" if state == 0 else "")]
        lines += [f"        {v} = {member(frame, path)}" for v, path in stop.variables.items()]
        yield "\n".join(lines)


def frame_of(expression: str) -> gdb.Value:
    value = gdb.parse_and_eval(expression)
    while value.type.strip_typedefs().code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF):
        value = value.referenced_value()
    tag = value.type.strip_typedefs().tag or ""
    if tag == "yc_handle":
        return typed_frame(value["frame"], value["type"])
    if not tag.startswith(FRAME_PREFIX):
        raise gdb.GdbError(f"'{expression}' is of type {value.type}, not a frame or a yc_handle.")
    return value


def real_locals() -> dict[str, gdb.Symbol]:
    """Those of the selected stack frame that gdb knows, with inner blocks hiding outer ones."""
    found: dict[str, gdb.Symbol] = {}
    block = gdb.selected_frame().block()
    while True:
        found = {s.name: s for s in block if s.is_variable or s.is_argument} | found
        if block.function:
            return found
        block = block.superblock


def resident_locals() -> dict[str, str]:
    """An expression for each local in scope that lives in the running coroutine's frame."""
    selected, real = gdb.selected_frame(), real_locals()
    pointer = next((s for s in real.values()
                    if s.is_argument and str(s.type).startswith("struct " + FRAME_PREFIX)), None)
    if pointer is None or not selected.name().startswith("yc_"):
        return {}
    debug_map = map_of(pointer.value(selected).dereference())
    if debug_map is None:
        raise gdb.GdbError("For the locals in a coroutine's frame, build with -DYC_DEBUG.")

    found = {}
    scopes = [(int(entry[0][1:]), int(entry[1]), entry[2])
              for entry in entries_of(debug_map) if entry[0].startswith("@")]
    for first, last, item in sorted(scopes, key=lambda scope: scope[0]):  # the innermost last
        name, _, path = item.partition("=")
        is_hidden = name in real and real[name].line > first
        if first <= selected.find_sal().line <= last and not is_hidden:
            found[name] = f"{pointer.name}->{path}"
    return found


@contextmanager
def plain_errors() -> Iterator[None]:
    """gdb shows any exception but GdbError as a fault of the script."""
    try:
        yield
    except RuntimeError as error:  # which gdb.error is
        raise gdb.GdbError(str(error)) from error


class Locals(gdb.Command):
    """Print a running coroutine's parameters and locals, with those that live in its frame."""

    def __init__(self) -> None:
        super().__init__("yc-locals", gdb.COMMAND_STACK, gdb.COMPLETE_NONE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            values = {name: symbol.value(gdb.selected_frame())
                      for name, symbol in real_locals().items()
                      if not re.match(r"(struct )?yc_(frame_|io |status$)", str(symbol.type))}
            for name, expression in resident_locals().items():
                values[name] = gdb.parse_and_eval(expression)
            for name in sorted(values):
                print(f"{name} = {values[name]}")


class Print(gdb.Command):
    """Like print, but it also knows the locals that live in the running coroutine's frame.

    Usage: yc-print[/FORMAT] EXPRESSION"""

    # The format, literals and members come first, so as not to be taken for a local.
    WORD = re.compile(r"""^/\w+|"(\\.|[^"])*"|'(\\.|[^'])*'|(\.|->)\s*\w+|[\w$]+""")

    def __init__(self) -> None:
        super().__init__("yc-print", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            residents = resident_locals()
            gdb.execute("print " + self.WORD.sub(lambda m: residents.get(m[0], m[0]), argument))


class Backtrace(gdb.Command):
    """Print where a suspended coroutine waits, and its locals.

    Usage: yc-backtrace EXPRESSION
    EXPRESSION is a frame, a yc_handle, or a pointer to either."""

    def __init__(self) -> None:
        super().__init__("yc-backtrace", gdb.COMMAND_STACK, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument:
            raise gdb.GdbError("Usage: yc-backtrace EXPRESSION")
        with plain_errors():
            driven = frame_of(argument)
            frames = [*allocated_frames(driven), driven]
            for number, text in enumerate(text for frame in frames for text in describe(frame)):
                print(f"#{number:<2} {text}")


Backtrace()
Locals()
Print()
