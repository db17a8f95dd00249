"""Calls, defaults, keywords and closures."""
def tak(x, y, z):
    return z if y >= x else tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))
def traced(f):
    def inner(*args, **kwargs):
        return f(*args, **kwargs)
    return inner
@traced
def clamp(v, low=0, *, high=100):
    if v < low:
        return low
    return min(v, high)
def adder(n):
    return lambda v: v + n
print(tak(26, 18, 9), sum(clamp(i % 300 - 50, high=200) for i in range(200000)), sum(map(adder(2), range(500000))))
