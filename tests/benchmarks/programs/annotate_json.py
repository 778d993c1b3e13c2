"""annotate_json.py OUTPUT: turns nlohmann/json's lexer and parser into coroutines.

Each member that leads to the input's get_character() is marked READS. The result goes into
json.in.cpp. It has a namespace of its own, since the library goes on using the originals.
"""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIBRARY = Path("/usr/include/nlohmann/detail/input")
# From its first line, without the template head, to its closing brace.
MEMBER = re.compile(r"^    (?=(?!explicit)\w[\w:<>]* (\w+)\([^;{]*\n    \{\n)(.*\n)+?    \}\n",
                    re.MULTILINE)


def replaced(text: str, pattern: str, new: str) -> str:
    result, count = re.subn(pattern, new, text, flags=re.DOTALL)
    if count == 0:
        sys.exit(f"annotate_json.py: the library has no {pattern}")
    return result


def classes() -> str:
    text = (LIBRARY / "lexer.hpp").read_text() + (LIBRARY / "parser.hpp").read_text()
    text = replaced(text, r"#(pragma once|include)[^\n]*", "")
    text = replaced(text, r"namespace detail\n", "namespace detail::VARIANT\n")
    text = replaced(text, r"enum class parse_event_t.*?\};", "")
    text = replaced(text, r"result\.assert_invariant\(\);", "")  # only the original is a friend
    # A constructor can't suspend, so it becomes the user's job to read the first token.
    text = replaced(text, r"// read first token\s*get_token\(\);\s*\}\n",
                    "}\n\n    void start()\n    {\n        get_token();\n    }\n")
    return text


def marked(text: str) -> str:
    bodies = [(member[1], re.sub(r"//.*", "", member[0])) for member in MEMBER.finditer(text)]
    reading = {"get_character"}
    while more := {name for name, body in bodies
                   if reading & set(re.findall(r"(\w+)\(", body))} - reading:
        reading |= more
    return MEMBER.sub(lambda member: ("READS" if member[1] in reading else "") + member[0], text)


if __name__ == "__main__":
    before, _, after = (HERE / "json.in.cpp").read_text().partition("// The library goes here.\n")
    Path(sys.argv[1]).write_text(before + marked(classes()) + after)
