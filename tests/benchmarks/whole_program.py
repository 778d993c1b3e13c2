"""whole_program.py YIELDC: measures --scan, --program and --cc on programs made of stb_image.h."""

import sys
import tempfile
from pathlib import Path

from tool import ROOT, cheapest, verdict

# Each file makes its own copy of the decoder pause. Thirty of them have as many lines as SQLite.
DECODER = """\
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <yieldc.h>
YC_RECEIVER(char) static int next(void *user, char *to, int size) { return yc_receive(to); }
YC_RECEIVER(char) void *decode_@(int *width, int *height) {
    stbi_io_callbacks io = {next};
    return stbi_load_from_callbacks(&io, NULL, width, height, NULL, 4);
}
"""
FEW, MANY = 3, 30
FEW_TWINS, MANY_TWINS = 300, 3000
CHECK = ["clang-19", "-fsyntax-only", "-w", f"-I{ROOT}/runtime/include"]


def measure_program(yieldc: str, files: int, folder: Path) -> float:
    sources = [folder / f"decoder_{number}.c" for number in range(files)]
    for number, source in enumerate(sources):
        source.write_text(DECODER.replace("@", str(number)))
    program = str(folder / "program.json")
    scan, *each = cheapest(
        [[yieldc, "--scan", *map(str, sources), "-o", program]]
        + [[yieldc, str(source), f"--program={program}", "-o", "/dev/null"] for source in sources]
        + [[*CHECK, str(source)] for source in sources], 2)
    lower = sum(cost.seconds for cost in each[:files])
    clang = sum(cost.seconds for cost in each[files:])
    ratio = (scan.seconds + lower) / clang
    print(f"{files:2} files: scan {scan.seconds:.2f} s, lower {lower:.2f} s, clang -fsyntax-only "
          f"{clang:.2f} s  {ratio:.2f}x  {verdict(ratio, 3)}", flush=True)
    return scan.seconds + lower


def layers(count: int) -> str:
    """Each twin calls the one before it, and lends a local to as long a chain of helpers."""
    helpers = [f"static void help{i + 1}(int *n) {{ help{i}(n); }}" for i in range(count)]
    twins = [f"static int twin{i + 1}(int n) {{ help{count}(&n); return twin{i}(n) + n; }}"
             for i in range(count)]
    return "\n".join(["#include <yieldc.h>", "static void help0(int *n) { ++*n; }", *helpers,
                      "static int twin0(int n) { yc_yield(); return n; }", *twins,
                      f"YC_COROUTINE int top(void) {{ return twin{count}(0); }}\n"])


def measure_one_file(yieldc: str, folder: Path) -> None:
    commands = []
    for count in (FEW_TWINS, MANY_TWINS):
        source = folder / f"layers_{count}.c"
        source.write_text(layers(count))
        commands.append([yieldc, "--infer", str(source), "-o", "/dev/null"])
    few, many = (cost.seconds for cost in cheapest(commands, 3))
    print(f"{MANY_TWINS} twins in one file: {many:.2f} s; against {FEW_TWINS}: {many / few:.1f}x  "
          f"{verdict(many / few, 12)}")


def measure_passing_through(yieldc: str, folder: Path) -> None:
    source = folder / "plain.c"
    source.write_text("#include <stb/stb_image.h>\nint plain;\n")
    compile_it = ["gcc", "-c", str(source), "-o", str(folder / "plain.o")]
    ours, alone = cheapest([[yieldc, "--cc", *compile_it], compile_it], 25)
    print(f"--cc adds {(ours.seconds - alone.seconds) * 1000:.1f} ms to a file without coroutines")


def main(yieldc: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        few, many = (measure_program(yieldc, files, Path(folder)) for files in (FEW, MANY))
        print(f"{MANY // FEW} times the files: {many / few:.1f}x  {verdict(many / few, 12)}")
        measure_one_file(yieldc, Path(folder))
        measure_passing_through(yieldc, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
