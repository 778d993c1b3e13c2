"""snapshot.py YIELDC FOLDER [PATTERN]: saves all that a yieldc makes of the tests and samples.

A change that should alter no behaviour can be proved to, and any other can be read:

    python3 tests/snapshot.py old/bin/yieldc before
    python3 tests/snapshot.py build/bin/yieldc after
    diff -r before after

PATTERN is a regular expression that picks inputs by their paths.
"""

import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INPUT_FOLDERS = ["tests/lowering/run", "tests/lowering/errors", "tests/benchmarks", "samples"]
MODES = {
    "default": ["--explain", "--report=report.json", "--graph=graph.dot", "--header=header.h",
                "--partial-header"],
    "dense": ["--no-line", "--states=dense"],
    "stackful": ["--engine=stackful"],
}


def words_after(label: str, text: str) -> list[str]:
    """What a test asks for in a comment such as `// flags: -std=gnu11`."""
    return shlex.split(" ".join(re.findall(rf"// {label}: (.*)", text)))


def save(yieldc: Path, source: Path, mode: str, folder: Path) -> None:
    text = source.read_text(errors="replace")
    command = [str(yieldc), str(source), "-o", f"lowered{source.suffix}", *MODES[mode],
               *words_after("options", text),
               "--", f"-I{ROOT}/tests/lowering/check", *words_after("flags", text)]
    folder.mkdir(parents=True)
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            check=False)
    messages = result.stdout.replace(bytes(yieldc.parent.parent), b"PREFIX")
    (folder / "messages").write_bytes(messages + f"exit status {result.returncode}\n".encode())


def main() -> None:
    yieldc, snapshot = (Path(argument).resolve() for argument in sys.argv[1:3])
    pattern = sys.argv[3] if len(sys.argv) > 3 else ""
    sources = [path for folder in INPUT_FOLDERS for path in sorted((ROOT / folder).rglob("*"))
               if re.search(r"\.(c|cpp|in\.h|in\.hpp)$", path.name)
               and re.search(pattern, str(path.relative_to(ROOT)))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [pool.submit(save, yieldc, source, mode, snapshot / source.relative_to(ROOT) / mode)
                for source in sources for mode in MODES]
    for run in runs:
        run.result()
    print(f"{len(sources)} inputs, {len(runs)} runs")


if __name__ == "__main__":
    main()
