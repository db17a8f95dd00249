import jmespath

data = {"hosts": [{"name": f"h{i}", "up": i % 4 > 0, "disks": [{"size": i * j % 97} for j in range(4)]} for i in range(400)]}
for least in range(25):
    found = jmespath.search(f"sort_by(hosts[?up && max(disks[].size) > `{least}`].{{n: name, total: sum(disks[].size)}}, &total)[-3:]", data)
print(found)
