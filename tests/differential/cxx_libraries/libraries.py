"""Checks that a C++ library behaves the same lowered as with a yield that only counts.

Each seed gives the places of the yields, the standard, and the compiler for the output.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from subjects import DRIVERS, SUBJECTS, with_library

HERE = Path(__file__).resolve().parent
LIFETIMES = HERE.parent / "cxx"
SANITIZER = "-fsanitize=address"
STANDARDS = [14, 17, 20]
# GCC 12 ends a conditional temporary's scope before it unwinds, in the blocking program too.
COMPILERS = ["g++ -fno-sanitize-address-use-after-scope", "clang++-19"]
EPILOGUE = """
void run_case(int) {
    yc_frame(exercise_co) frame;
    yc_init(exercise_co, &frame, 0);
    drive(frame);
}
"""


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Behaviour:
    status: int
    output: list[str]  # ends with the tally
    messages: str

    def clean_cancellations(self) -> set[str]:
        return set(re.findall(r"^cancelled (\S+) leaves 0$", self.messages, re.MULTILINE))


def call(command: list[str], folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        (folder / "messages.txt").write_text(result.stderr)
        errors = [line[:400] for line in result.stderr.splitlines() if "error" in line]
        raise Failure("\n".join([shlex.join(command), f"ended with status {result.returncode}:",
                                 *errors[:20]]))
    return result.stdout


def compare(actual: Behaviour, expected: Behaviour) -> None:
    if actual.status != 0:
        findings = re.findall(r"^SUMMARY: .*", actual.messages, re.MULTILINE)
        raise Failure(f"status {actual.status} after {actual.output[-1:]}: {findings[-1:]}")
    for got, wanted in zip([*actual.output, "the end"], [*expected.output, "the end"]):
        if got != wanted:
            raise Failure(f"\n     got {got[:300]}\nexpected {wanted[:300]}")
    # Where the library leaks or crashes as an exception passes, it can't be cancelled either.
    if unclean := expected.clean_cancellations() - actual.clean_cancellations():
        raise Failure(f"cancelling leaks or crashes at these sites/visits: {sorted(unclean)[:20]}")


class Trial:
    """One library under one seed, in a folder of its own."""

    def __init__(self, settings: argparse.Namespace, subject: str, seed: int, root: Path) -> None:
        self.settings = settings
        self.subject = subject
        self.seed = seed
        self.root = root
        self.folder = root / f"{subject}-{seed}"
        self.standard = f"-std=c++{settings.standard or STANDARDS[seed % len(STANDARDS)]}"
        self.compiler = settings.compiler or COMPILERS[seed % len(COMPILERS)]
        self.flags = [self.standard, "-w", f"-I{DRIVERS}", f"-I{LIFETIMES}"]

    def add_yields(self) -> str:
        original = with_library(DRIVERS / f"{self.subject}.cpp", [self.standard], self.folder)
        (self.folder / "original.cpp").write_text(original)
        skips = [f"--skip={name}" for name in self.settings.skip]
        text = call([self.settings.add_yields, str(self.seed), *skips, "original.cpp",
                     *self.flags], self.folder)
        return (HERE / "yielding.hpp").read_text() + text + EPILOGUE

    def build(self, name: str, headers: Path, source: str) -> None:
        call([*self.compiler.split(), SANITIZER, *self.flags, f"-I{headers}", source,
              str(self.root / "cancel.o"), self.settings.library, "-o", name], self.folder)

    def observe(self, name: str) -> Behaviour:
        result = subprocess.run([f"./{name}", str(self.settings.cancel_one_in)], cwd=self.folder,
                                env={**os.environ, "ASAN_OPTIONS": "symbolize=0"}, text=True,
                                errors="replace", capture_output=True, check=False)
        return Behaviour(result.returncode, result.stdout.splitlines(), result.stderr)

    def write_program(self) -> None:
        """Keeps the oracle of an earlier run, if the program is the same."""
        text = f"// {self.compiler} {self.standard}\n{self.add_yields()}"
        source = self.folder / "yielding.cpp"
        if not source.exists() or source.read_text() != text:
            (self.folder / "oracle").unlink(missing_ok=True)
            source.write_text(text)

    def oracle(self) -> Behaviour:
        if not (self.folder / "oracle").exists():
            self.build("oracle", LIFETIMES / "oracle", "yielding.cpp")
        expected = self.observe("oracle")
        if expected.status != 0 or not expected.clean_cancellations():
            raise Failure(f"the oracle failed: {expected.messages[-3000:]}")
        return expected

    def run(self) -> str:
        self.folder.mkdir(exist_ok=True)
        self.write_program()
        call([self.settings.yieldc, "yielding.cpp", "-o", "lowered.cpp", "--report=report.json",
              *self.settings.options.split(), "--", *self.flags,
              f"-I{self.settings.include}"], self.folder)
        functions = json.loads((self.folder / "report.json").read_text())["functions"]
        fallbacks = Counter(each["reason"] for each in functions if each["engine"] != "stackless")
        self.build("lowered", self.settings.include, "lowered.cpp")
        expected = self.oracle()
        compare(self.observe("lowered"), expected)
        summary = (f"{len(functions)} coroutines, {len(functions) - fallbacks.total()} stackless, "
                   f"{expected.output[-1].partition(',')[0]}, "
                   f"{len(expected.clean_cancellations())} cancellations")
        if fallbacks and self.settings.stackless:
            raise Failure(f"{summary}; fallbacks: {list(fallbacks)}")
        return "\n".join([summary, *(f"    {count} x {why}" for why, count in fallbacks.items())])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("subjects", nargs="+", choices=SUBJECTS)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many seeds for each library")
    parser.add_argument("--standard", type=int, choices=[*STANDARDS, 23])
    parser.add_argument("--compiler", help="for the oracle and the output, with its options")
    parser.add_argument("--options", default="", help="for yieldc")
    parser.add_argument("--stackless", action="store_true", help="a fallback is a failure")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME",
                        help="leave the functions of this name ordinary")
    parser.add_argument("--cancel-one-in", type=int, default=1, metavar="N",
                        help="cancel at only one in N of the usual places")
    parser.add_argument("--cache", type=Path, help="keep programs and oracles here for another run")
    parser.add_argument("--yieldc", required=True)
    parser.add_argument("--add-yields", required=True)
    parser.add_argument("--include", type=Path, default=HERE.parents[2] / "runtime" / "include")
    parser.add_argument("--library", required=True)
    return parser.parse_args()


def main() -> int:
    settings = parse_arguments()
    root = (settings.cache or Path(tempfile.mkdtemp(prefix="yieldc-libraries-"))).resolve()
    root.mkdir(exist_ok=True)
    call(["g++", "-O1", f"-I{LIFETIMES}", "-c", str(HERE / "cancel.cpp")], root)
    failed = False
    for seed in range(settings.first, settings.first + settings.count):
        for subject in settings.subjects:
            trial = Trial(settings, subject, seed, root)
            name = f"{subject}, seed {seed}, {trial.compiler.split()[0]} {trial.standard}"
            try:
                print(f"{name}: {trial.run()}", flush=True)
            except Failure as failure:
                failed = True
                print(f"FAILED {name}, in {trial.folder}: {failure}", flush=True)
    if not failed and not settings.cache:
        shutil.rmtree(root)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
