"""Expressions whose order of evaluation the standard fixes.

Two operands both have effects only where they are sequenced: around a comma, &&, || and ?:, in
braces, and from C++17 on in a member call, a subscript, a shift and an assignment.
"""

from dataclasses import dataclass, replace

from scopes import COPYABLE, GENERATOR, Chooser, Coroutine, Kind, Object, Scope


@dataclass(frozen=True)
class Expressions:
    choose: Chooser
    scope: Scope
    depth: int = 3

    @property
    def inner(self) -> "Expressions":
        return replace(self, depth=self.depth - 1)

    @property
    def sequenced(self) -> bool:
        return self.choose.standard >= 17

    def objects(self, kind: Kind | None = None, mutable: bool = False) -> list[Object]:
        return [each for each in self.scope.objects
                if kind in (None, each.kind) and not (mutable and each.const)]

    def callees(self, *results: Kind | str) -> list[Coroutine]:
        if not self.scope.may_suspend or self.scope.loops > 1 or self.depth < 0:
            return []
        return [each for each in self.scope.callees if each.result in results]

    def constant(self) -> str:
        if self.scope.numbers and self.choose.chance(0.3):
            return self.choose.choice(self.scope.numbers)
        return self.choose.site()

    def suspension(self) -> str:
        if self.choose.chance(0.1):
            return "yc_yield()"
        operand = self.inner.number() if self.choose.chance(0.25) else self.choose.site()
        return f"yc_yield({operand})"

    def call(self, callee: Coroutine) -> str:
        arguments = ["depth - 1"]
        if kind := callee.parameter:
            if callee.passing == "const {} &":
                arguments.append(self.inner.any_object(kind))
            else:
                arguments.append(self.inner.initializer(kind, binds=callee.passing == "{} &&"))
        return f"{callee.name}({', '.join(arguments)})"

    def number(self) -> str:
        """An int."""
        choose, inner, scope = self.choose, self.inner, self.scope
        deep = self.depth > 0

        def after_a_suspension() -> str:
            return f"({self.suspension()}, {inner.number()})"

        def relayed() -> str:
            return f"relay({inner.number()})"

        def called() -> str:
            return self.call(choose.choice(self.callees("int")))

        def used() -> str:
            return f"{inner.any_object(choose.kind())}.value()"

        def reading() -> str:
            return choose.choice(scope.readings)

        def changed() -> str:
            return f"{choose.choice(self.objects(mutable=True)).text}.change()"

        def category() -> str:
            return f"note_category({inner.any_object(choose.kind())})"

        def closure_call() -> str:
            return f"{choose.choice(scope.closures)}({inner.number()})"

        def arithmetic() -> str:
            return "({} + {})".format(*choose.sample([self.constant(), inner.number()], 2))

        def comma() -> str:
            return f"({inner.effect()}, {inner.number()})"

        def conditional() -> str:
            return f"({inner.condition()} ? {inner.number()} : {inner.number()})"

        def logical() -> str:
            return f"int({self.logical()})"

        def member_call() -> str:
            form = choose.choice(["{}.plus({})", "{}[{}]"])
            return form.format(inner.any_object(choose.kind()), inner.number())

        def shift() -> str:
            return f"({inner.any_object(choose.kind())} << {inner.any_object(choose.kind())})"

        def list_argument() -> str:
            kind = choose.kind()
            return f"total<{scope.spell(kind)}>({inner.elements(kind, choose.randint(1, 3))})"

        return choose.one_of(
            (1 if deep else 4, self.constant),
            (2 * (scope.may_suspend and self.depth >= 0), after_a_suspension),
            (1.5 * (scope.may_suspend and self.depth >= 0), relayed),
            (3 * bool(self.callees("int")), called),
            (4 * (self.depth >= 0), used), (bool(scope.readings), reading),
            (0.5 * bool(self.objects(mutable=True)), changed),
            (2 * (deep and bool(scope.closures)), closure_call),
            (deep, category), (deep, arithmetic), (2 * deep, comma), (2 * deep, conditional),
            (deep, logical), (1, self.default_argument), (1.5 * deep, self.proxy),
            (deep, self.builtin),
            (3 * (choose.receives and scope.may_suspend and self.depth >= 0), self.reception),
            # In a template, a list that is an argument can't be kept across a suspension.
            (0.5 * (deep and not scope.template_argument), list_argument),
            (2 * (deep and self.sequenced), member_call), (deep and self.sequenced, shift))

    def default_argument(self) -> str:
        """The written argument has no effects, unless braces put it first."""
        suspends = self.scope.may_suspend

        def ordinary_default() -> str:
            return f"with_default({self.constant()})"

        def constructor_default() -> str:
            return f"Defaulted{{{self.inner.number()}}}.value()"

        def coroutine_default() -> str:
            return f"relay_with_default({self.constant()})"

        def inner_default() -> str:
            return f"relay_with_inner_default({self.constant()})"

        return self.choose.one_of((1, ordinary_default), (self.depth > 0, constructor_default),
                                  (suspends, coroutine_default),
                                  (suspends and self.sequenced, inner_default))

    def proxy(self) -> str:
        choose, inner = self.choose, self.inner
        guarded = f"Guarded<{self.scope.spell(choose.kind())}>({inner.number()})"
        operand = inner.number() if self.sequenced else self.constant()
        forms = [f"{guarded}->plus({operand})", f"int({guarded}[{operand}])"]
        # A header can't see whether an overloaded assignment converts an operand.
        if not choose.in_header:
            forms.append(f"({guarded}[{self.constant()}] = {operand})")
        if self.scope.may_suspend:
            forms.append(f"Guarded<Worker>({inner.number()})->work({operand})")
        return choose.choice(forms)

    def builtin(self) -> str:
        """Most of these don't evaluate their operand."""
        operand = self.inner.number()
        return self.choose.choice([
            f"((void)__builtin_constant_p({operand}), {self.inner.number()})",
            f"int(sizeof({operand}))", f"int(noexcept(relay({operand})))",
            f"decltype(+{operand})({self.inner.number()})", f"int(__builtin_expect({operand}, 1))",
            f"__builtin_addressof(same({self.inner.any_object(self.choose.kind())}))->value()"])

    def reception(self) -> str:
        key = self.inner.any_object(self.choose.kind())
        return f'(yc_receive(inbox({key})) ? note("received", received) : 0)'

    def full_number(self) -> str:
        """An int that no suspension follows in its full-expression.

        Only there does an ordinary function take an object by value: lowering ends such a
        parameter's life before a later suspension, and moves into it from a coroutine's result.
        """
        if self.choose.chance(0.9):
            return self.number()
        return f"consume({self.constructed(self.choose.passable_kind())})"

    def logical(self) -> str:
        operator = self.choose.choice(["&&", "||"])
        return f"{self.inner.condition()} {operator} {self.inner.condition()}"

    def condition(self) -> str:
        """Something that converts contextually to bool."""
        def parity() -> str:
            return f"{self.number()} % 2"

        def tested_object() -> str:
            return self.any_object(self.choose.kind())

        def nested_logical() -> str:
            return f"({self.logical()})"

        return self.choose.one_of((3, parity), (1, tested_object), (self.depth > 0, nested_logical))

    def effect(self) -> str:
        """An expression whose value is discarded."""
        choose, inner = self.choose, self.inner
        callees = self.callees(*(each.result for each in self.scope.callees
                                 if each.result != GENERATOR))

        def discarded_object() -> str:
            return f"(void){self.prvalue(choose.kind(), binds=True)}"

        def noted() -> str:
            return f'note("value", {self.number()})'

        def discarded_call() -> str:
            return self.call(choose.choice(callees))

        def deleted() -> str:
            return f"(delete new {self.constructed(choose.kind())})"

        def void_conditional() -> str:
            return f"({inner.condition()} ? (void){inner.effect()} : (void){inner.effect()})"

        def assignment() -> str:
            target = choose.choice(self.objects(COPYABLE, mutable=True)).text
            if self.sequenced and choose.chance(0.5):
                target = f"({inner.effect()}, {target})"
            return f"({target} = {inner.any_object(COPYABLE)})"

        return choose.one_of(
            (2, discarded_object), (2, noted), (2 * self.scope.may_suspend, self.suspension),
            (3 * bool(callees), discarded_call), (0.3, deleted), (self.depth > 0, void_conditional),
            (self.depth > 0 and bool(self.objects(COPYABLE, mutable=True)), assignment))

    def any_object(self, kind: Kind) -> str:
        """Of any value category; it lasts at least to the end of the full-expression."""
        choose, inner = self.choose, self.inner
        deep = self.depth > 0

        def named() -> str:
            return choose.choice(self.objects(kind)).text

        def temporary() -> str:
            return self.prvalue(kind, binds=True)

        def passed_through() -> str:
            return f"same({inner.any_object(kind)})"

        def lvalue_conditional() -> str:
            return (f"({inner.condition()} ? same({inner.any_object(kind)}) : "
                    f"same({inner.any_object(kind)}))")

        def cast() -> str:
            return f"static_cast<const {self.scope.spell(kind)} &>({inner.any_object(kind)})"

        def member_of_a_temporary() -> str:
            return inner.member(kind)

        def owned_by_a_temporary() -> str:
            return f"(*Owner<{self.scope.spell(kind)}>(new {self.constructed(kind)}))"

        return choose.one_of(
            (4 * bool(self.objects(kind)), named), (4, temporary), (deep, passed_through),
            (deep, lvalue_conditional), (deep, member_of_a_temporary), (0.5 * deep, cast),
            (0.5 * deep, owned_by_a_temporary))

    def constructed(self, kind: Kind) -> str:
        name = self.scope.spell(kind)
        if self.depth > 0 and self.choose.chance(0.25):
            return name + self.inner.object_and_number(kind)
        # A header has to take `T(a)` for a cast, whose value C++14 moves.
        casts = kind != self.choose.unknown or self.choose.can_pass(kind)
        form = self.choose.choice(["{}({})"] * casts + ["{}{{{}}}"])
        return form.format(name, self.inner.number())

    def object_and_number(self, kind: Kind) -> str:
        """Braces for a constructor. A header can't tell whether its T would copy the object."""
        first = self.any_object(self.choose.kind())
        if kind == self.choose.unknown:
            first = f"same({first})"
        return f"{{{first}, {self.number()}}}"

    def prvalue(self, kind: Kind, binds: bool = False) -> str:
        """`binds` says that it becomes a temporary, and initialises no other object."""
        choose, inner, name = self.choose, self.inner, self.scope.spell(kind)
        passes = choose.can_pass(kind) and self.depth > 0
        # In a template, lowering moves a coroutine's result into the object that it initialises.
        callees = self.callees(kind) if binds or not self.scope.template_argument else []

        def constructor() -> str:
            return self.constructed(kind)

        def made() -> str:
            return f"make<{name}>({inner.number()})"

        def coroutine_result() -> str:
            return self.call(choose.choice(callees))

        def prvalue_conditional() -> str:
            return f"({inner.condition()} ? {inner.prvalue(kind)} : {inner.prvalue(kind)})"

        def prvalue_comma() -> str:
            return f"({inner.effect()}, {inner.prvalue(kind)})"

        def copying_conditional() -> str:
            arms = [choose.choice(self.objects(kind, mutable=True)).text, inner.prvalue(kind)]
            return "({} ? {} : {})".format(inner.condition(), *choose.sample(arms, 2))

        def decayed() -> str:
            return f"auto({inner.any_object(kind)})"

        def throwing_conditional() -> str:
            return f"({inner.condition()} ? {inner.prvalue(kind)} : throw Fault{{{choose.site()}}})"

        return choose.one_of(
            (5, constructor), (passes, made), (8 * bool(callees), coroutine_result),
            (1.5 * passes, prvalue_conditional), (passes, prvalue_comma),
            (passes and kind.copies and bool(self.objects(kind, mutable=True)),
             copying_conditional),
            (passes and kind.copies and choose.standard >= 23, decayed),
            (0.1 * (passes and self.sequenced), throwing_conditional))

    def initializer(self, kind: Kind, binds: bool = False) -> str:
        """Copy-initialises an object or, if it `binds`, an rvalue reference."""
        choose = self.choose

        def fresh() -> str:
            return self.prvalue(kind, binds)

        def copied() -> str:
            return choose.choice(self.objects(kind)).text

        def moved() -> str:
            return f"std::move({choose.choice(self.objects(kind, mutable=True)).text})"

        def braces() -> str:
            return f"{{{self.inner.number()}}}"

        def converted() -> str:
            return self.inner.number()

        passes = choose.can_pass(kind)
        # A header can't hold a converted argument of a stackful call, and has it refused.
        converts = not (binds and choose.in_header and choose.stackful)
        return choose.one_of(
            (6 * (passes or binds), fresh), (converts, braces),
            (0.5 * passes * converts, converted),
            (2 * (kind.copies and not binds and bool(self.objects(kind))), copied),
            (kind.moves and bool(self.objects(kind, mutable=True)), moved))

    def elements(self, kind: Kind, count: int) -> str:
        return "{" + ", ".join(self.initializer(kind) for _ in range(count)) + "}"

    def pair(self, first: Kind, second: Kind) -> tuple[str, str]:
        """The type, and its braces."""
        return (f"Pair<{self.scope.spell(first)}, {self.scope.spell(second)}>",
                f"{{{self.initializer(first)}, {self.initializer(second)}}}")

    def member(self, kind: Kind) -> str:
        """A member of a temporary aggregate."""
        if self.choose.chance(0.5):
            return "".join(self.pair(kind, self.choose.kind())) + ".first"
        return "".join(self.pair(self.choose.kind(), kind)) + ".second"
