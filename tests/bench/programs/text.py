"""Formatting, splitting, regular expressions, JSON, CSV, dates and printing."""
import csv, io, json, re
from datetime import date, timedelta
lines = [f"{date(2023, 1, 1) + timedelta(days=i % 700)} id={i:06d} user=u{i % 311:<5} took {i % 997 / 9:.3f}s %s" % ("ok" if i % 4 else "slow") for i in range(50000)]
total = ""
for line in lines:
    fields = [part.strip().lower() for part in line.split()]
    if fields[-1].endswith("w"):
        total += "/".join(fields[:2]).replace("id=", "#")
    print(fields[1], len(fields))
pattern = re.compile(r"(\d+)-(\d\d)-\d+ id=(?P<id>\d+) user=(\w+)")
records = [{"id": int(m["id"]), "user": m[4], "month": [m[1], m[2]]} for m in map(pattern.match, lines)]
out = io.StringIO()
csv.writer(out).writerows(r.values() for r in json.loads(json.dumps(records)))
print(len(total), len(re.sub(r"\d+\.\d+", "N", "\n".join(lines))), sum(1 for _ in csv.reader(io.StringIO(out.getvalue()))))
