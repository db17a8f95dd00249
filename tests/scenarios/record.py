"""Append scenarios to a YAML file, with the output of the Python that runs this."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def scalar(text):
    if text.endswith("\n") and text[0] not in " \n" and not text.endswith("\n\n") and text.replace("\n", "").isprintable():
        return "|\n" + "".join(f"    {line}\n" if line else "\n" for line in text.split("\n")[:-1])
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted) + "\n"


def record(name, script):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(script, encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-B", "main.py"]
        done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=60, env={"TZ": "UTC"})
    entry = f"- name: {json.dumps(name)}\n  script: {scalar(script)}"
    for key, output in ("stdout", done.stdout), ("stderr", done.stderr):
        if output:
            entry += f"  {key}: " + scalar(output.decode().replace(folder + "/", ""))
    return entry + (f"  exit: {done.returncode}\n" if done.returncode else "")


target, *sources = map(Path, sys.argv[1:])
target.parent.mkdir(parents=True, exist_ok=True)
with target.open("a", encoding="utf-8") as out:
    for source in sources:
        first, *rest = re.split(r"^# == (.+)\n", source.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for name, script in zip(rest[::2], rest[1::2], strict=True) if rest else [(source.stem.replace("_", " "), first)]:
            out.write(record(name, script))
