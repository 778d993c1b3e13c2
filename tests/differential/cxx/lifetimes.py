"""Checks that lowered C++ builds and destroys its objects as the blocking program does.

Each seed gives one program of many cases, its standard and engine, and the compiler for its output.
"""

import argparse
import random
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cases import Case, CaseWriter, header, program
from scopes import Chooser
from traces import Mismatch, compare, is_sound, parse

HERE = Path(__file__).resolve().parent
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
# GCC 12 ends a conditional temporary's scope before it unwinds, in the blocking program too.
GCC_SANITIZERS = f"{SANITIZERS} -fno-sanitize-address-use-after-scope"
ORACLE_COMPILERS = {"clang": "clang++-19", "gcc": "g++"}
WHOLE_RUN = "cancel=0,throw=0"
RUN_SECONDS = 20  # of CPU time

# The lengths have no common factor, so consecutive seeds go through every combination.
STANDARDS = [20, 17, 14, 23]
ENGINES = ["stackless", "stackless", "stackless", "stackful", "stackless"]
COMPILERS = ["clang++-19 -O1", f"g++ -O0 {GCC_SANITIZERS}", f"clang++-19 -O0 {SANITIZERS}",
             "g++ -O2", "clang++-19 -O0", "g++ -O0", "clang++-19 -O2"]


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Configuration:
    standard: int
    engine: str
    compiler: str
    rtti: bool

    def flags(self) -> list[str]:
        return [f"-std=c++{self.standard}", "-w", f"-I{HERE}", *["-fno-rtti"] * (not self.rtti)]


def call(command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise Failure(f"{shlex.join(command)}\nended with status {result.returncode}:\n"
                      f"{result.stderr[:3000]}")


def execute(executable: Path, case: Case, *left_out: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([executable, str(case.index), *left_out], capture_output=True,
                          text=True, check=False,
                          preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, RUN_SECONDS))


class Comparison:
    def __init__(self, settings: argparse.Namespace, root: Path) -> None:
        self.settings = settings
        self.harness = str(root / "trace.o")
        self.totals: Counter[str] = Counter()
        self.runs: Counter[str] = Counter()
        call(["g++", "-std=c++17", "-O1", "-c", str(HERE / "trace.cpp"), "-o", self.harness], root)

    def configuration(self, seed: int) -> Configuration:
        settings = self.settings
        return Configuration(settings.standard or STANDARDS[seed % len(STANDARDS)],
                             settings.engine or ENGINES[seed % len(ENGINES)],
                             settings.compiler or COMPILERS[seed % len(COMPILERS)],
                             rtti=random.Random(seed).random() < 0.75)

    def cases(self, seed: int, configuration: Configuration) -> list[Case]:
        without = frozenset(self.settings.without)
        return [CaseWriter(Chooser(f"{seed}/{index}").configure(
                    configuration.standard, configuration.engine == "stackful", without))
                .write(index) for index in self.settings.case or range(self.settings.cases)]

    def build(self, configuration: Configuration, folder: Path) -> None:
        flags = configuration.flags()
        no_named_elision = ["-fno-elide-constructors"] * (configuration.standard >= 17)
        shutil.copy(folder / "cases.in.hpp", folder / "cases.hpp")
        for name, compiler in ORACLE_COMPILERS.items():
            call([compiler, *flags, *no_named_elision, f"-I{HERE / 'oracle'}", "program.cpp",
                  self.harness, "-o", name], folder)
        flags.append(f"-I{self.settings.include}")
        for source, output in [("cases.in.hpp", "cases.hpp"), ("program.cpp", "lowered.cpp")]:
            call([self.settings.yieldc, source, "-o", output, f"--engine={configuration.engine}",
                  "--", *flags], folder)
        call([*configuration.compiler.split(), *flags, *no_named_elision, "lowered.cpp",
              self.harness, self.settings.library, "-o", "lowered"], folder)

    def check_case(self, case: Case, configuration: Configuration, folder: Path) -> None:
        oracles = {name: parse(execute(folder / name, case).stdout) for name in ORACLE_COMPILERS}
        # What doesn't suspend is left to the compiler, so the output inherits its bugs.
        own = oracles["clang" if "clang" in configuration.compiler else "gcc"]
        left_out = [label for label, run in own.items() if not is_sound(run)]
        result = execute(folder / "lowered", case, *left_out)
        actual = parse(result.stdout)
        if result.returncode != 0:
            raise Mismatch(f"status {result.returncode} in run {[None, *actual][-1]}\n"
                           f"{result.stderr[:1500]}")
        # From C++23 on, Clang keeps the temporaries of a range-for's range, and GCC 12 does not.
        if configuration.standard >= 23 and "clang" in configuration.compiler:
            compare({WHOLE_RUN: actual[WHOLE_RUN]}, [own])
        self.runs += compare(actual, list(oracles.values()))
        self.totals.update(cases=1, bodies=case.bodies, left_out=len(left_out))

    def check(self, seed: int, folder: Path) -> bool:
        configuration = self.configuration(seed)
        cases = self.cases(seed, configuration)
        (folder / "cases.in.hpp").write_text(header(cases))
        (folder / "program.cpp").write_text(program(cases))
        failures = []
        try:
            self.build(configuration, folder)
        except Failure as failure:
            failures.append(str(failure))
        else:
            for case in cases:
                try:
                    self.check_case(case, configuration, folder)
                except Mismatch as mismatch:
                    failures.append(f"case {case.index}, {mismatch}")
        for text in failures:
            print(f"FAILED seed {seed}, {configuration}, in {folder}: {text}", flush=True)
        self.totals.update(programs=1, failures=len(failures))
        return not failures

    def summary(self) -> str:
        totals = self.totals
        details = ", ".join(f"{count} {verdict}" for verdict, count in self.runs.most_common())
        return (f"{totals['programs']} programs, {totals['failures']} failures; {totals['cases']} "
                f"cases with {totals['bodies']} bodies agree over {self.runs.total()} runs "
                f"({details}); {totals['left_out']} runs left out")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many programs to compare")
    parser.add_argument("--cases", type=int, default=10, help="how many cases a program has")
    parser.add_argument("--case", type=int, action="append", help="only this case of each program")
    parser.add_argument("--standard", type=int, choices=STANDARDS)
    parser.add_argument("--engine", choices=sorted(set(ENGINES)))
    parser.add_argument("--compiler", help="for the output, with its options")
    parser.add_argument("--without", action="append", default=[], metavar="CONSTRUCT",
                        help="leave out templates, functions, members, headers, sources, "
                             "generators, receivers, or what the generator's function "
                             "of this name writes")
    parser.add_argument("--yieldc", required=True)
    parser.add_argument("--include", default=HERE.parents[2] / "runtime" / "include")
    parser.add_argument("--library", required=True)
    return parser.parse_args()


def main() -> int:
    settings = parse_arguments()
    root = Path(tempfile.mkdtemp(prefix="yieldc-lifetimes-"))
    comparison = Comparison(settings, root)
    seeds = range(settings.first, settings.first + settings.count)
    for seed in seeds:
        folder = root / str(seed)
        folder.mkdir()
        if comparison.check(seed, folder):
            shutil.rmtree(folder)
        if seed == seeds[-1] or seed % 10 == 0:
            print(f"seeds {settings.first} to {seed}: {comparison.summary()}", flush=True)
    if comparison.totals["failures"]:
        return 1
    shutil.rmtree(root)
    return 0


if __name__ == "__main__":
    sys.exit(main())
