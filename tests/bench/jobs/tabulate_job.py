import hashlib
from tabulate import tabulate

rows = [[f"item {i}", i * 37 % 1000, i / 7, None if i % 5 else "yes"] for i in range(1500)]
for form in "grid", "github", "html":
    print(hashlib.md5(tabulate(rows, headers=["name", "count", "share", "flag"], tablefmt=form, floatfmt=".3f").encode()).hexdigest())
