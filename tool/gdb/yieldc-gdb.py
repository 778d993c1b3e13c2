"""Adds yc-backtrace, yc-locals and yc-print to gdb. Load it with: source yieldc-gdb.py

Debug information can't tell which of a frame's overlaid fields are in use. So lowered code that is
built without optimisation, or with -DYC_DEBUG, holds a string yc_map_NAME for each coroutine:

    "STATE LINE variable=field ... >callee's field; STATE LINE ..."

Then comes "@ variable=field FIRST LAST BEGIN END" for each local that lives only in the frame. It
is in scope on lines FIRST to LAST, and in use at the entries from BEGIN up to END, counted from 0.

A race has an item "|RACE/INDEX,...|LINE|FRAME|CHAIN" for each arm: the fields of the races that
lead to it, and those of its own frame and allocated frames. A yc_await has neither.
A coroutine that calls setjmp has "^field" for the frames that are allocated above it.

The two modules beside this script do the same for C++.
"""

import os
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Optional

import gdb

sys.path.append(os.path.dirname(os.path.realpath(__file__)))
sys.dont_write_bytecode = True
import yieldc_cxx_frames as cxx  # noqa: E402
import yieldc_cxx_running  # noqa: E402
from yieldc_cxx_frames import NEEDS_MAP  # noqa: E402

FRAME_PREFIX = "yc_frame_"
OUR_TYPES = r"(struct )?yc_(frame_|outcome_|io |status$|arm$)"
# Before an allocated frame lie four pointers: its caller, its yc_type, and two for the allocator.
LINK_WORDS = 4


@dataclass(frozen=True)
class Stop:
    """Where a frame waits in one state, and what it holds there."""

    file: str
    line: int
    variables: dict[str, str]
    callee: Optional[str]
    arms: list[str]
    jumps: Optional[str]


@dataclass(frozen=True)
class Resident:
    """A local that lives only in the frame."""

    name: str
    path: str
    lines: range
    stops: range


def coroutine_name(frame: gdb.Value) -> str:
    return str(frame.type.strip_typedefs().tag).removeprefix(FRAME_PREFIX)


def is_c_frame(value: gdb.Value) -> bool:
    return (value.type.strip_typedefs().tag or "").startswith(FRAME_PREFIX)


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


def residents_of(debug_map: gdb.Symbol) -> list[Resident]:
    residents = []
    for mark, *words in entries_of(debug_map):
        if mark == "@":
            name, path = words[0].split("=")
            first, last, begin, end = map(int, words[1:])
            residents.append(Resident(name, path, range(first, last + 1), range(begin, end)))
    return residents


def stop_of(debug_map: gdb.Symbol, state: int) -> Optional[Stop]:
    """None for a frame that has finished."""
    for index, (number, line, *items) in enumerate(entries_of(debug_map)):
        if number != str(state):
            continue
        variables = {name: path for name, _, path in (i.partition("=") for i in items) if path}
        variables |= {r.name: r.path for r in residents_of(debug_map) if index in r.stops}
        callee = next((item[1:] for item in items if item.startswith(">")), None)
        arms = [item[1:] for item in items if item.startswith("|")]
        jumps = next((item[1:] for item in items if item.startswith("^")), None)
        return Stop(debug_map.symtab.filename, int(line), variables, callee, arms, jumps)
    return None


def typed_frame(address: gdb.Value, description: gdb.Value) -> gdb.Value:
    """The frame at `address`, given a pointer to its yc_type."""
    if (task := cxx.task_behind(address, description)) is not None:
        return task
    for function in (description["destroy"], description["step"]):
        if function and (own := cxx.typed_by(function, address)) is not None:
            active = cxx.field(own, "active")
            return own if active is None else active
    name = FRAME_PREFIX + description["name"].string("utf-8")
    # The step function's file is the one that knows the struct, should two share the name.
    home = gdb.block_for_pc(int(description["step"]))
    return address.cast(gdb.lookup_type("struct " + name, home).pointer()).dereference()


def allocated_frames(driven: gdb.Value) -> Iterator[gdb.Value]:
    """The frames that recursion and calls across files put above `driven`, innermost first."""
    words = gdb.lookup_type("void").pointer().pointer()
    members = (part[field] for part in cxx.bases(driven)
               for field in part.type.strip_typedefs().fields()
               if field.type.strip_typedefs().tag == "yc_chain")
    for chain in members:
        address = chain["innermost"]
        while int(address) != 0:
            link = address.cast(words) - LINK_WORDS
            yield typed_frame(address, link[1].cast(gdb.lookup_type("struct yc_type").pointer()))
            address = link[0]


def callee_in(frame: gdb.Value, place: str, debug_map: gdb.Symbol) -> gdb.Value:
    """A field that holds a frame as plain bytes is followed by a colon and that frame's tag."""
    path, _, tag = place.partition(":")
    if not tag:
        return member(frame, path)
    callee = gdb.lookup_type("struct " + tag, debug_map.symtab.static_block())
    return member(frame, path).address.cast(callee.pointer()).dereference()


