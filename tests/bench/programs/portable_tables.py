"""Lists, dicts and strings, in the subset that Starlark and gpython run too."""
def tally(n):
    counts = {}
    for i in range(n):
        key = "k" + str(i * i % 5003)
        counts[key] = counts.get(key, 0) + 1
    return counts["k1"]
def triangle(rows):
    row = [1]
    for _ in range(rows):
        row = [1] + [(row[i] + row[i + 1]) % 1009 for i in range(len(row) - 1)] + [1]
    return row[rows // 2]
print(tally(500000) + triangle(1800))
