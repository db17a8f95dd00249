"""Rewrites invalid.jsonl with the error that this Python gives for each source in it."""

import json
import pathlib
import warnings

warnings.simplefilter("ignore")
path = pathlib.Path(__file__).with_suffix(".jsonl")
rows = []
for line in path.read_text("utf-8").splitlines():
    source = json.loads(line)[0]
    try:
        compile(source, "<string>", "exec", dont_inherit=True)
    except SyntaxError as e:
        place = f"{e.lineno}:{e.offset}-{e.end_lineno}:{e.end_offset}"
        row = [source, f"{place} {type(e).__name__}: {e.msg}", (e.text or "").removesuffix("\n")]
        rows.append(json.dumps(row, ensure_ascii=False) + "\n")
    else:
        raise SystemExit(f"{source!r} is valid")
path.write_text("".join(rows), "utf-8")
