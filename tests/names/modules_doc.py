"""Rewrite the table in docs/modules.md, by comparing gopy's public names with those of the CPython that runs this."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

SUBMODULES = """collections.abc concurrent.futures email.utils html.entities html.parser importlib.abc importlib.machinery
importlib.util logging.config logging.handlers os.path unittest.mock urllib.parse xml.etree.ElementTree""".split()
PROBE = """
import json, sys
wanted = json.load(sys.stdin)
print(json.dumps({m: [n for n in names if not hasattr(__import__(m, fromlist=["_"]), n)] for m, names in wanted.items()}))
"""
LONGEST = 40


def gopy(code, stdin=""):
    return subprocess.run([sys.argv[1], "-c", code], input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def public(name):
    module = __import__(name, fromlist=["_"])
    names = getattr(module, "__all__", None) or [n for n, v in vars(module).items() if not isinstance(v, type(sys))]
    return sorted(n for n in names if not n.startswith("_"))


warnings.simplefilter("ignore")
ours = gopy("import sys; print(*sys.stdlib_module_names)").split()
modules = sorted({m for m in ours if m in sys.stdlib_module_names and (m[0] != "_" or m == "__future__")} | set(SUBMODULES))
missing = json.loads(gopy(PROBE, json.dumps({m: public(m) for m in modules})))
lines = ["These have every public name: " + ", ".join(f"`{m}`" for m in modules if not missing[m]) + ".", ""]
lines += ["| Module | Names that it lacks |", "|---|---|"]
for module, names in missing.items():
    if names:
        more = f", and {len(names) - LONGEST} more" if len(names) > LONGEST else ""
        lines.append(f"| `{module}` | {', '.join(names[:LONGEST])}{more} |")
page = Path(__file__).parents[2] / "docs" / "modules.md"
head, marker, _ = page.read_text().partition("<!-- generated -->\n")
page.write_text(head + marker + "\n".join(lines) + "\n")
