"""check_page.py PAGE.md PREFIX: tests a page of the manual with the yieldc installed in PREFIX.

The page runs from top to bottom in an empty folder. The words after a fence say what to do:

    c               a whole file: lower it and compile it, and run it if it has a main
    c prelude       declarations for the limits below
    c limit=WORDS   yieldc says these words of the first line; the rest is a mend, and compiles
    LANG file=NAME  save it, for a later console block to use
    LANG from=NAME  find it in that file, here or in the checkout; a line "..." skips
    console         run each "$ " line, and expect the lines below it; "..." matches anything
    text, sh        nothing
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.MULTILINE)


class Mismatch(Exception):
    """The page says something that is not so."""


@dataclass(frozen=True)
class Block:
    line: int
    label: str
    text: str


def blocks_of(page: str) -> Iterator[Block]:
    for match in FENCED.finditer(page):
        text = re.sub("(?m)^" + match[1], "", match[3])
        yield Block(page.count("\n", 0, match.start()) + 1, match[2].strip(), text)


def pattern_of(text: str, gap: str) -> str:
    return "(?s)" + ".*".join(re.escape(part) for part in re.split(gap, text))


def trimmed(text: str) -> str:
    return "".join(line.rstrip() + "\n" for line in text.splitlines())


class Reader:
    """Does what the page shows."""

    def __init__(self, folder: Path, prefix: Path) -> None:
        self.folder = folder
        self.environment = os.environ | {
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "CPATH": f"{prefix}/include",
            "LIBRARY_PATH": f"{prefix}/lib",
            "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
            "CMAKE_PREFIX_PATH": str(prefix),
            "SOURCE": str(ROOT),
            "LC_ALL": "C",
            "MAKEFLAGS": "",
        }
        self.unused: set[str] = set()
        self.prelude = ""

    def run(self, command: str, may_fail: bool = False) -> str:
        result = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace", timeout=300, check=False)
        if result.returncode != 0 and not may_fail:
            raise Mismatch(f"$ {command}\nended with status {result.returncode}:\n{result.stdout}")
        return result.stdout

    def compile(self, text: str) -> None:
        (self.folder / "snippet.c").write_text("#include <yieldc.h>\n" + text, encoding="utf-8")
        self.run("yieldc snippet.c -o snippet.yc.c")
        compiler = "cc -Wall -Wextra -Werror snippet.yc.c"
        has_main = re.search(r"\bint main\(", text)
        self.run(f"{compiler} -lyieldc -o snippet; ./snippet" if has_main else f"{compiler} -c")

    def messages_about(self, text: str) -> str:
        (self.folder / "limit.c").write_text("#include <yieldc.h>\n" + text, encoding="utf-8")
        return self.run("yieldc limit.c -o limit.yc.c", may_fail=True)

    def meet_limit(self, words: str, text: str) -> None:
        example, mend = text.split("\n", 1)
        if words not in (said := self.messages_about(self.prelude + example)):
            raise Mismatch(f"yieldc doesn't say '{words}' of the first line, but:\n{said}")
        if said := self.messages_about(self.prelude + mend):
            raise Mismatch(f"of the mend, yieldc says:\n{said}")
        self.run("cc -Wall -Wextra -Werror -c limit.yc.c")

    def save(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        self.unused.add(name)

    def find(self, name: str, text: str) -> None:
        path = self.folder / name if (self.folder / name).exists() else ROOT / name
        whole = path.read_text(encoding="utf-8")
        parts = ["".join(part.split()) for part in re.split(r"(?m)^ *\.\.\.$", text)]
        if not re.search(".*".join(map(re.escape, parts)), "".join(whole.split())):
            raise Mismatch(f"this is not in {name}, which holds:\n{whole}")

    def replay(self, session: str) -> None:
        before, *steps = re.split(r"(?m)^\$ ", session)
        if before or not steps:
            raise Mismatch("a console block starts with '$ '")
        for step in steps:
            command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
            printed = trimmed(self.run(command, may_fail="error" in shown))
            if not re.fullmatch(pattern_of(trimmed(shown), r"(?m)^\.\.\.\n|\.\.\."), printed):
                raise Mismatch(f"$ {command}\nprinted:\n{printed}instead of:\n{shown}")
        self.unused.clear()

    def follow(self, block: Block) -> None:
        match shlex.split(block.label.replace("=", " ", 1)):
            case ["c"]:
                self.compile(block.text)
            case ["c", "prelude"]:
                self.prelude = block.text
            case ["c", "limit", words]:
                self.meet_limit(words, block.text)
            case [_, "file", name]:
                self.save(name, block.text)
            case [_, "from", name]:
                self.find(name, block.text)
            case ["console"]:
                self.replay(block.text)
            case ["text"] | ["sh"]:
                pass
            case _:
                raise Mismatch(f"'{block.label}' doesn't say how to test this; see {__file__}")


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


def problems_of(page: Path, reader: Reader) -> Iterator[str]:
    for link in broken_links(page):
        yield f"{page}: the link to {link} leads nowhere"
    for block in blocks_of(page.read_text(encoding="utf-8")):
        try:
            reader.follow(block)
        except (Mismatch, OSError) as problem:
            yield f"{page}:{block.line}: {problem}"
    for name in sorted(reader.unused):
        yield f"{page}: no console block follows {name}"


def main() -> int:
    page, prefix = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory(prefix="yieldc-page-") as folder:
        problems = list(problems_of(page, Reader(Path(folder), prefix)))
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
