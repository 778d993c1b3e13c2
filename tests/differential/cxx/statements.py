"""Blocks and control flow. Every loop goes round at most twice."""

from dataclasses import replace

from declarations import Declarations
from expressions import Expressions
from scopes import COPYABLE, GENERATOR, Chooser, Kind, Lines, Object, Scope, braced, indented


def block(choose: Chooser, scope: Scope, depth: int, length: int) -> tuple[Lines, Scope]:
    lines: Lines = []
    for _ in range(length):
        if choose.chance(0.4):
            declaration, scope = Declarations(choose, scope).any()
            lines += declaration
        else:
            lines += Statements(choose, scope, depth).any()
    # The objects are used after a suspension, which shows that they have lasted.
    if scope.may_suspend and choose.chance(0.5):
        lines.append(f"yc_yield({choose.site()});")
    if scope.objects and choose.chance(0.6):
        lines.append(f"{choose.choice(scope.objects[-3:]).text}.value();")
    return lines, scope


class Statements:
    def __init__(self, choose: Chooser, scope: Scope, depth: int) -> None:
        self.choose = choose
        self.scope = scope
        self.depth = depth
        self.make = Expressions(choose, scope, choose.randint(1, 3))

    def any(self) -> Lines:
        scope, nests = self.scope, self.depth > 0
        loops = nests and scope.loops < 2
        has_generators = bool(self.make.callees(GENERATOR))
        return self.choose.one_of(
            (4, self.expression), (bool(scope.counters), self.update),
            (0.5 * scope.may_suspend, self.wait), (0.5 * bool(scope.objects), self.declared_type),
            (1 + 2 * bool(scope.jumps), self.leave), (0.5 * nests, self.compound),
            (2 * nests, self.if_), (nests, self.switch), (2 * nests, self.try_),
            (0.7 * nests, self.forward_goto), (0.5 * loops, self.backward_goto),
            (loops, self.for_), (loops, self.while_), (0.5 * loops, self.do),
            (1.5 * loops, self.range_for), (0.7, self.unbraced),
            (4 * has_generators, self.delegation), (6 * has_generators * loops, self.iteration))

    def body(self, scope: Scope) -> Lines:
        return block(self.choose, scope, self.depth - 1, self.choose.randint(1, 2))[0]

    def loop_body(self, scope: Scope) -> Lines:
        return self.body(scope.in_loop().with_jumps("break;", "continue;"))

    def expression(self) -> Lines:
        return [self.make.effect() + ";"]

    def update(self) -> Lines:
        counter = self.choose.choice(self.scope.counters)
        return [f"{counter} {self.choose.choice(['=', '+=', '^='])} {self.make.full_number()} % 9;"]

    def wait(self) -> Lines:
        operand = Expressions(self.choose, self.scope.without_suspensions(), 1).number()
        return [f"yc_wait_until(every_other_time({operand}));"]

    def declared_type(self) -> Lines:
        return [f"note_type<decltype({self.choose.choice(self.scope.objects).text})>();"]

    def compound(self) -> Lines:
        return braced("", self.body(self.scope))

    def unbraced(self) -> Lines:
        """A declaration or an expression that is the whole body of another statement."""
        def arm() -> Lines:
            declarations = Declarations(self.choose, self.scope)
            if self.choose.chance(0.5):
                return indented(self.expression())
            lines, _ = self.choose.one_of((1, declarations.variable), (1, declarations.reference))
            return indented(lines)

        return [f"if ({self.make.condition()})", *arm(), "else", *arm()]

    def leave(self) -> Lines:
        def jump() -> str:
            return self.choose.choice(self.scope.jumps)

        statement = self.choose.one_of((4 * bool(self.scope.jumps), jump), (1, self.return_),
                                       (0.5 + 3 * bool(self.scope.try_depth), self.throw))
        return [f"if ({self.make.condition()})", *indented([statement])]

    def return_(self) -> str:
        result = self.scope.function.result
        if isinstance(result, Kind):
            return f"return {self.returned_object(result)};"
        if result == GENERATOR:
            return "return {};"
        if result == "int":
            return f"return {self.make.full_number()};"
        return self.choose.choice(["return;", f"return (void){self.make.effect()};"])

    def returned_object(self, kind: Kind) -> str:
        # A lowered `return local;` always moves. The oracle does too with -fno-elide-constructors,
        # but before C++17 that option would also add a move to every prvalue.
        named = [each for each in self.make.objects(kind) if each.local]
        returnable = [each for each in named if kind.copies or (kind.moves and not each.const)]
        if returnable and self.choose.standard >= 17 and self.choose.chance(0.6):
            return self.choose.choice(returnable).text
        # The stackful engine moves a result that comes from a callee or from a ?: that suspends.
        if self.choose.stackful:
            return self.make.constructed(kind)
        value = self.make.initializer(kind)
        # Before C++20, GCC copies a parameter that is an rvalue reference, and Clang moves it.
        is_name = value in (each.text for each in named) or (
            value == "given" and self.choose.standard < 20)
        return f"same({value})" if is_name else value

    def throw(self) -> str:
        choose = self.choose
        # A local from outside the innermost try block is copied, not moved.
        throwable = [each for each in self.scope.objects if each.local and (
            each.kind.copies or
            (each.kind.moves and not each.const and each.try_depth == self.scope.try_depth))]

        def thrown_fault() -> str:
            return f"Fault{{{self.make.number()}}}"

        def thrown_temporary() -> str:
            return self.make.constructed(COPYABLE)

        def thrown_local() -> str:
            return choose.choice(throwable).text

        value = choose.one_of((1, thrown_fault), (1, thrown_temporary),
                              (3 * bool(throwable), thrown_local))
        return f"throw {value};"

    def init_statement(self) -> tuple[str, Scope]:
        if self.choose.standard < 17 or self.choose.chance(0.7):
            return "", self.scope
        declarations = Declarations(self.choose, self.scope)
        lines, scope = self.choose.one_of((2, declarations.variable), (1, declarations.reference),
                                          (1, declarations.struct_binding))
        return lines[0] + " ", scope

    def declared_condition(self, scope: Scope, value: str) -> tuple[str, Scope]:
        kind, name = self.choose.kind(), self.choose.name("v")
        forms = ["{0} {1}{{{2}}}", "const {0} &{1} = {0}{{{2}}}"]
        if self.choose.can_pass(kind):
            forms += ["const {0} &{1} = {0}({2})", "auto {1} = {0}({2})"]
        text = self.choose.choice(forms).format(scope.spell(kind), name, value)
        return text, scope.with_objects(Object(name, kind, const=True))

    def if_(self) -> Lines:
        init, scope = self.init_statement()
        make = replace(self.make, scope=scope)
        if self.choose.chance(0.5):
            condition, scope = self.declared_condition(scope, make.number())
        else:
            condition = make.condition()
        lines = braced(f"if ({init}{condition})", self.body(scope))
        return lines + braced("else", self.body(scope)) if self.choose.chance(0.5) else lines

    def switch(self) -> Lines:
        init, scope = self.init_statement()
        value = replace(self.make, scope=scope).number()
        selector = self.choose.choice([f"Selector {self.choose.name('v')}{{{value}}}",
                                       f"Selector{{{value}}}", f"{value} % 3"])
        lines: Lines = []
        for label in self.choose.sample(["case 0:", "case 1:", "default:"], 2):
            lines += braced(label, self.body(scope.with_jumps("break;")))
            lines += ["break;"] * self.choose.chance(0.5)
        return braced(f"switch ({init}{selector})", lines)

    def try_(self) -> Lines:
        inside = replace(self.scope, try_depth=self.scope.try_depth + 1)
        lines, scope = block(self.choose, inside, self.depth - 1, self.choose.randint(1, 3))
        if self.choose.chance(0.3):
            lines.append(Statements(self.choose, scope, 0).throw())
        lines = braced("try", lines)
        caught = ["Fault ", "const Copyable &", "..."]
        for index in sorted(self.choose.sample(range(3), self.choose.randint(1, 2))):
            lines += self.handler(caught[index])
        return lines

    def handler(self, caught: str) -> Lines:
        # The oracle's generators share their thread's list of caught exceptions.
        suspends = self.choose.stackful and not self.choose.has_generators
        scope = self.scope if suspends else self.scope.without_suspensions()
        name = self.choose.name("error")
        if caught == "...":
            name, first = "", 'PASS_CANCELLATION(); note("caught", 0);'
        elif "Fault" in caught:
            first = f'note("caught", {name}.value);'
        else:
            first = f'note("caught", {name}.value());'
            scope = scope.with_objects(Object(name, COPYABLE, const=True))
        lines = [first, *block(self.choose, scope, 0, self.choose.randint(0, 1))[0]]
        return braced(f"catch ({caught}{name})", lines + ["throw;"] * self.choose.chance(0.15))

    def forward_goto(self) -> Lines:
        label = self.choose.name("after")
        inside = self.scope.with_jumps(f"goto {label};")
        lines, scope = block(self.choose, inside, self.depth - 1, 2)
        lines += [f"if ({replace(self.make, scope=scope).condition()})", f"    goto {label};"]
        return [*braced("", lines + self.body(scope)), f"{label}:;"]

    def backward_goto(self) -> Lines:
        label, turns = self.choose.name("again"), self.choose.name("turns")
        return braced("", [f"int {turns} = 0;", f"{label}:;", *self.body(self.scope.in_loop()),
                           f"if (++{turns} < 2)", f"    goto {label};"])

    def loop_condition(self, scope: Scope, turns: str, declares: bool) -> tuple[str, Scope]:
        make = Expressions(self.choose, scope.in_loop(), 2)
        if declares:
            return self.declared_condition(scope, f"({make.effect()}, int({turns}++ < 2))")
        return f"{turns}++ < 2 && ({make.effect()}, true)", scope

    def counted(self, turns: str, loop: Lines) -> Lines:
        return braced("", [f"int {turns} = 0;", *loop])

    def for_(self) -> Lines:
        turns = self.choose.name("turns")
        declarations = Declarations(self.choose, self.scope)
        init, scope = self.choose.one_of((2, declarations.variable), (1, declarations.reference),
                                         (1, declarations.two_variables), (1, declarations.counter))
        condition, scope = self.loop_condition(scope, turns, self.choose.chance(0.5))
        step = Expressions(self.choose, scope.in_loop(), 2).effect()
        return self.counted(turns, braced(f"for ({init[0]} {condition}; {step})",
                                          self.loop_body(scope)))

    def while_(self) -> Lines:
        turns = self.choose.name("turns")
        condition, scope = self.loop_condition(self.scope, turns, self.choose.chance(0.7))
        return self.counted(turns, braced(f"while ({condition})", self.loop_body(scope)))

    def do(self) -> Lines:
        turns = self.choose.name("turns")
        condition, _ = self.loop_condition(self.scope, f"1 + {turns}", declares=False)
        return self.counted(turns, braced("do", self.loop_body(self.scope),
                                          f" while ({condition});"))

    def generator(self) -> str:
        return self.make.call(self.choose.choice(self.make.callees(GENERATOR)))

    def delegation(self) -> Lines:
        name, call = self.choose.name("v"), self.generator()
        return self.choose.choice([
            [f"yc_yield_from({call});"], [f"DELEGATE({call});"],
            braced("", [f"auto {name} = {call};", *self.expression(),
                        f"yc_yield_from(std::move({name}));"])])

    def iteration(self) -> Lines:
        """It leaves most generators suspended, which cancels them."""
        name, held, turns = (self.choose.name(stem) for stem in ("v", "v", "turns"))
        scope = replace(self.scope, numbers=self.scope.numbers + (name,))
        body = [f"if (++{turns} > 2)", "    break;", f'note("element", {name});',
                *self.loop_body(scope)]
        if self.choose.chance(0.5):
            return self.counted(turns, braced(f"for (int {name} : {self.generator()})", body))
        return self.counted(turns, [f"auto {held} = {self.generator()};",
                                    *braced(f"for (int {name} : {held})", body),
                                    *self.expression()])

    def range_for(self) -> Lines:
        choose = self.choose
        init, scope = self.init_statement() if choose.standard >= 20 else ("", self.scope)
        make = Expressions(choose, scope, 2)
        kind, name = choose.passable_kind(), choose.name("v")
        type_ = scope.spell(kind)
        references = ["const auto &", "auto &&", f"const {type_} &"]

        def over_a_range() -> str:
            form = choose.choice([*references, "auto ", f"{type_} "])
            return f"{form}{name} : Range<{type_}>({make.number()})"

        def over_a_list() -> str:
            form = choose.choice(references + ["auto "] * kind.copies)
            return f"{form}{name} : {{{make.prvalue(kind)}, {make.prvalue(kind)}}}"

        def over_a_member() -> str:
            row = f"Row<{type_}>{{{make.elements(kind, 2)}, {make.number()}}}"
            return f"{choose.choice(references)}{name} : {row}.items"

        def over_tuples() -> str:
            return (f"auto &&[{name}, {choose.name('v')}] : "
                    f"Range<TupleLike<{type_}>>({make.number()})")

        head = choose.one_of((3, over_a_range), (1, over_a_list), (1, over_a_member),
                             (choose.standard >= 17, over_tuples))
        body = self.loop_body(scope.with_objects(Object(name, kind, const=True)))
        return braced(f"for ({init}{head})", body)
