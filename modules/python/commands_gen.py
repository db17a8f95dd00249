"""Writes commands.txt: the modules of CPython's library, other than packages, that do something under -m."""

import dis
import itertools
import sysconfig
from pathlib import Path

SKIPPED = {"idlelib", "site-packages", "test", "turtledemo"}


def asks_if_main(path: Path) -> bool:
    steps = dis.get_instructions(compile(path.read_bytes(), path, "exec"))
    values = [step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_CONST")]
    return ("__name__", "__main__") in itertools.pairwise(values)


library = Path(sysconfig.get_path("stdlib"))
names = []
for path in library.rglob("*.py"):
    parts = path.relative_to(library).with_suffix("").parts
    importable = parts[0] not in SKIPPED and all(map(str.isidentifier, parts)) and not parts[-1].startswith("_")
    if importable and asks_if_main(path):
        names.append(".".join(parts))
Path("commands.txt").write_text("".join(name + "\n" for name in sorted(names)))
