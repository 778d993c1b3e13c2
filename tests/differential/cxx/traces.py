"""Judges a lowered case's output by that of the blocking program, built by GCC and by Clang.

Neither compiler will do alone: GCC 12 and Clang 19 each leak an object, or destroy one twice, in
some runs where an exception leaves a half-built aggregate. Such a run is no oracle.

The standard also leaves open how that aggregate's elements and the temporaries of their
initialisers take turns to be destroyed. The compilers take the temporaries first, and lowered code
goes by when each element was complete. So unwinding may destroy the newer of two objects first, or
keep an oracle's order, or postpone an object that an oracle destroys before a newer one.
"""

from collections import Counter
from itertools import combinations, groupby

Run = list[str]  # its events
Trace = dict[str, Run]  # by where the run is cancelled and where it throws


class Mismatch(Exception):
    pass


def parse(output: str) -> Trace:
    return {words[0]: words[1:] for words in map(str.split, output.splitlines()) if words}


def is_sound(run: Run) -> bool:
    return run[-1:] == ["alive(0)"] and not any(event.endswith("(invalid)") for event in run)


def is_unwinding(event: str) -> bool:
    return event.startswith("unwind#")


def with_unwinding_as_in(run: Run, expected: list[Run]) -> Run:
    """Where the operand of a `throw` suspends, its temporaries die just before the unwinding."""
    unwound = {"~" + event.removeprefix("unwind"): event
               for each in expected[:1] for event in each if is_unwinding(event)}
    return [unwound.get(event, event) for event in run]


def with_unwinding_sorted(run: Run) -> Run:
    return [event for unwinds, events in groupby(run, is_unwinding)
            for event in (sorted(events) if unwinds else events)]


def oldest_first_pairs(run: Run) -> set[tuple[int, int]]:
    """The objects that unwinding destroys in the order of their construction."""
    series = [[int(event.partition("#")[2]) for event in events]
              for unwinds, events in groupby(run, is_unwinding) if unwinds]
    return {(a, b) for serials in series for a, b in combinations(serials, 2) if a < b}


def differs_only_as_allowed(run: Run, expected: list[Run]) -> bool:
    known = {pair for each in expected for pair in oldest_first_pairs(each)}
    temporaries = {older for older, _ in known}
    return (with_unwinding_sorted(run) in map(with_unwinding_sorted, expected) and
            all(newer in temporaries for _, newer in oldest_first_pairs(run) - known))


def describe(label: str, actual: Run, expected: Run) -> str:
    same = next((index for index, (a, b) in enumerate(zip(actual, expected)) if a != b),
                min(len(actual), len(expected)))
    return (f"run {label}\n   after {' '.join(actual[max(0, same - 14):same])}\n"
            f"     got {' '.join(actual[same:same + 10])}\n"
            f"expected {' '.join(expected[same:same + 10])}")


def compare(actual: Trace, oracles: list[Trace]) -> Counter[str]:
    """Counts the runs by how strictly they could be compared."""
    counts: Counter[str] = Counter()
    for label, run in actual.items():
        expected = [oracle[label] for oracle in oracles if is_sound(oracle.get(label, []))]
        run = run if run in expected else with_unwinding_as_in(run, expected)
        if run in expected:
            counts["equal"] += 1
        elif differs_only_as_allowed(run, expected):
            counts["equal but for the order of unwinding"] += 1
        else:
            raise Mismatch(describe(label, run, expected[0] if expected else ["no such run"]))
    return counts
