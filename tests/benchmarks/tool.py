"""tool.py YIELDC: measures the tool beside Clang's parser, and as its input grows tenfold."""

import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from os import wait4
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SMALL, LARGE = 2_000, 20_000
MOST_SECONDS = 20  # so that quadratic growth is a miss and not a hang


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    kilobytes: int


def limit_time() -> None:
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)


def cost_of(command: list[str]) -> Cost:
    with subprocess.Popen(command, preexec_fn=limit_time) as process:
        _, status, usage = wait4(process.pid, 0)
    if status == signal.SIGPROF:
        raise TimeoutError
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def cheapest(commands: list[list[str]], rounds: int) -> list[Cost]:
    """Takes the commands in turn, and keeps the run of each that was disturbed least."""
    runs = [[cost_of(command) for command in commands] for _ in range(rounds)]
    return [min(costs) for costs in zip(*runs)]


def verdict(ratio: float, target: float) -> str:
    return f"target {target}x {'met' if ratio <= target else 'MISSED'}"


def compare_with_clang(yieldc: str, source: str, folder: Path) -> None:
    path = str(ROOT / source)
    ours, clang = cheapest([[yieldc, path, "-o", str(folder / "out")],
                            ["clang-19", "-fsyntax-only", f"-I{ROOT}/runtime/include", path]], 25)
    ratio = ours.seconds / clang.seconds
    print(f"{source:32} {ours.seconds * 1000:.1f} ms, clang -fsyntax-only "
          f"{clang.seconds * 1000:.1f} ms  {ratio:.2f}x  {verdict(ratio, 1.3)}")


def repeated(line: str, count: int) -> str:
    return "".join(line.replace("@", str(i)) + "\n" for i in range(count))


def generator(name: str, body: str) -> str:
    return f"YC_GENERATOR(int) void {name}(int n) {{\n{body}}}"


SHAPES: dict[str, Callable[[int], str]] = {
    "functions": lambda size: repeated(generator("f@", "while (n-- > @) yc_yield(n);"), size),
    "suspensions": lambda size: generator("f", repeated("if (n > @) yc_yield(n--);", size)),
    "locals, briefly live": lambda size: generator(
        "f", repeated("int v@ = n + @; yc_yield(n); n ^= v@;", size)),
    "locals, all live": lambda size: generator(
        "f", repeated("int v@ = n + @;", size) + repeated("yc_yield(v@);", size)),
}


def measure_growth(yieldc: str, shape: str, language: str, folder: Path) -> None:
    title = f"{LARGE} {shape}, .{language}"
    commands, outputs = [], []
    for size in (SMALL, LARGE):
        source = folder / f"{size}.{language}"
        source.write_text("#include <yieldc.h>\n" + SHAPES[shape](size))
        outputs.append(source.with_suffix(".out"))
        commands.append([yieldc, str(source), "-o", str(outputs[-1]), "--engine=stackless"])
    try:
        small, large = cheapest(commands, 3)
    except TimeoutError:
        print(f"{title:34} stopped after {MOST_SECONDS} s  target 12x MISSED", flush=True)
        return
    time, memory = large.seconds / small.seconds, large.kilobytes / small.kilobytes
    output = outputs[1].stat().st_size / outputs[0].stat().st_size
    print(f"{title:34} {large.seconds:.2f} s, {large.kilobytes // 1024} MiB; against "
          f"{SMALL}: time {time:.1f}x, memory {memory:.1f}x, output {output:.1f}x  "
          f"{verdict(max(time, memory, output), 12)}", flush=True)


def main(yieldc: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for source in ("samples/gzip/decoder.c", "samples/tokenizer/tokenizer.c",
                       "samples/tree/tree.cpp", "samples/json/parser.cpp"):
            compare_with_clang(yieldc, source, Path(folder))
        for language in ("c", "cpp"):
            for shape in SHAPES:
                measure_growth(yieldc, shape, language, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
