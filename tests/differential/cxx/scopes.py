"""What the generator knows at a point in a body, and its source of choices."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

Result = TypeVar("Result")
Lines = list[str]


@dataclass(frozen=True)
class Kind:
    """One of the logging types in objects.hpp."""

    name: str
    moves: bool
    copies: bool


PINNED = Kind("Pinned", moves=False, copies=False)
MOVE_ONLY = Kind("MoveOnly", moves=True, copies=False)
COPYABLE = Kind("Copyable", moves=True, copies=True)
KINDS = [PINNED, MOVE_ONLY, COPYABLE]
GENERATOR = "yc::generator<int>"


@dataclass(frozen=True)
class Object:
    """An lvalue of a logging type."""

    text: str
    kind: Kind
    const: bool = False
    local: bool = False  # a variable of the body that is no reference
    try_depth: int = 0


@dataclass(frozen=True)
class Coroutine:
    """Takes a depth, which ends any recursion, and perhaps an object."""

    name: str
    result: Kind | str  # or "int", "void" or GENERATOR
    parameter: Kind | None = None
    passing: str = "{}"


@dataclass(frozen=True)
class Scope:
    function: Coroutine
    callees: tuple[Coroutine, ...]
    template_argument: Kind | None = None  # what T stands for
    objects: tuple[Object, ...] = ()
    numbers: tuple[str, ...] = ()  # int expressions without effects
    counters: tuple[str, ...] = ()  # int variables, which only whole statements change
    readings: tuple[str, ...] = ()  # int expressions that log
    closures: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    loops: int = 0
    try_depth: int = 0
    may_suspend: bool = True

    def with_objects(self, *objects: Object) -> "Scope":
        return replace(self, objects=self.objects + objects)

    def with_jumps(self, *jumps: str) -> "Scope":
        return replace(self, jumps=self.jumps + jumps)

    def in_loop(self) -> "Scope":
        return replace(self, loops=self.loops + 1)

    def without_suspensions(self) -> "Scope":
        return replace(self, may_suspend=False)

    def spell(self, kind: Kind) -> str:
        return "T" if kind == self.template_argument else kind.name


class Chooser(random.Random):
    """The choices for one case, within what its standard and engine allow."""

    def configure(self, standard: int, stackful: bool, without: frozenset[str]) -> "Chooser":
        self.standard = standard
        self.stackful = stackful
        self.without = without
        self.in_header = False
        self.receives = False
        self.has_generators = False
        self.unknown: Kind | None = None  # what a header's T stands for
        self.sites = count(1)
        return self

    def site(self) -> str:
        return str(next(self.sites))

    def name(self, stem: str) -> str:
        return stem + self.site()

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def allows(self, construct: str) -> bool:
        return construct not in self.without

    def can_pass(self, kind: Kind) -> bool:
        """Whether a prvalue of this kind can initialise another object."""
        return kind.moves or self.standard >= 17

    def kind(self) -> Kind:
        return self.choice(KINDS)

    def passable_kind(self) -> Kind:
        return self.choice([kind for kind in KINDS if self.can_pass(kind)])

    def one_of(self, *options: tuple[float, Callable[[], Result]]) -> Result:
        """Calls an option, by weight. Its function's name is what --without refers to."""
        weights = [weight * self.allows(make.__name__) for weight, make in options]
        return self.choices([make for _, make in options], weights)[0]()


def indented(lines: Lines) -> Lines:
    return ["    " + line for line in lines]


def braced(head: str, lines: Lines, tail: str = "") -> Lines:
    return [f"{head} {{".lstrip(), *indented(lines), "}" + tail]
