"""Looks into suspended C++ frames, generators and tasks.

A frame's locals are raw bytes. Its type has an empty base, `described`, which gives their offsets
and types, and names a string that says which are in use in each state. See
<yieldc/cxx/description.hpp> for the first, and tool/cxx/emit/debug_map.h for the second.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Optional

import gdb

NEEDS_MAP = "build with -DYC_DEBUG, and without -flto or -fdata-sections"


@dataclass(frozen=True)
class Map:
    name: str
    file: str
    parameters: list[str]
    entries: list[list[str]]


def is_template(kind: gdb.Type, name: str) -> bool:
    return (kind.strip_typedefs().tag or "").startswith(name + "<")


def bases(value: gdb.Value) -> Iterator[gdb.Value]:
    """The object itself, and then each of its base classes."""
    yield value
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            if field.is_base_class:
                yield from bases(value[field])


def base(value: gdb.Value, template: str) -> Optional[gdb.Value]:
    return next((b for b in bases(value) if is_template(b.type, "yc::impl::" + template)), None)


def field(value: gdb.Value, name: str) -> Optional[gdb.Value]:
    """Also a private one of a base class."""
    for part in bases(value):
        kind = part.type.strip_typedefs()
        if kind.code == gdb.TYPE_CODE_STRUCT and name in kind.keys():
            return part[name]
    return None


def object_at(address: int, kind: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def typed_by(function: gdb.Value, address: gdb.Value) -> Optional[gdb.Value]:
    """The object that a runtime function takes without its type, and then calls `own`."""
    block = gdb.block_for_pc(int(function))
    while block is not None and not block.superblock.is_static:
        block = block.superblock  # out of what is inlined at its start
    own = next((symbol for symbol in block or [] if symbol.name == "own"), None)
    return object_at(int(address), own.type.strip_typedefs().target()) if own else None


def label_of(activation: gdb.Value) -> Optional[str]:
    described = base(activation, "described")
    label = str(described.type.template_argument(0)) if described is not None else ""
    return next(iter(re.findall(r"yc_label_(\w+)$", label)), None)


def map_of(activation: gdb.Value) -> Optional[Map]:
    symbols = gdb.lookup_static_symbols(f"yc_map_{label_of(activation)}")
    if not symbols:
        return None
    name, parameters, *entries = symbols[0].value().string("utf-8").split("; ")
    return Map(name, symbols[0].symtab.filename, parameters.split(",")[:-1],
               [entry.split() for entry in entries])


def name_of(activation: gdb.Value) -> str:
    found = map_of(activation)
    return found.name if found else (label_of(activation) or "").rpartition("_")[0] or "a coroutine"


def part_of(activation: gdb.Value, index: int) -> Optional[gdb.Value]:
    """None for one that takes no bytes of the frame."""
    described, locals_ = base(activation, "described"), base(activation, "local_bytes")
    assert described is not None and locals_ is not None
    bound, pointer = (described.type.template_argument(i).fields()[index].type for i in (1, 2))
    kind = pointer.strip_typedefs().target()
    if kind.strip_typedefs().code == gdb.TYPE_CODE_VOID:
        return None
    return object_at(int(locals_.address) + bound.strip_typedefs().target().sizeof - 1, kind)


def argument_of(activation: gdb.Value, index: int) -> gdb.Value:
    member = next(b for b in bases(activation) if is_template(b.type, "yc::impl::member")
                  and int(b.type.template_argument(0)) == index)
    wire = member["held"]
    value = wire["value"]
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
        return value.dereference()
    return object_at(int(value.address), wire.type.strip_typedefs().template_argument(0))


def shown(value: gdb.Value) -> gdb.Value:
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return value.referenced_value() if is_reference else value


def describe_lowered(activation: gdb.Value, state: int) -> Iterator[str]:
    found = map_of(activation)
    if found is None:
        yield f"{name_of(activation)} in state {state} (for lines, locals and callees, {NEEDS_MAP})"
        return
    position = next((i for i, e in enumerate(found.entries) if e[0] == str(state)), None)
    if position is None:
        yield f"{found.name} has finished"
        return
    _, line, *callees = found.entries[position]
    for callee in callees:
        if (frame := part_of(activation, int(callee[1:]))) is not None:
            yield from describe(frame)

    values = {name: argument_of(activation, i) for i, name in enumerate(found.parameters) if name}
    for _, variable, first, end in (entry for entry in found.entries if entry[0] == "@"):
        name, part = variable.split("=")
        # The start is no resume point.
        if int(first) <= position - 1 < int(end):
            if (box := part_of(activation, int(part))) is not None:
                values[name] = shown(box["value"])
    lines = [f"{found.name} at {found.file}:{line}" + (" (not started)" if state == 0 else "")]
    yield "\n".join(lines + [f"        {name} = {value}" for name, value in values.items()])


def describe(activation: gdb.Value) -> Iterator[str]:
    """A paragraph for the coroutine and for each callee embedded in it, innermost first."""
    if base(activation, "local_bytes") is not None:
        yield from describe_lowered(activation, int(activation["state"]))
    elif field(activation, "fiber") is not None:
        yield f"{name_of(activation)} runs on a stack of its own"


def held_apart(driven: gdb.Value) -> Optional[gdb.Value]:
    """The block of a frame that is a member of a class; see <yieldc/cxx/held_apart.hpp>."""
    block = field(driven, "block")
    return typed_by(block["cancel_and_free"], block) if block is not None and block else None


def task_frame(node: gdb.Value) -> Optional[gdb.Value]:
    """The frame behind a task's node; see <yieldc/cxx/task_node.hpp>."""
    node = node.cast(gdb.lookup_type("yc::impl::task_node").pointer())
    return typed_by(node["functions"]["cancel"], node + 1) if node else None


def task_behind(address: gdb.Value, description: gdb.Value) -> Optional[gdb.Value]:
    """The frame of a task, if that is what a handle or a link on a chain stands for."""
    words = address.cast(gdb.lookup_type("void").pointer().pointer())
    if description["name"].string("utf-8") == "yc::task":
        return task_frame(words[1])
    return task_frame(words - 2) if "task_handle<" in str(description["destroy"]) else None


def generator_frames(generator: gdb.Value) -> Iterator[gdb.Value]:
    """Its own frame and those that it delegates to, innermost first."""
    outermost = generator["node_"]
    node = outermost["innermost"] if outermost else None
    while node is not None:
        # A range that it delegates to has a node but no frame.
        if (whole := typed_by(node["functions"]["cancel"], node)) is not None:
            yield whole["frame"]
        node = None if node == outermost else node["outer"]
