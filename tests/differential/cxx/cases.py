"""Whole programs. A case is a namespace with a few coroutines, of which the last is driven."""

from dataclasses import dataclass, replace
from pathlib import Path

from scopes import (GENERATOR, PINNED, Chooser, Coroutine, Kind, Lines, Object, Scope, braced,
                    indented)
from statements import Statements, block

PRELUDE = Path(__file__).with_name("coroutines.hpp").read_text()


@dataclass(frozen=True)
class Case:
    index: int
    header: str
    source: str
    bodies: int


class CaseWriter:
    """Puts the coroutines in a namespace or a class, either of them with templates or without."""

    def __init__(self, choose: Chooser) -> None:
        self.choose = choose
        self.in_class = choose.chance(0.35) and choose.allows("members")
        self.is_template = ((choose.chance(0.4) or not choose.allows("functions")) and
                            choose.allows("templates"))
        self.in_header = (self.is_template and choose.allows("headers") and
                          (choose.chance(0.4) or not choose.allows("sources")))
        choose.in_header = self.in_header
        self.argument = choose.kind() if self.is_template else None
        choose.unknown = self.argument if self.in_header else None
        self.const = self.in_class and choose.chance(0.3)
        self.out_of_line = self.in_class and choose.chance(0.5)
        self.template_head = "template <class T> " * self.is_template
        self.coroutines = [self.helper() for _ in range(choose.choice([0, 1, 1, 2]))]
        # A generator can't receive.
        choose.has_generators = choose.chance(0.3) and choose.allows("generators")
        choose.receives = (not choose.has_generators and choose.chance(0.3) and
                           choose.allows("receivers"))
        for _ in range(choose.randint(1, 2) * choose.has_generators):
            self.coroutines.insert(choose.randint(0, len(self.coroutines)),
                                   Coroutine(choose.name("rows"), GENERATOR))
        self.coroutines.append(Coroutine("body", "int"))

    def helper(self) -> Coroutine:
        choose = self.choose
        results: list[Kind | str] = ["int", "void", choose.passable_kind(), choose.passable_kind()]
        # A stackful coroutine destroys its own parameters, where GCC and Clang leave that to the
        # caller. The standard allows both.
        passing = choose.choice(["{}"] * 2 * (not choose.stackful) + ["const {} &", "{} &&"])
        parameter = choose.passable_kind() if passing == "{}" else choose.kind()
        return Coroutine(choose.name("helper"), choose.choice(results),
                         parameter if choose.chance(0.8) else None, passing)

    def scope(self, position: int) -> Scope:
        function = self.coroutines[position]
        callees = self.coroutines[:position + self.choose.chance(0.2)]
        if self.is_template and not self.in_class:
            callees = [replace(each, name=each.name + "<T>") for each in callees]
        scope = Scope(function, tuple(callees), self.argument)
        if self.in_class:
            scope = scope.with_objects(Object("field", PINNED, self.const))
        if function.parameter:
            scope = scope.with_objects(Object("given", function.parameter,
                                              const=function.passing.startswith("const")))
        return scope

    def signature(self, scope: Scope, qualifier: str = "") -> str:
        function = scope.function
        result = function.result
        parameters = "int depth"
        if function.parameter:
            parameters += f", {function.passing.format(scope.spell(function.parameter))} given"
        annotation = ("YC_GENERATOR(int) " * (result != GENERATOR) +
                      "YC_RECEIVER(int) " * self.choose.receives)
        return (f"{annotation}{scope.spell(result) if isinstance(result, Kind) else result} "
                f"{qualifier}{function.name}({parameters}){' const' * self.const}")

    def body(self, scope: Scope) -> Lines:
        choose = self.choose
        lines: Lines = []
        if any(each.name.startswith(scope.function.name) for each in scope.callees):
            base = Statements(choose, replace(scope, callees=()), 0).return_()
            lines = ["if (depth <= 0)", *indented([base])]
        is_driven = scope.function.name == "body"
        rest, scope = block(choose, scope, 1 + is_driven, choose.randint(1, 2) + is_driven)
        end = Statements(choose, scope, 0).return_()
        if scope.function.result == GENERATOR:  # which it is only if it suspends
            return ["BEGIN_GENERATOR", *lines, *rest, f"yc_yield({choose.site()});", end,
                    "END_GENERATOR"]
        return [*lines, *rest, end]

    def definitions(self) -> Lines:
        scopes = [self.scope(position) for position in range(len(self.coroutines))]
        qualifier = ("Host<T>::" if self.is_template else "Host::") * self.out_of_line
        inline = self.in_class and not self.out_of_line
        head = "" if inline else self.template_head
        lines = [line for scope in scopes
                 for line in braced(head + self.signature(scope, qualifier), self.body(scope))]
        if not self.in_class:
            return lines
        members = lines if inline else [self.signature(scope) + ";" for scope in scopes]
        host = braced(self.template_head + "class Host", ["Pinned field{0};", "public:", *members],
                      ";")
        return host if inline else host + lines

    def driver(self) -> Lines:
        arguments = f"<{self.argument.name}>" if self.argument else ""
        name = f"Host{arguments}::body" if self.in_class else f"body{arguments}"
        return braced("void run()", [
            *[f"Host{arguments} host;"] * self.in_class,
            f"yc_frame({name}) frame;",
            f"yc_init({name}, &frame, {'&host, ' * self.in_class}2);",
            "drive_with_input(frame);" if self.choose.receives else "drive(frame);"])

    def write(self, index: int) -> Case:
        def enclosed(lines: Lines) -> str:
            return "\n".join([f"namespace case{index} {{", *lines, "}", ""])

        definitions = self.definitions()
        return Case(index, enclosed(definitions) * self.in_header,
                    enclosed(definitions * (not self.in_header) + self.driver()),
                    len(self.coroutines))


def header(cases: list[Case]) -> str:
    return "\n".join([PRELUDE, *(case.header for case in cases)])


def program(cases: list[Case]) -> str:
    dispatch = [f"if (index == {case.index}) case{case.index}::run();" for case in cases]
    return "\n".join(['#include "cases.hpp"', *(case.source for case in cases),
                      *braced("void run_case(int index)", dispatch), ""])
