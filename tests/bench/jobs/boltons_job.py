from boltons import dictutils, iterutils, strutils

tree = {f"k{i}": [{"id": j, "note": None if j % 3 else f"Some Title {j}!"} for j in range(40)] for i in range(150)}
clean = iterutils.remap(tree, lambda path, key, value: value is not None)
notes = dictutils.OrderedMultiDict((strutils.slugify(row["note"]), key) for key, rows in clean.items() for row in rows if "note" in row)
print(len(notes), notes.getlist("some_title_3")[-2:], strutils.bytes2human(len(repr(clean))))
