"""The ordinary C programs that the differential tests start from."""

import random
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

LIBRARIES = Path(__file__).resolve().parent / "libraries"
SYSTEM_PROGRAMS = Path(__file__).resolve().parent / "system"
SYSTEM_HEADERS = Path("/usr/include")


@dataclass
class Program:
    text: str
    flags: list[str] = field(default_factory=list)
    # Defined only once the yields are in place, which puts some into the arguments of macros.
    later_macros: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    # yieldc reads as Clang does, so only Clang may compile code that tests for the compiler.
    needs_clang: bool = False
    # Many of Csmith's programs never end, and a few do almost nothing.
    may_be_dropped: bool = False
    # One that calls malloc would leak if it were destroyed midway.
    may_be_cancelled: bool = True


def run_csmith(seed: int, folder: Path, more_options: str) -> Program:
    choose = random.Random(seed)
    options = [
        f"--seed {seed} --concise --max-array-len-per-dim 4 --max-array-dim 2",
        f"--max-funcs {choose.randint(2, 5)} --max-block-depth {choose.randint(2, 4)}",
        f"--max-expr-complexity {choose.randint(3, 10)}",
        choose.choice(["", "", "--no-global-variables"]),
        choose.choice(["", "", "--no-pointers"]),  # so that more locals stay out of the frame
        choose.choice(["", "--no-volatiles"]),
        choose.choice(["", "--inline-function"]),
        more_options,
    ]
    command = ["csmith", *" ".join(options).split()]
    text = subprocess.check_output(command, cwd=folder, text=True)
    text = text.replace("pack(push)\n#pragma pack(1)", "pack(push, 1)")  # as tcc spells it
    macros = ["-DUSE_MATH_MACROS"] if choose.random() < 0.2 else []
    return Program(text, [f"-I{SYSTEM_HEADERS / 'csmith'}"], macros, may_be_dropped=True)


def csmith(seed: int, folder: Path) -> Program:
    return run_csmith(seed, folder, "")


def csmith_without_unions(seed: int, folder: Path) -> Program:
    """For --save, since only a program can say how its unions are saved."""
    return run_csmith(seed, folder, "--no-unions --no-argc")


def with_library(driver: str) -> str:
    """The driver with the library in place of its #include, since only one file gains yields."""
    return re.sub(
        r"#include <(\S+)> /\* under test \*/",
        lambda include: (SYSTEM_HEADERS / include[1]).read_text(),
        (LIBRARIES / driver).read_text(),
    )


def stb_image(seed: int, folder: Path) -> Program:
    choose = random.Random(seed)
    width, height = choose.randint(33, 64), choose.randint(33, 64)
    pixels = bytes(i // 40 % 200 + choose.randrange(56) for i in range(width * height * 3))
    picture = f"P6 {width} {height} 255\n".encode() + pixels
    encoders = {
        "plain.png": "pnmtopng",
        "interlaced.png": "pnmtopng -interlace -paeth",
        "palette.png": "pnmdepth 3 | pnmtopng",
        "baseline.jpg": "cjpeg -restart 1",
        "progressive.jpg": "cjpeg -progressive -sample 2x1",
        "grey.jpg": "cjpeg -grayscale -optimize",
    }
    for name, encoder in encoders.items():
        image = subprocess.check_output(encoder, shell=True, input=picture)
        (folder / name).write_bytes(image)
    return Program(with_library("decode_images.c"), arguments=list(encoders),
                   may_be_cancelled=False)


def xxhash(_seed: int, _folder: Path) -> Program:
    return Program(with_library("hash_buffers.c"), needs_clang=True)


def jsmn(_seed: int, _folder: Path) -> Program:
    return Program(with_library("parse_json.c"))


def system(seed: int, _folder: Path) -> Program:
    """Users of the system's headers, in turn, since Clang rewrites much of what those hold."""
    paths = sorted(SYSTEM_PROGRAMS.glob("*.c"))
    path = paths[seed % len(paths)]
    flags = ["-D_GNU_SOURCE"]
    if path.stem == "fortified" or random.Random(seed).random() < 0.3:
        flags += ["-O2", "-D_FORTIFY_SOURCE=3"]
    return Program(path.read_text(), flags, may_be_cancelled=path.stem != "fortified")


SOURCES: dict[str, Callable[[int, Path], Program]] = {
    source.__name__: source
    for source in (csmith, csmith_without_unions, stb_image, xxhash, jsmn, system)
}
