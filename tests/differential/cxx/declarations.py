"""Declarations, each with the scope that follows it."""

from dataclasses import replace

from expressions import Expressions
from scopes import COPYABLE, PINNED, Chooser, Kind, Lines, Object, Scope

Declared = tuple[Lines, Scope]


class Declarations:
    def __init__(self, choose: Chooser, scope: Scope) -> None:
        self.choose = choose
        self.scope = scope
        self.make = Expressions(choose, scope, choose.randint(1, 3))
        self.part = replace(self.make, depth=choose.randint(1, 2))  # for one element of several
        self.kind = choose.kind()
        self.type = scope.spell(self.kind)
        self.name = choose.name("v")

    def any(self) -> Declared:
        binds = self.choose.standard >= 17
        return self.choose.one_of(
            (6, self.variable), (1, self.two_variables), (2, self.counter), (3, self.reference),
            (1.5, self.extended_by_member), (1.5, self.reference_members), (1.5, self.array),
            (0.5, self.matrix), (1.5, self.aggregate), (1, self.nested_aggregate),
            (1, self.initializer_list), (0.7, self.allocated), (1.5, self.closure),
            (0.5, self.local_class), (1.5, self.deferred), (binds, self.struct_binding),
            (binds, self.array_binding), (binds, self.tuple_binding),
            (1, self.converting_reference), (0.5, self.reference_to_base),
            (0.5, self.reference_to_array), (0.7, self.allocated_aggregate),
            (0.5, self.allocated_array), (0.5, self.partial_aggregate))

    def declares(self, text: str, *objects: Object) -> Declared:
        return [text], self.scope.with_objects(*objects)

    def local(self, name: str, const: bool = False) -> Object:
        return Object(name, self.kind, const, local=True, try_depth=self.scope.try_depth)

    def parts(self, *paths: str, const: bool = False) -> list[Object]:
        return [Object(self.name + path, self.kind, const) for path in paths]

    def declarator(self, name: str) -> str:
        form = self.choose.randrange(4)
        if form == 0:
            return f"{name}(+{self.make.number()})"  # the + keeps it from declaring a function
        if form == 1:
            return name + self.part.object_and_number(self.kind)
        return f"{name} = {self.make.initializer(self.kind)}"

    def variable(self) -> Declared:
        const = self.choose.chance(0.15)
        if self.choose.can_pass(self.kind) and self.choose.chance(0.25):
            text = f"auto {self.name} = {self.make.prvalue(self.kind)};"
        else:
            text = f"{self.type} {self.declarator(self.name)};"
        return self.declares("const " * const + text, self.local(self.name, const))

    def two_variables(self) -> Declared:
        first = self.declarator(self.name)
        later = Declarations(self.choose, self.scope.with_objects(self.local(self.name)))
        later.kind = self.kind
        return self.declares(f"{self.type} {first}, {later.declarator(later.name)};",
                             self.local(self.name), self.local(later.name))

    def counter(self) -> Declared:
        scope = replace(self.scope, numbers=self.scope.numbers + (self.name,),
                        counters=self.scope.counters + (self.name,))
        return [f"int {self.name} = {self.make.full_number()};"], scope

    def reference_to(self, value: str) -> Declared:
        form = self.choose.choice(["const {} &", "{} &&", "auto &&", "const auto &"])
        return self.declares(f"{form.format(self.type)}{self.name} = {value};",
                             *self.parts("", const=form.startswith("const")))

    def reference(self) -> Declared:
        named = self.make.objects(self.kind)
        if named and self.choose.chance(0.3):
            first, second = self.choose.choices(named, k=2)
            value = f"{self.make.condition()} ? {first.text} : {second.text}"
            return self.declares(f"auto &{self.name} = {value};",
                                 *self.parts("", const=first.const or second.const))
        return self.reference_to(self.make.prvalue(self.kind, binds=True))

    def converting_reference(self) -> Declared:
        forms = [f"const {self.type} &{self.name} = {{{self.make.number()}}};",
                 f"const {self.type} &{self.name} = static_cast<const {self.type} &>("
                 f"{self.make.prvalue(self.kind, binds=True)});"]
        if self.choose.can_pass(self.kind):
            forms.append(f"const {self.type} &{self.name} = {self.make.number()};")
        return self.declares(self.choose.choice(forms), *self.parts("", const=True))

    def reference_to_base(self) -> Declared:
        value = self.make.prvalue(self.kind, binds=True)
        lines = [f"const Logged &{self.name} = {value};"]
        return lines, replace(self.scope, readings=self.scope.readings + (f"{self.name}.value()",))

    def reference_to_array(self) -> Declared:
        return self.declares(
            f"const {self.type} (&{self.name})[2] = {self.part.elements(self.kind, 2)};",
            *self.parts("[0]", "[1]", const=True))

    def extended_by_member(self) -> Declared:
        return self.reference_to(self.part.member(self.kind))

    def reference_members(self) -> Declared:
        other = self.choose.kind()
        values = (f"{self.part.prvalue(self.kind, binds=True)}, {self.part.number()}, "
                  f"{self.part.prvalue(other, binds=True)}")
        type_ = f"References<{self.type}, {self.scope.spell(other)}>"
        form = self.choose.choice(["{0} {1}{{{2}}};", "{0} {1} = {{{2}}};",
                                   "auto &&{1} = {0}{{{2}}};"])
        return self.declares(form.format(type_, self.name, values),
                             *self.parts(".first", const=True),
                             Object(f"{self.name}.second", other))

    def array(self) -> Declared:
        count = self.choose.randint(2, 3)
        bound = self.choose.choice(["", count, count + (self.kind == COPYABLE)])
        return self.declares(
            f"{self.type} {self.name}[{bound}] = {self.part.elements(self.kind, count)};",
            *self.parts("[0]", f"[{count - 1}]"))

    def matrix(self) -> Declared:
        rows = ", ".join(self.part.elements(self.kind, 2) for _ in range(2))
        return self.declares(f"{self.type} {self.name}[2][2] = {{{rows}}};",
                             *self.parts("[0][1]", "[1][0]"))

    def aggregate(self) -> Declared:
        other = self.choose.kind()
        type_, braces = self.part.pair(self.kind, other)
        forms = ["{0} {1}{2};", "{0} {1} = {2};"]
        if self.choose.standard >= 17:
            forms.append("auto {1} = {0}{2};")
        return self.declares(self.choose.choice(forms).format(type_, self.name, braces),
                             *self.parts(".first"), Object(f"{self.name}.second", other))

    def nested_aggregate(self) -> Declared:
        if self.choose.chance(0.3):  # with the inner braces left out
            items = f"{self.part.number()}, {self.part.number()}"
            if not self.choose.can_pass(self.kind) or self.choose.in_header:
                items = self.part.elements(self.kind, 2)
        else:
            items = self.part.elements(self.kind, 2)
        return self.declares(f"Row<{self.type}> {self.name} = {{{items}, {self.part.number()}}};",
                             *self.parts(".items[0]", ".items[1]"))

    def initializer_list(self) -> Declared:
        elements = self.part.elements(self.kind, self.choose.randint(2, 3))
        return self.declares(f"std::initializer_list<{self.type}> {self.name} = {elements};",
                             *self.parts(".begin()[0]", ".begin()[1]", const=True))

    def allocated(self) -> Declared:
        return self.declares(
            f"Owner<{self.type}> {self.name}(new {self.make.constructed(self.kind)});",
            Object(f"(*{self.name})", self.kind))

    def allocated_aggregate(self) -> Declared:
        """The memory is taken after the last suspension, so an object made earlier would move."""
        type_ = f"Pair<int, {self.type}>"
        braces = f"{{{self.part.number()}, {{{self.part.number()}}}}}"
        return self.declares(f"Owner<{type_}> {self.name}(new {type_}{braces});",
                             Object(f"(*{self.name}).second", self.kind))

    def allocated_array(self) -> Declared:
        last = self.without_suspensions().initializer(self.kind)
        value = f"new {self.type}[2]{{{{{self.part.number()}}}, {last}}}"
        return self.declares(f"ArrayOwner<{self.type}> {self.name}({value});",
                             *self.parts("[0]", "[1]"))

    def partial_aggregate(self) -> Declared:
        """Likewise: with a default member initialiser in use, it is built in one piece."""
        braces = f"{{{self.part.number()}, {{{self.part.number()}}}}}"
        return self.declares(f"Partial<{self.type}> {self.name}{braces};",
                             *self.parts(".item"), Object(f"{self.name}.rest", PINNED))

    def without_suspensions(self) -> Expressions:
        return Expressions(self.choose, self.scope.without_suspensions(), 2)

    def closure(self) -> Declared:
        captures = "&"
        body = f"return {self.without_suspensions().number()} + extra;"
        if self.choose.can_pass(self.kind) and self.choose.chance(0.3):
            captures += f", held = {self.without_suspensions().constructed(self.kind)}"
            body = "held.value(); " + body
        text = f"auto {self.name} = [{captures}](int extra) {{ {body} }};"
        return [text], replace(self.scope, closures=self.scope.closures + (self.name,))

    def local_class(self) -> Declared:
        class_name = self.choose.name("Local")
        more = ", 0" * self.choose.in_header  # which shows a header that this is no copy
        lines = [f"struct {class_name} {{ {self.type} inner; int spare; "
                 f'~{class_name}() {{ note("local", inner.value()); }} }};',
                 f"{class_name} {self.name}{{{self.make.initializer(self.kind)}{more}}};"]
        return lines, self.scope.with_objects(*self.parts(".inner"))

    def deferred(self) -> Declared:
        """It constructs nothing, since nothing may throw while the stack unwinds."""
        value = self.make.constant()
        if self.scope.objects:
            value = f"{self.choose.choice(self.scope.objects).text}.plus({value})"
        return self.declares(f'yc_defer(note("deferred", {value}));')

    def binding(self, form: str, value: str, second: Kind, const: bool = False) -> Declared:
        const = const or form.startswith("const")
        other = self.choose.name("v")
        return self.declares(f"{form}[{self.name}, {other}] = {value};",
                             *self.parts("", const=const), Object(other, second, const))

    def struct_binding(self) -> Declared:
        other = self.choose.kind()
        form = self.choose.choice(["auto ", "auto &&", "const auto &"])
        return self.binding(form, "".join(self.part.pair(self.kind, other)), other)

    def array_binding(self) -> Declared:
        array = self.choose.name("v")
        elements = self.part.elements(self.kind, 2)
        form = self.choose.choice(["auto &", "const auto &"] + ["auto "] * 2 * self.kind.copies)
        lines, scope = self.binding(form, array, self.kind)
        return [f"{self.type} {array}[2] = {elements};", *lines], scope

    def tuple_binding(self) -> Declared:
        value = f"TupleLike<{self.type}>({self.make.number()})"
        return self.binding(self.choose.choice(["auto ", "auto &&"]), value, self.kind, const=True)
