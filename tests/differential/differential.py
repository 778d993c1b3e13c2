"""Checks that programs behave the same lowered as with a yield that only counts.

Each seed gives one program, the places of its yields, and the compiler and options for its output.
"""

import argparse
import pickle
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from programs import SOURCES, Program

HERE = Path(__file__).resolve().parent
RUNTIME_HEADERS = HERE.parent.parent / "runtime" / "include"
EXECUTABLE = "program"
DEEP_BRACKETS = "-fbracket-depth=2048"  # the added yields can take a macro past Clang's default

SANITIZER = "-fsanitize=address -fno-sanitize-address-use-after-scope"
COMPILERS = ["gcc -O0", "clang-19 -O1", "gcc -O0", "clang-19 -O0", "gcc -O2", "clang-19 -O0",
             f"gcc -O0 {SANITIZER}"]
OPTIONS = ["--engine=stackless " + more
           for more in ("", "", "--optimize=size", "", "--states=dense --no-line")]
# A yield suspends at one in so many of the times that it is reached. Calls that finish without
# suspending, and loops that go round without, run other copies of the code.
RARITIES = [1, 13, 3]

# The bounds on a program that may be dropped.
FEWEST_SUSPENSIONS = 20  # times the rarity
MOST_SUSPENSIONS = 100_000
ORACLE_SECONDS = 0.3
OVER_A_LIMIT = (77, -signal.SIGPROF)  # the statuses for too many suspensions and too much time


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Behaviour:
    status: int
    output: bytes  # ends with the tally
    messages: bytes = field(compare=False)

    def suspensions(self) -> int:
        return int(self.output.splitlines()[-1].split()[0])

    def __str__(self) -> str:
        return f"status {self.status}, output ending {self.output[-300:]!r}, {self.messages!r}"


@dataclass
class Subject:
    """A program whose folder holds yielding.c, and what the oracle makes of that."""

    program: Program
    expected: Behaviour


def call(command: list[str], folder: Path) -> bytes:
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if result.returncode != 0:
        messages = result.stderr.decode(errors="replace")[:2000]
        raise Failure(f"{shlex.join(command)}\nended with status {result.returncode}:\n{messages}")
    return result.stdout


def observe(program: Program, folder: Path, seconds: float, limit: int,
            cancel_at: int = sys.maxsize) -> Behaviour:
    """The seconds are CPU time, so that a busy machine changes nothing."""
    variables = {"TALLY_LIMIT": str(limit), "TALLY_CANCEL_AT": str(cancel_at)}
    result = subprocess.run([f"./{EXECUTABLE}", *program.arguments], cwd=folder, env=variables,
                            capture_output=True, check=False,
                            preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds))
    return Behaviour(result.returncode, result.stdout, result.stderr)


def with_rarity(text: str, rarity: int) -> str:
    if rarity == 1:
        return text
    return re.sub(r"yc_yield\((\w*)\)", rf"(is_due(\1 + 0, {rarity}) ? \g<0> : (void)0)", text)


