"""Compares what yieldc makes of inputs/ with the files in outputs/, which are there to be read.

Each comment `// golden: FILE [OPTIONS]` in an input asks for one run. Its options may name a second
file, as in `--header=shapes.h`. After a change that is meant to alter the output:

    cmake --build build --target refresh_golden && git diff tests/golden
"""

import argparse
import difflib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAVED = HERE / "outputs"


def texts_in(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text() for path in folder.glob("[!.]*") if path.is_file()}


def without_fingerprint(text: str) -> str:
    """Or every change to the runtime's headers would alter every file."""
    return re.sub(r"(YC_RUNTIME_FINGERPRINT != )\w+", r"\g<1>0x12345678", text)


def lower_all(yieldc: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        inputs = shutil.copytree(HERE / "inputs", Path(folder, "inputs"))
        for name, text in texts_in(inputs).items():
            for arguments in re.findall(r"// golden: (.*)", text):
                subprocess.run([str(yieldc), f"inputs/{name}", "-o", *shlex.split(arguments)],
                               cwd=folder, check=True)
        return {name: without_fingerprint(text) for name, text in texts_in(Path(folder)).items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yieldc", type=Path)
    parser.add_argument("--refresh", action="store_true", help="save the outputs instead")
    arguments = parser.parse_args()
    saved, made = texts_in(SAVED), lower_all(arguments.yieldc.resolve())
    if arguments.refresh:
        for name in saved.keys() - made.keys():
            (SAVED / name).unlink()
        for name, text in made.items():
            (SAVED / name).write_text(text)
        return 0
    for name in sorted(saved.keys() | made.keys()):
        sys.stdout.writelines(difflib.unified_diff(
            saved.get(name, "").splitlines(keepends=True),
            made.get(name, "").splitlines(keepends=True), f"outputs/{name}", "now"))
    if saved != made:
        print("If this is intended: cmake --build build --target refresh_golden")
    return int(saved != made)


if __name__ == "__main__":
    sys.exit(main())
