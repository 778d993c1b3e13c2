"""Builds the programs for WebAssembly and for size, and prints their ratios.

Usage: builds.py YIELDC
"""

import gzip
import random
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from annotate import BLOCKING, HERE, ROOT, annotate

GZIP = ROOT / "samples/gzip"
LOWERED = [f"-I{ROOT / 'runtime/include'}", f"-I{HERE}", f"-I{GZIP}"]
WASM = ["clang-19", "--target=wasm32-wasi"]
WASM_LINK = ["-fuse-ld=/usr/bin/wasm-ld-19", "-nostartfiles",
             "-Wl,--no-entry,--allow-undefined,--strip-all"]
ASYNCIFY = ["--asyncify", "--pass-arg=asyncify-imports@env.read_chunk,env.write_chunk"]
CORTEX_M3 = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb"]


def report(name: str, ours: float, peer: float, unit: str, target: float | None = None) -> None:
    ratio = ours / peer
    verdict = f"  target {target:.2f}x {'met' if ratio <= target else 'MISSED'}" if target else ""
    print(f"{name:<52} {ours:8.0f} {unit} {peer:8.0f} {unit}  {ratio:5.2f}x{verdict}", flush=True)


class Builder:
    def __init__(self, yieldc: str, folder: Path) -> None:
        self.yieldc = yieldc
        self.folder = folder

    def write(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def compile(self, compiler: list[str], source: Path, variant: str, flags: list[str]) -> Path:
        """The variant is `blocking`, or a value for --optimize."""
        output = self.folder / f"{source.stem}.{variant}"
        includes = BLOCKING if variant == "blocking" else LOWERED
        if variant != "blocking":
            lowered = self.folder / "lowered.c"
            subprocess.run([self.yieldc, source, "-o", lowered, f"--optimize={variant}",
                            "--engine=stackless", f"--compiler={' '.join(compiler)}", "--", "-w",
                            *includes], check=True, capture_output=True)
            source = lowered
        subprocess.run([*compiler, "-w", *includes, source, *flags, "-o", output], check=True)
        return output

    def code_size(self, compiler: list[str], source: Path, variant: str, level: str) -> int:
        """With constants and jump tables, but not the tables for unwinding."""
        built = self.compile(compiler, source, variant,
                             [level, "-c", "-fno-asynchronous-unwind-tables"])
        text, data = subprocess.check_output(["llvm-size-19", built], text=True).split()[6:8]
        return int(text) + int(data)

    def modules(self, sources: list[Path], goal: str, level: str) -> dict[str, Path]:
        """All three go through Binaryen's optimiser, which Asyncify needs."""
        flags = [level, *map(str, sources[1:]), *WASM_LINK]
        blocking = self.compile(WASM, sources[0], "blocking", flags)
        lowered = self.compile(WASM, sources[0], goal, flags)
        modules = {}
        for name, module in [("blocking", blocking), ("lowered", lowered), ("asyncify", blocking)]:
            passes = ASYNCIFY if name == "asyncify" else []
            modules[name] = self.folder / f"{name}.wasm"
            subprocess.run(["wasm-opt", module, *passes, level, "-o", modules[name]], check=True)
        return modules


def time_in_node(name: str, modules: dict[str, Path], data: Path, target: float,
                 checksum: int | None = None) -> None:
    files = [HERE / "run_modules.mjs", data, *modules.values()]
    command = ["node", "--no-liftoff", *map(str, files)]
    result, *times = map(int, subprocess.check_output(command, text=True).split())
    if result == 0 or checksum not in (None, result):
        sys.exit(f"{name}: wrong result")
    blocking, lowered, asyncify = times
    report(f"{name} under Node, against blocking", lowered, blocking, "us", target)
    report(f"{name} under Node, against Asyncify", lowered, asyncify, "us", 1)
    report(f"{name} under Node, Asyncify against blocking", asyncify, blocking, "us")


def measure_webassembly(builder: Builder) -> None:
    decoder = (GZIP / "decoder.c").read_bytes() + (HERE / "gunzip.in.c").read_bytes()
    sources = [builder.write("gunzip.c", decoder), GZIP / "crc32.c", GZIP / "huffman.c"]
    original = Path(shutil.which("cmake") or "").read_bytes()[:2_000_000]
    time_in_node("gzip", builder.modules(sources, "speed", "-O2"),
                 builder.write("input", gzip.compress(original)), 1.05, zlib.crc32(original))
    picture = bytes([0, 2, 0, 2]) + random.Random(1).randbytes(5 * 512 * 512)
    time_in_node("pixels", builder.modules([HERE / "pixels.c"], "speed", "-O2"),
                 builder.write("input", picture), 1.1)
    sizes = {name: module.stat().st_size
             for name, module in builder.modules(sources, "size", "-Os").items()}
    report("gzip module for size, against blocking", sizes["lowered"], sizes["blocking"], "B")
    report("gzip module for size, against Asyncify", sizes["lowered"], sizes["asyncify"], "B", 1)


def measure_sizes(builder: Builder) -> None:
    report("HTTP parser on Cortex-M3, against switch macros",
           builder.code_size(CORTEX_M3, HERE / "http_in_yieldc.c", "size", "-Os"),
           builder.code_size(CORTEX_M3, HERE / "http_in_macros.c", "blocking", "-Os"), "B", 1)
    images = builder.write("images.c", annotate(HERE / "images.in.c").encode())
    for compiler in ("gcc", "clang-19"):
        for goal, level, target in [("size", "-Os", 1.5), ("speed", "-O2", None)]:
            report(f"stb_image for {goal}, {compiler} {level}, against blocking",
                   builder.code_size([compiler], images, goal, level),
                   builder.code_size([compiler], images, "blocking", level), "B", target)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        builder = Builder(sys.argv[1], Path(folder))
        measure_webassembly(builder)
        measure_sizes(builder)


if __name__ == "__main__":
    main()