class Comparison:
    def __init__(self, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.moves = 0

    def build(self, compiler: str, source: str, program: Program, headers: Path,
              folder: Path) -> None:
        if compiler.startswith("clang"):
            compiler += " " + DEEP_BRACKETS
        call([*compiler.split(), "-w", "-ffp-contract=off", *program.flags, *program.later_macros,
              f"-I{headers}", f"-I{HERE}", source, *self.settings.link, "-lm", "-o", EXECUTABLE],
             folder)

    def prepare(self, seed: int, folder: Path) -> Subject | None:
        program = SOURCES[self.settings.source](seed, folder)
        (folder / "original.c").write_text(program.text)
        style = ["--infer"] * self.settings.infer + ["--pointers"] * self.settings.pointers
        yielding = call([self.settings.add_yields, *style, str(seed), "original.c", *program.flags],
                        folder)
        rarity = self.settings.rarity or RARITIES[seed % len(RARITIES)]
        (folder / "yielding.c").write_text(with_rarity(yielding.decode(), rarity))
        compiler = "clang-19" if program.needs_clang else self.settings.oracle_compiler
        self.build(compiler, "yielding.c", program, HERE / "oracle", folder)
        if program.may_be_dropped:
            expected = observe(program, folder, ORACLE_SECONDS, MOST_SUSPENSIONS)
            if expected.status in OVER_A_LIMIT:
                return None
        else:
            expected = observe(program, folder, 600, sys.maxsize)
        if expected.status != 0:
            raise Failure(f"the oracle failed: {expected}")
        if program.may_be_dropped and expected.suspensions() * rarity < FEWEST_SUSPENSIONS:
            return None
        return Subject(program, expected)

    def subject(self, seed: int, folder: Path) -> Subject | None:
        saved = folder / "subject.pickle"
        if not saved.exists():
            folder.mkdir(parents=True, exist_ok=True)
            saved.write_bytes(pickle.dumps(self.prepare(seed, folder)))
            (folder / EXECUTABLE).unlink()
        subject: Subject | None = pickle.loads(saved.read_bytes())
        return subject

    def check(self, seed: int, subject: Subject, folder: Path) -> None:
        program, expected = subject.program, subject.expected
        if self.settings.save:
            program = replace(program, flags=[*program.flags, "-DMOVES_FRAMES"])
        options = self.settings.options or OPTIONS[seed % len(OPTIONS)]
        if self.settings.infer:
            options += " --infer"
        compilers = self.settings.compiler or COMPILERS
        compiler = compilers[seed % len(compilers)]
        if program.needs_clang:
            compiler = compiler.replace("gcc", "clang-19")
        call([self.settings.yieldc, "yielding.c", "-o", "lowered.c", *options.split(), "--", "-w",
              DEEP_BRACKETS, *program.flags, *program.later_macros, f"-I{HERE}"], folder)
        self.build(compiler, "lowered.c", program, RUNTIME_HEADERS, folder)
        actual = observe(program, folder, 120, expected.suspensions())
        if actual != expected:
            raise Failure(f"{options}, {compiler}:\n     got {actual}\nexpected {expected}")
        if self.settings.save:
            self.moves += int(actual.messages.split()[-2])
        if program.may_be_cancelled:
            cancel_at = random.Random(seed).randint(1, expected.suspensions())
            actual = observe(program, folder, 120, cancel_at, cancel_at)
            if actual.status != 0 or not actual.output.endswith(b" 0 open\n"):
                raise Failure(f"{options}, {compiler}, TALLY_CANCEL_AT={cancel_at}: got {actual}")
        (folder / "lowered.c").unlink()
        (folder / EXECUTABLE).unlink()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("source", choices=SOURCES)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many programs to compare")
    parser.add_argument("--compiler", action="append",
                        help="for the output; repeat it to give the seed a choice")
    parser.add_argument("--oracle-compiler", default="gcc")
    parser.add_argument("--options", help="for yieldc, instead of the seed's choice")
    parser.add_argument("--rarity", type=int, help="of suspensions, instead of the seed's choice")
    parser.add_argument("--save", action="store_true",
                        help="save at random suspensions, and go on in a copy at other addresses")
    parser.add_argument("--infer", action="store_true",
                        help="annotate only the outermost function, and those that yield values")
    parser.add_argument("--pointers", action="store_true", help="make most calls through pointers")
    parser.add_argument("--cache", type=Path, help="keep programs and oracles here for another run")
    parser.add_argument("--yieldc", required=True)
    parser.add_argument("--add-yields", required=True)
    parser.add_argument("--link", action="append", required=True)
    return parser.parse_args()


def main() -> int:
    settings = parse_arguments()
    comparison = Comparison(settings)
    root = settings.cache or Path(tempfile.mkdtemp(prefix="yieldc-differential-"))
    agreed = failed = suspensions = 0
    for seed in count(settings.first):
        folder = root / f"{settings.source}-{seed}"
        try:
            if subject := comparison.subject(seed, folder):
                comparison.check(seed, subject, folder)
                agreed += 1
                suspensions += subject.expected.suspensions()
        except Failure as failure:
            failed += 1
            print(f"FAILED seed {seed}, in {folder}: {failure}", flush=True)
        else:
            if not settings.cache:
                shutil.rmtree(folder)
        finished = agreed + failed >= settings.count
        if finished or seed % 100 == 0:
            print(f"{settings.source}, seeds {settings.first} to {seed}: {agreed} programs agree "
                  f"over {suspensions} suspensions, {failed} failed", flush=True)
        if finished:
            break
    if settings.save:
        print(f"{comparison.moves} saves were loaded")
        failed += comparison.moves == 0
    if not failed and not settings.cache:
        shutil.rmtree(root)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
