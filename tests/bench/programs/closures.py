"""Closures, decorators, partial, reduce, caches and itertools."""
import functools, itertools, operator
def counter():
    count = 0
    def bump(by=1):
        nonlocal count
        count += by
        return count
    return bump
def compose(*functions):
    return functools.reduce(lambda f, g: lambda x: g(f(x)), functions)
def retried(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            for _ in range(times):
                if (result := function(*args, **kwargs)) is not None:
                    return result
        return wrapper
    return decorate
@retried(3)
def area(width, height=1, *, scale=1.0):
    return width * height * scale
@functools.cache
def coins(amount, kinds):
    return int(amount == 0) if amount <= 0 or not kinds else coins(amount - kinds[0], kinds) + coins(amount, kinds[1:])
def main():
    bump, pipeline = counter(), compose(abs, functools.partial(operator.mul, 3), lambda v: v % 11, str, len)
    for i in range(200000):
        bump(pipeline(i - 500))
    total = sum(area(i % 9, height=2, scale=0.5) for i in range(100000))
    runs = sum(len(list(group)) for _, group in itertools.groupby(filter(lambda v: v % 3, range(200000)), key=lambda v: v // 7))
    dice = sum(a + b + c == 60 for a, b, c in itertools.product(range(60), repeat=3))
    return bump(), total, runs, dice, max(itertools.accumulate(map(operator.xor, range(200000), itertools.cycle((5, 9))))), [coins(n, (1, 5, 10, 25, 50)) for n in range(6000)][-1]
print(main())
