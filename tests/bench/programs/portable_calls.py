"""Calls and int arithmetic, in the subset that Starlark and gpython run too."""
def binomial(n, k):
    if k == 0 or k == n:
        return 1
    return binomial(n - 1, k - 1) + binomial(n - 1, k)
def digits(limit):
    total = 0
    for n in range(limit):
        while n > 0:
            total += n % 10
            n = n // 10
    return total
print(binomial(22, 11) + digits(300000))
