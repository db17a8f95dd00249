import bank

seen = [values(), send(1, {2: b"a"}, to={"x", "y", "z"}), list(rows()), ledger().name(), bank.currency]
for n in range(5):
    try:
        fail(n)
    except Exception as e:
        seen.append(e)
seen.append(via(lambda a, k: send(a + k)))
try:
    via(lambda a, k: 1 / 0)
except ZeroDivisionError:
    seen.append("passed on")
print("before", file=__import__("sys").stderr)
seen.append(via(lambda a, k: approve(ascii(seen))))
send("after")
ascii(seen)
