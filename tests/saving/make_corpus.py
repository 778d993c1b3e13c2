"""Writes the saves that `specimens print` gives on standard input to a folder for libFuzzer."""
import sys
from pathlib import Path

folder = Path(sys.argv[1])
folder.mkdir()
specimens: dict[str, int] = {}
for line in sys.stdin:
    name, steps, digits = line.split()
    number = specimens.setdefault(name, len(specimens))
    (folder / f"{name}-{steps}").write_bytes(bytes([number]) + bytes.fromhex(digits))
