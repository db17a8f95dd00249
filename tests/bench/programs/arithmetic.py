"""Int and float loops, lists as tables, and wide ints."""
def primes(n):
    found = 0
    for k in range(2, n):
        d = 2
        while d * d <= k and k % d != 0:
            d += 1
        if d * d > k:
            found += 1
    return found
def integrate(steps):
    total, h = 0.0, 1.0 / steps
    for i in range(steps):
        x = (i + 0.5) * h
        total += 4.0 / (1.0 + x * x) - x / 2
    return total * h
def knapsack(items, room):
    best = [0] * (room + 1)
    for weight, value in items:
        for r in range(room, weight - 1, -1):
            best[r] = max(best[r], best[r - weight] + value)
    return best[room]
def lcg(n, s=1):
    for _ in range(n):
        s = (s * 6364136223846793005 + 1442695040888963407) & (2**64 - 1) ^ s >> 33
    return s
print(primes(90000), integrate(1000000), knapsack([(i % 17 + 3, i * 7 % 23) for i in range(300)], 3000), lcg(300000))
