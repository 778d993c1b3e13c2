"""Adds the command yc-backtrace to gdb. Load it with: source yieldc-gdb.py

Debug information can't tell which of a frame's overlaid fields are in use. So lowered code that is
built without optimisation, or with -DYC_DEBUG, holds a string yc_map_NAME for each coroutine:

    "STATE LINE variable=field ... >callee's field; STATE LINE ..."
"""

from collections.abc import Iterator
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


def stops_of(frame: gdb.Value) -> Optional[dict[int, Stop]]:
    """None without a map. Static coroutines of several files may share a name."""
    frame_type = frame.type.strip_typedefs().unqualified()
    symbols = gdb.lookup_static_symbols("yc_map_" + coroutine_name(frame))
    if len(symbols) > 1:
        symbols = [
            symbol
            for symbol in symbols
            if gdb.lookup_type(str(frame_type), symbol.symtab.static_block()) == frame_type
        ]
    if len(symbols) != 1:
        return None

    stops = {}
    for entry in symbols[0].value().string("utf-8").split(";"):
        state, line, *items = entry.split()
        variables = {name: path for name, _, path in (i.partition("=") for i in items) if path}
        callee = next((item[1:] for item in items if item.startswith(">")), None)
        stops[int(state)] = Stop(symbols[0].symtab.filename, int(line), variables, callee)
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


class Backtrace(gdb.Command):
    """Print where a suspended coroutine waits, and its locals.

    Usage: yc-backtrace EXPRESSION
    EXPRESSION is a frame, a yc_handle, or a pointer to either."""

    def __init__(self) -> None:
        super().__init__("yc-backtrace", gdb.COMMAND_STACK, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument:
            raise gdb.GdbError("Usage: yc-backtrace EXPRESSION")
        try:
            driven = frame_of(argument)
            frames = [*allocated_frames(driven), driven]
            for number, text in enumerate(text for frame in frames for text in describe(frame)):
                print(f"#{number:<2} {text}")
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from error


Backtrace()
