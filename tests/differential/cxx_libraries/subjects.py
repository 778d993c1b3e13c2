"""The C++ libraries, each with a driver that prints what the library makes of some input."""

import re
import subprocess
from pathlib import Path

DRIVERS = Path(__file__).resolve().parent / "drivers"
SYSTEM_HEADERS = Path("/usr/include")
SUBJECTS = sorted(path.stem for path in DRIVERS.glob("*.cpp"))
END_OF_LIBRARY = "// The headers above are under test.\n"
# It assigns to a const member. Nothing uses it, but Clang 19 refuses it.
INVALID_IN_RAPIDJSON = r"GenericStringRef& operator=\(.*length = rhs.length; }"


def with_library(driver: Path, flags: list[str], folder: Path) -> str:
    """The driver with the library's text in place of its #includes, and its macros expanded."""
    includes, marker, rest = driver.read_text().partition(END_OF_LIBRARY)
    if not marker:
        return includes
    # Through a link, the library is no longer among the system's headers, whose #includes stay.
    view = folder / "view"
    view.mkdir(exist_ok=True)
    for name in set(re.findall(r"#include <([^/>]+)", includes)):
        (view / name).unlink(missing_ok=True)
        (view / name).symlink_to(SYSTEM_HEADERS / name)
    library = subprocess.check_output(
        ["clang++-19", "-xc++", "-E", "-P", "-fkeep-system-includes", "-w", f"-I{view}", *flags,
         "-"], input=includes, text=True)
    return re.sub(INVALID_IN_RAPIDJSON, "", library) + rest
