"""annotate.py INPUT OUTPUT: turns a library into coroutines, as its user would by hand.

The input is a C file with some functions marked READS. A line `#include <NAME> /* pasted */` gives
way to that header's text, in which each `/* replace: OLD NEW */` of the input is carried out. Then
every function that leads to a marked one is marked too.
"""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent.parent
BLOCKING = [f"-I{HERE.parent / 'stackless/blocking'}", f"-I{HERE}", f"-I{ROOT / 'samples/gzip'}"]

CallGraph = dict[str, set[str]]


def with_libraries(text: str) -> str:
    def library(include: re.Match[str]) -> str:
        pasted = (Path("/usr/include") / include[1]).read_text()
        for old, new in re.findall(r"/\* replace: (\S+) (\S+) \*/", text):
            if old not in pasted:
                sys.exit(f"annotate.py: {include[1]} has no {old}")
            pasted = pasted.replace(old, new)
        return pasted

    return re.sub(r"#include <(\S+)> /\* pasted \*/", library, text)


def call_graph(text: str, flags: Iterable[str]) -> CallGraph:
    """Who calls whom by name, from the compiler's unoptimised output."""
    command = ["clang-19", "-xc", "-", "-w", "-S", "-emit-llvm", "-femit-all-decls", "-o-", *flags]
    code = subprocess.check_output(command, input=text, text=True)
    return {name: set(re.findall(r"call .*?@(\w+)\(", body))
            for name, body in re.findall(r"^define [^@]*@(\w+)\((.*?)^}", code, re.M | re.S)}


def callers_of(functions: set[str], graph: CallGraph) -> set[str]:
    found: set[str] = set()
    while more := {name for name in graph if graph[name] & (functions | found)} - found:
        found |= more
    return found


def marked(text: str, functions: set[str]) -> str:
    """Marks each declaration that starts a line and names the function on it."""
    start = rf"^(?=\w[^\n;=(]*\b(?:{'|'.join(sorted(functions))})\s*\()"
    return re.sub(start, "READS ", text, flags=re.M)


def annotate(source: Path) -> str:
    text = with_libraries(source.read_text())
    given = set(re.findall(r"^READS [^(]*\b(\w+)\(", text, re.M))
    return marked(text, callers_of(given, call_graph(text, BLOCKING)) - given)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(annotate(Path(sys.argv[1])))
