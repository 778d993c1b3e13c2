"""call_graphs.py YIELDC: what compilers take for lowered C with deep calls, beside plain C."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from tool import ROOT, cheapest, verdict

WIDTH = 5


def chain(length: int) -> str:
    """Each function calls the one before it."""
    return "MARK static int f0(int a) { if (a == 7) PUT(a); return a; }\n" + "".join(
        f"MARK {'static' * (i + 1 < length)} int f{i}(int a) "
        f"{{ int r = f{i - 1}(a + {i}); putchar(r); return r + a; }}\n" for i in range(1, length))


def layers(count: int) -> str:
    """Each function dispatches to all those of the layer below."""
    def dispatch(layer: int, index: int) -> str:
        cases = "".join(f"case {k}: f{layer - 1}_{k}(a / 2 + {index}); break; "
                        for k in range(WIDTH))
        return f"switch (a % {WIDTH}) {{ {cases}}}" if layer > 0 else f"PUT(a + {index});"

    return "".join(f"MARK void f{layer}_{index}(int a) {{ {dispatch(layer, index)} }}\n"
                   for layer in range(count) for index in range(WIDTH))


def compare(yieldc: str, compiler: str, shape: Callable[[int], str], size: int,
            folder: Path) -> None:
    def source(name: str, text: str, mark: str, put: str) -> str:
        (folder / name).write_text("#include <stdio.h>\n#include <yieldc.h>\n" +
                                   text.replace("MARK", mark).replace("PUT", put))
        return str(folder / name)

    build = [compiler, "-O2", f"-I{ROOT}/runtime/include", "-c", "-o", f"{folder}/a.o"]
    commands = [[*build, source("plain.c", shape(size), "", "putchar")]]
    for each in (size, 2 * size):
        annotated = source(f"{each}.c", shape(each), "YC_GENERATOR(int)", "yc_yield")
        cheapest([[yieldc, annotated, "-o", f"{folder}/{each}.yc.c"]], 1)
        commands.append([*build, f"{folder}/{each}.yc.c"])
    plain, ours, doubled = (cost.seconds for cost in cheapest(commands, 2))
    print(f"{shape.__name__} of {size}, {compiler:9} {ours:.2f} s, plain {plain:.2f} s  "
          f"{ours / plain:.2f}x  {verdict(ours / plain, 3)}; twice the size {doubled / ours:.1f}x",
          flush=True)


def main(yieldc: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for shape, size in ((chain, 200), (layers, 12)):
            for compiler in ("gcc", "clang-19"):
                compare(yieldc, compiler, shape, size, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
