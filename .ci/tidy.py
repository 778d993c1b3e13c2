"""tidy.py BUILD_DIR [PATH...]: runs clang-tidy once on each of the project's own compiled files.

With PATHs, only on the files at or under those.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def write_database(build: Path, folder: Path) -> list[str]:
    """Keeps one command a file, since clang-tidy would run them all, and none for lowered files."""
    entries: dict[str, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        is_own = path.suffix in (".c", ".cpp") and ROOT in path.parents
        if (is_own and build not in path.parents) or path.name.startswith("unity_"):
            entry["command"] = re.sub(r"-Xclang -include-pch -Xclang \S+", "", entry["command"])
            entries.setdefault(entry["file"], entry)
    for path in sorted(ROOT.glob("samples/firmware/*.c")):  # a project of its own
        command = ["cc", "--target=arm-none-eabi", "-ffreestanding", "-Iruntime/include", str(path)]
        entries[str(path)] = {"directory": str(ROOT), "file": str(path),
                              "command": shlex.join(command)}
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(list(entries.values())))
    return list(entries)


def sources_of(file: str) -> list[Path]:
    """A file of a unity build stands for those that it includes."""
    path = Path(file)
    if not path.name.startswith("unity_"):
        return [path]
    return [Path(name) for name in re.findall('#include "(.*)"', path.read_text())]


def is_clean(database: Path, file: str) -> bool:
    # Version 22 is the first to skip system headers, where the others spend most of their time.
    # -w: compiler warnings are the build's business, and GCC's flags would draw some.
    command = ["clang-tidy-22", "--quiet", "--extra-arg=-w", "-p", str(database),
               f"--config-file={ROOT}/.clang-tidy", file]
    if Path(file).name.startswith("unity_"):
        command.append("--checks=-bugprone-suspicious-include")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    database = build / "tidy"
    paths = [Path(argument).resolve() for argument in sys.argv[2:]] or [ROOT]
    files = [file for file in write_database(build, database)
             if any(source.is_relative_to(path) for source in sources_of(file) for path in paths)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda file: is_clean(database, file), files))
    print(f"clang-tidy: {sum(clean)} of {len(files)} files are clean")
    return 0 if files and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
