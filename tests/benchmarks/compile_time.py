"""compile_time.py YIELDC: what lowering and compiling C++ costs, beside compiling a peer."""

import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tool import ROOT, cheapest, verdict

STB_IMAGE = Path("/usr/include/stb/stb_image.h")
BODIES = ROOT / "tests/benchmarks/stackless/bodies.c"
COPIES = 4  # of the twelve generators in BODIES
ROUNDS = 3


@dataclass(frozen=True)
class Pair:
    title: str
    ours: str
    peer: str
    flags: tuple[str, ...]
    target: float


def generators() -> Pair:
    """Each body returns a generator, and an ordinary function sums it."""
    bodies = "".join(re.findall(r"^GENERATOR .*?^}\n", BODIES.read_text(), re.M | re.S))
    sums = "".join(f"long sum_{name}(const int *data, int size) {{ SUM({name}(data, size)) }}\n"
                   for name in re.findall(r"GENERATOR (\w+)", bodies))
    text = "#include <stdio.h>\n#include <string.h>\n" + "".join(
        f"namespace copy_{copy} {{\n{bodies}{sums}}}\n" for copy in range(COPIES))
    ours = text.replace("GENERATOR", "yc::generator<int>")
    peer = text.replace("GENERATOR", "cxx20::Generator").replace("yc_yield", "co_yield")
    promises = BODIES.with_name("cxx20.h").read_text().replace(
        '#include "workloads.h"', "#include <stdint.h>\n#define opaque(value) (value)")
    return Pair(
        f"{text.count('GENERATOR')} generators",
        "#include <yieldc.hpp>\n" + re.sub(
            r"SUM\((.*)\)", r"long sum = 0; for (int value : \1) sum += value; return sum;", ours),
        promises + re.sub(
            r"SUM\((.*)\)", r"return cxx20::sum_of(\1);", re.sub(r"\breturn;", "co_return;", peer)),
        ("-std=c++20", "-O2"), 1.5)


def annotate_readers(library: str, refill: str) -> str:
    """Makes `refill` yield, and each function that leads to it a coroutine."""
    head = r"^(?=(?:static|STBIDEF|stbi_inline) [^;(=\n]*?(\w+)\s*\([^;{]*\)\s*%s)"
    bodies = re.findall(head % r"(\{[^\n]*\}$|\{.*?^\})", library, re.M | re.S)
    readers = {refill}
    while callers := {name for name, body in bodies
                      if name not in readers and readers & set(re.findall(r"\w+", body))}:
        readers |= callers
    library = re.sub(rf"\b{refill}\([^;{{]*\)\s*\{{", r"\g<0> yc_yield();", library, count=1)
    return re.sub(head % "[;{]", lambda found: "YC_COROUTINE " if found[1] in readers else "",
                  library, flags=re.M)


def stb_image() -> Pair:
    """The whole library, which pauses whenever it has to read more."""
    options = "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_NO_SIMD\n"
    library = STB_IMAGE.read_text()
    annotated = annotate_readers(library, "stbi__refill_buffer")
    return Pair("stb_image.h", "#include <yieldc.h>\n" + options + annotated, options + library,
                ("-std=c++17", "-O0"), 5)


def compare(yieldc: str, compiler: str, pair: Pair, folder: Path) -> None:
    source, lowered, peer = (folder / name for name in ("in.cpp", "out.cpp", "peer.cpp"))
    source.write_text(pair.ours)
    peer.write_text(pair.peer)
    build = [compiler, *pair.flags, "-w", f"-I{ROOT}/runtime/include", "-c", "-o", f"{folder}/a.o"]
    lowering, compiling, theirs = (cost.seconds for cost in cheapest(
        [[yieldc, str(source), "-o", str(lowered), "--engine=stackless", "--", *pair.flags],
         [*build, str(lowered)], [*build, str(peer)]], ROUNDS))
    ratio = (lowering + compiling) / theirs
    print(f"{pair.title:15} {compiler:10} {pair.flags[-1]}  lowering {lowering:.2f} s, compiling "
          f"{compiling:.2f} s, peer {theirs:.2f} s  {ratio:.2f}x  {verdict(ratio, pair.target)}",
          flush=True)


def main(yieldc: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for pair in (generators(), stb_image()):
            for compiler in ("g++", "clang++-19"):
                compare(yieldc, compiler, pair, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