def describe_arm(frame: gdb.Value, item: str, debug_map: gdb.Symbol) -> Iterator[str]:
    """Indented lines for an arm, innermost frame first; none unless it is running."""
    route, line, place, chain = item.split("|")
    turns = [turn.split("/") for turn in route.split(",")]
    for path, index in turns:
        race = member(frame, path)
        if not (int(race["started"]) & int(race["unfinished"])) >> int(index) & 1:
            return
    yield f"    arm {'.'.join(index for _, index in turns)}:"
    frames = list(allocated_frames(member(frame, chain))) if chain else []
    frames += [callee_in(frame, place, debug_map)] if place else []
    texts = [text for each in frames for text in describe(each)]
    for text in texts or [f"yc_await at {debug_map.symtab.filename}:{line}"]:
        yield textwrap.indent(text, " " * 8)


def describe(frame: gdb.Value) -> Iterator[str]:
    """A paragraph for `frame` and for each callee embedded in it, innermost first."""
    if not is_c_frame(frame):
        yield from cxx.describe(frame)
        return
    name, state, debug_map = coroutine_name(frame), state_of(frame), map_of(frame)
    if any("yc_stackful" in str(field.type) for field in frame.type.strip_typedefs().fields()):
        yield f"{name} runs on a stack of its own"
    elif debug_map is None:
        yield f"{name} in state {state} (for lines, locals and callees, {NEEDS_MAP})"
    elif (stop := stop_of(debug_map, state)) is None:
        yield f"{name} has finished"
    else:
        if stop.jumps:
            for allocated in allocated_frames(member(frame, stop.jumps)):
                yield from describe(allocated)
        if stop.callee:
            yield from describe(callee_in(frame, stop.callee, debug_map))
        lines = [f"{name} at {stop.file}:{stop.line}" + (" (not started)" if state == 0 else "")]
        lines += [f"        {v} = {member(frame, path)}" for v, path in stop.variables.items()]
        lines += [line for arm in stop.arms for line in describe_arm(frame, arm, debug_map)]
        yield "\n".join(lines)


def driven_frames(expression: str) -> list[gdb.Value]:
    """Innermost first. There are several if a generator delegates to others."""
    value = gdb.parse_and_eval(expression)
    while value.type.strip_typedefs().code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF):
        value = value.referenced_value()
    if cxx.is_template(value.type, "yc::generator"):
        return list(cxx.generator_frames(value))
    if cxx.is_template(value.type, "yc::task"):
        task = cxx.task_frame(value["node_"])
        return [] if task is None else [task]
    if value.type.strip_typedefs().tag == "yc_handle":
        value = typed_frame(value["frame"], value["type"])
    elif cxx.base(value, "frame_body") is not None:
        value = value["driven_"]
    elif not is_c_frame(value):
        raise gdb.GdbError(f"'{expression}' is of type {value.type}, not a frame or a yc_handle, "
                           "nor a yc::generator or a yc::task.")
    block = None if is_c_frame(value) else cxx.held_apart(value)
    return [value if block is None else block]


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
        raise gdb.GdbError(f"For the locals in a coroutine's frame, {NEEDS_MAP}.")

    found = {}
    for local in sorted(residents_of(debug_map), key=lambda r: r.lines.start):  # innermost last
        is_hidden = local.name in real and real[local.name].line > local.lines.start
        if selected.find_sal().line in local.lines and not is_hidden:
            found[local.name] = f"{pointer.name}->{local.path}"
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
                      if not name.startswith("yc_the_")
                      and not re.match(OUR_TYPES, str(symbol.type))}
            if "yc_ctx" in values:  # in C++, the user's variables are references to slots
                values = {name: cxx.shown(value) for name, value in values.items()
                          if not name.startswith(("yc_", "__closure")) and name != "this"}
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
    EXPRESSION is a frame, a yc_handle, a yc::generator, a yc::task, or a pointer to one."""

    def __init__(self) -> None:
        super().__init__("yc-backtrace", gdb.COMMAND_STACK, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument:
            raise gdb.GdbError("Usage: yc-backtrace EXPRESSION")
        with plain_errors():
            frames = [frame for driven in driven_frames(argument)
                      for frame in (*allocated_frames(driven), driven)]
            texts = [text for frame in frames for text in describe(frame)]
            for number, text in enumerate(texts or ["holds no suspended coroutine in sight"]):
                print(f"#{number:<2} {text}")


Backtrace()
Locals()
Print()
yieldc_cxx_running.install()
# `step` passes over the code that copies values and arguments, and over the checks.
gdb.execute("skip -gfile yieldc/detail/support.h", to_string=True)
gdb.execute("skip -gfile yieldc/detail/start.h", to_string=True)
gdb.execute("skip -gfile yieldc/detail/race.h", to_string=True)
gdb.execute("skip -gfile yieldc/detail/arms.h", to_string=True)
gdb.execute("skip -gfile yieldc/detail/checks*.h", to_string=True)
gdb.execute("skip -rfunction ^yc_(put|get|args)_", to_string=True)
