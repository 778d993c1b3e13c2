"""fingerprint.py [--write]: checks that YC_RUNTIME_FINGERPRINT is the hash of the headers.

Generated code refuses headers with another fingerprint than its own. Comments and indentation
don't count. --write brings the number up to date.
"""

import hashlib
import re
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "runtime/include"
HEADER = INCLUDE / "yieldc/detail/fingerprint.h"
NUMBER = re.compile(r"(?<=#define YC_RUNTIME_FINGERPRINT )\w+")
LITERAL_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')|//[^\n]*|/\*.*?\*/""",
                                re.DOTALL)


def words_of(text: str) -> list[str]:
    code = LITERAL_OR_COMMENT.sub(lambda match: match[1] or " ", text.replace("\\\n", ""))
    return NUMBER.sub("", code).split()


def fingerprint() -> str:
    headers = sorted([*INCLUDE.rglob("*.h"), *INCLUDE.rglob("*.hpp")])
    words = [word for header in headers for word in words_of(header.read_text())]
    return "0x" + hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def main() -> None:
    text = HEADER.read_text()
    current = NUMBER.sub(fingerprint(), text)
    if current != text and sys.argv[1:] == ["--write"]:
        HEADER.write_text(current)
    elif current != text:
        sys.exit("The runtime's headers have changed. Run: python3 tests/fingerprint.py --write")


if __name__ == "__main__":
    main()
