"""Makes a running C++ coroutine look like the function that the user wrote.

Its body is a lambda that the runtime's templates call. So a backtrace gets the original name and
loses those templates, and `next` and `step` go on until they reach the user's own code.
"""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Optional

import gdb
from gdb.FrameDecorator import FrameDecorator

from yieldc_cxx_frames import base, name_of

RUNTIME_FILE = re.compile(r"(^|/)yieldc(\.hpp|/cxx/\w+\.hpp|/(detail/)?\w+\.h)$")
LIBRARY_FUNCTION = re.compile(r"(std::|operator new)")


def symbol_in(frame: gdb.Frame, name: str) -> Optional[gdb.Symbol]:
    """A parameter or an outermost local of the frame's function."""
    try:
        block = frame.block()
    except RuntimeError:  # no debug information
        return None
    while block.function is None:
        block = block.superblock
    return next((symbol for symbol in block if symbol.name == name), None)


def is_in_runtime(frame: gdb.Frame) -> bool:
    """In the C++ templates, or in a helper that they call."""
    symtab = frame.find_sal().symtab
    file = RUNTIME_FILE.search(symtab.filename) if symtab else None
    if file and file[0].endswith(".hpp"):
        return True
    if file:  # C's inline functions, which C++ uses too
        return bool(frame.language() == "c++")
    caller = frame.older()
    is_library = (symtab is None or not os.path.exists(symtab.fullname())
                  or LIBRARY_FUNCTION.match(frame.name() or ""))
    return bool(is_library and caller and symbol_in(frame, "yc_ctx") is None
                and is_in_runtime(caller))


def is_on_its_way(frame: gdb.Frame) -> bool:
    """Whether a step passes declarations to reach its resume point, or leaves them to suspend."""
    symbol = symbol_in(frame, "yc_ctx")
    try:
        context = symbol.value(frame) if symbol and symbol.is_argument else None
        return context is not None and bool(context["at_"] or context["suspending_"])
    except gdb.error:  # optimised out
        return False


def original_name(frame: gdb.Frame) -> Optional[str]:
    """None unless this is the body of a coroutine. One of its nearest callers has its frame."""
    if symbol_in(frame, "yc_ctx") is None:
        return None
    caller = frame.older()
    while caller is not None and is_in_runtime(caller):
        symbol = symbol_in(caller, "frame")
        if symbol is not None and symbol.type.code == gdb.TYPE_CODE_REF:
            activation = gdb.Value(0).cast(symbol.type.target().pointer()).dereference()
            if base(activation, "described") is not None:
                return name_of(activation)
        caller = caller.older()
    return None


class Named(FrameDecorator):
    def __init__(self, frame: FrameDecorator, name: str) -> None:
        super().__init__(frame)
        self.original, self.name = frame, name

    def function(self) -> str:
        return self.name


class Coroutine(Named):
    def frame_args(self) -> list[object]:
        return [argument for argument in self.original.frame_args() or []
                if not str(argument.symbol()).startswith(("yc_", "__closure"))
                and str(argument.symbol()) != "this"]


class Filter:
    name, priority, enabled = "yieldc", 100, True

    def filter(self, frames: Iterable[FrameDecorator]) -> Iterator[FrameDecorator]:
        is_below_coroutine = False
        for decorated in frames:
            frame = decorated.inferior_frame()
            if is_below_coroutine and is_in_runtime(frame):
                continue
            name = original_name(frame)
            is_below_coroutine = name is not None
            if name:
                yield Coroutine(decorated, name)
            elif frame.language() == "c++" and frame.name() and type(decorated) is FrameDecorator:
                yield Named(decorated, frame.name())  # or else gdb would add its signature
            else:
                yield decorated


class Stepping(gdb.Command):
    """Used by the hooks of `next` and `step`, to pass over yieldc's C++ runtime."""

    def __init__(self) -> None:
        super().__init__("yc-stepping", gdb.COMMAND_OBSCURE, gdb.COMPLETE_NONE)
        self.command: Optional[str] = None  # the user's, until it has stopped
        self.is_repeating = False

    def invoke(self, argument: str, from_tty: bool) -> None:
        if self.is_repeating:
            return
        if argument != "stop":
            # Someone who stands in the runtime means to step through it.
            is_running = gdb.selected_inferior().pid != 0
            stays = not is_running or is_in_runtime(gdb.selected_frame())
            self.command = None if stays else argument
            return
        command, self.command = self.command, None
        self.is_repeating = True
        try:
            if command and self.has_further_to_go():
                while self.has_further_to_go():
                    gdb.execute(f"with suppress-cli-notifications on -- {command}", to_string=True)
                self.show_stop()
        finally:
            self.is_repeating = False

    @staticmethod
    def was_stepped() -> bool:
        return "after being stepped" in gdb.execute("info program", to_string=True)

    def has_further_to_go(self) -> bool:
        return self.was_stepped() and any(
            test(gdb.newest_frame()) for test in (is_in_runtime, is_on_its_way))

    def show_stop(self) -> None:
        if not self.was_stepped():  # a breakpoint, a signal or the end
            gdb.write(gdb.execute("info program", to_string=True).splitlines(keepends=True)[-1])
        if gdb.selected_inferior().pid == 0:
            return
        frame = gdb.newest_frame()
        place = frame.find_sal()
        if place.symtab is not None:
            gdb.write(f"{original_name(frame) or frame.name()} at "
                      f"{place.symtab.filename}:{place.line}\n")
        gdb.write(gdb.execute("frame", to_string=True).splitlines(keepends=True)[-1])


def install() -> None:
    gdb.frame_filters[Filter.name] = Filter()
    Stepping()
    # If the hook of a stop resumes the program, gdb says nothing of that stop.
    for hooked in ("next", "step", "stop"):
        gdb.execute(f"define hook-{hooked}\nyc-stepping {hooked}\nend")
