"""Pseudo-random numbers. A seed gives the same results as on CPython."""

from __future__ import annotations

import _random
import math
from operator import index as _index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_SHARED = [
    "betavariate",
    "binomialvariate",
    "choice",
    "choices",
    "expovariate",
    "gammavariate",
    "gauss",
    "getrandbits",
    "getstate",
    "lognormvariate",
    "normalvariate",
    "paretovariate",
    "randbytes",
    "randint",
    "random",
    "randrange",
    "sample",
    "seed",
    "setstate",
    "shuffle",
    "triangular",
    "uniform",
    "vonmisesvariate",
    "weibullvariate",
]
__all__ = ["Random", "SystemRandom", *_SHARED]

BPF = 53
RECIP_BPF = 2.0**-BPF
TWOPI = math.tau
LOG4 = math.log(4.0)
NV_MAGICCONST = 4 * math.exp(-0.5) / math.sqrt(2.0)
SG_MAGICCONST = 1.0 + math.log(4.5)


def _legacy_hash(text: str) -> int:
    """Hash text as Python 2 did, for seeds of version 1."""
    state = ord(text[0]) << 7 if text else 0
    for character in text:
        state = (state * 1000003 ^ ord(character)) % (1 << 64)
    return state ^ len(text)


class Random(_random.Random):
    """A Mersenne Twister. A subclass may supply its own random() or getrandbits()."""

    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self.seed(x)
        self.gauss_next: float | None = None

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        for space in map(vars, cls.__mro__):
            if "_randbelow" in space:
                return
            if "getrandbits" in space or "random" in space:
                cls._randbelow = (
                    Random._randbelow_with_getrandbits
                    if "getrandbits" in space
                    else Random._randbelow_without_getrandbits
                )
                return

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Start again from a number, text or bytes, or from the system's randomness."""
        if version == 1 and isinstance(a, (str, bytes)):
            a = _legacy_hash(a if isinstance(a, str) else a.decode("latin-1"))
        elif version == 2 and isinstance(a, (str, bytes, bytearray)):
            from hashlib import sha512

            data = a.encode() if isinstance(a, str) else a
            a = int.from_bytes(data + sha512(data).digest())
        elif a is not None and not isinstance(a, (int, float, str, bytes, bytearray)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple:
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: tuple) -> None:
        if state[0] not in (2, 3):
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        version, words, self.gauss_next = state
        super().setstate(words if version == 3 else tuple([word & 0xFFFFFFFF for word in words]))

    def __getstate__(self) -> tuple:
        return self.getstate()

    def __setstate__(self, state: tuple) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple:
        return type(self), (), self.getstate()

    def _randbelow_with_getrandbits(self, n: int) -> int:
        width = n.bit_length()
        while True:
            drawn = self.getrandbits(width)
            if drawn < n:
                return drawn

    def _randbelow_without_getrandbits(self, n: int) -> int:
        span = 1 << BPF
        if n >= span:
            import warnings

            message = (
                "Underlying random() generator does not supply \n"
                "enough bits to choose from a population range this large.\n"
                "To remove the range limitation, add a getrandbits() method."
            )
            warnings.warn(message, stacklevel=2)
            return math.floor(self.random() * n)
        while True:
            drawn = math.floor(self.random() * span)
            if drawn < span - span % n:
                return drawn % n

    _randbelow = _randbelow_with_getrandbits

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        """Choose from range(stop) or range(start, stop, step)."""
        first = _index(start)
        if stop is None:
            if type(step) is not int or step != 1:
                raise TypeError("Missing a non-None stop argument")
            if first <= 0:
                raise ValueError("empty range for randrange()")
            return self._randbelow(first)
        distance, stride = _index(stop) - first, _index(step)
        if not stride:
            raise ValueError("zero step for randrange()")
        count = -(-distance // stride)
        if count <= 0:
            raise ValueError(f"empty range in randrange({start}, {stop}{'' if stride == 1 else f', {step}'})")
        return first + stride * self._randbelow(count)

    def randint(self, a: int, b: int) -> int:
        """Choose an integer from a to b, both included."""
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        if size := len(seq):
            return seq[self._randbelow(size)]
        raise IndexError("Cannot choose from an empty sequence")

    def shuffle(self, x: Any) -> None:
        below = self._randbelow
        for last in range(len(x) - 1, 0, -1):
            other = below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list:
        """Choose k items without replacement."""
        if not isinstance(population, (list, tuple, range, str)):
            from collections.abc import Sequence

            if not isinstance(population, Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size, below = len(population), self._randbelow
        if counts is not None:
            return self._sample_counted(population, k, counts)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # Which method is used decides the result for a seed, so the threshold is CPython's.
        if size <= 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            left, chosen = list(population), []
            for remaining in range(size, size - k, -1):
                place = below(remaining)
                chosen.append(left[place])
                left[place] = left[remaining - 1]
            return chosen
        places: dict[int, None] = {}
        for taken in range(k):
            while len(places) == taken:
                places[below(size)] = None
        return [population[place] for place in places]

    def _sample_counted(self, population: Any, k: int, counts: Any) -> list:
        from bisect import bisect
        from itertools import accumulate

        ends = list(accumulate(counts))
        if len(ends) != len(population):
            raise ValueError("The number of counts does not match the population")
        total = ends.pop() if ends else 0
        if not isinstance(total, int):
            raise TypeError("Counts must be integers")
        if total < 0:
            raise ValueError("Counts must be non-negative")
        return [population[bisect(ends, place)] for place in self.sample(range(total), k)]

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list:
        """Choose k items with replacement."""
        size, draw = len(population), self.random
        if weights is None and cum_weights is None:
            return [population[int(draw() * size)] for _ in range(k)]
        from bisect import bisect
        from itertools import accumulate

        if weights is not None:
            if cum_weights is not None:
                raise TypeError("Cannot specify both weights and cumulative weights")
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = list(accumulate(weights))
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        whole = cum_weights[-1] + 0.0
        if not 0.0 < whole < math.inf:
            raise ValueError(f"Total of weights must be {'greater than zero' if whole <= 0.0 else 'finite'}")
        return [population[bisect(cum_weights, draw() * whole, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if mode is not None and low == high:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * math.sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * math.sqrt(drawn * peak)

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from a normal distribution, by Kinderman and Monahan's ratio of uniforms."""
        while True:
            top, bottom = NV_MAGICCONST * (self.random() - 0.5), 1.0 - self.random()
            ratio = top / bottom
            if ratio * ratio / 4.0 <= -math.log(bottom):
                return mu + ratio * sigma

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from a normal distribution, by the Box-Muller transform, which gives two at a time."""
        spare, self.gauss_next = self.gauss_next, None
        if spare is None:
            angle, radius = self.random() * TWOPI, math.sqrt(-2.0 * math.log(1.0 - self.random()))
            spare, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + spare * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Draw an angle, by Best and Fisher's method."""
        if kappa <= 1e-6:
            return TWOPI * self.random()
        half = 0.5 / kappa
        envelope = half + math.sqrt(1.0 + half * half)
        accepted = False
        while not accepted:
            cosine = math.cos(math.pi * self.random())
            ratio, test = cosine / (envelope + cosine), self.random()
            accepted = test < 1.0 - ratio * ratio or test <= (1.0 - ratio) * math.exp(ratio)
        turn = math.acos((1.0 / envelope + cosine) / (1.0 + 1.0 / envelope * cosine))
        return (mu + turn if self.random() > 0.5 else mu - turn) % TWOPI

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -math.log(1.0 - self.random()) * beta
        return (_gamma_cheng if alpha > 1.0 else _gamma_ahrens)(self.random, alpha) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share / (share + self.gammavariate(beta, 1.0)) if share else 0.0

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * (-math.log(1.0 - self.random())) ** (1.0 / beta)

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        """Count the successes in n trials of probability p."""
        if n < 0:
            raise ValueError("n must be non-negative")
        if p < 0.0 or p > 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if p in (0.0, 1.0):
            return n if p else 0
        if n == 1:
            return int(self.random() < p)
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return (_binomial_devroye if n * p < 10.0 else _binomial_hormann)(self.random, n, p)


def _gamma_cheng(draw: Callable, shape: float) -> float:
    """Cheng's algorithm GB (1977), for shapes above 1."""
    scale = math.sqrt(2.0 * shape - 1.0)
    while True:
        first = draw()
        if 1e-7 < first < 0.9999999:
            logit = math.log(first / (1.0 - first)) / scale
            candidate, product = shape * math.exp(logit), first * first * (1.0 - draw())
            bound = shape - LOG4 + (shape + scale) * logit - candidate
            if bound + SG_MAGICCONST - 4.5 * product >= 0.0 or bound >= math.log(product):
                return candidate


def _gamma_ahrens(draw: Callable, shape: float) -> float:
    """Ahrens and Dieter's algorithm GS (1974), for shapes below 1."""
    reach = (math.e + shape) / math.e
    while True:
        point = reach * draw()
        candidate = -math.log((reach - point) / shape) if point > 1.0 else point ** (1.0 / shape)
        if draw() <= (candidate ** (shape - 1.0) if point > 1.0 else math.exp(-candidate)):
            return candidate


def _binomial_devroye(draw: Callable, trials: int, chance: float) -> int:
    """Add up geometric waiting times until the trials run out."""
    rate, successes, used = math.log2(1.0 - chance), 0, 0
    while rate and (used := used + math.floor(math.log2(draw()) / rate) + 1) <= trials:
        successes += 1
    return successes


def _binomial_hormann(draw: Callable, trials: int, chance: float) -> int:
    """Hörmann's transformed rejection with squeeze, BTRS (1993)."""
    spread = math.sqrt(trials * chance * (1.0 - chance))
    slope = 1.15 + 2.53 * spread
    bend = -0.0873 + 0.0248 * slope + 0.01 * chance
    mode = math.floor((trials + 1) * chance)
    while True:
        offset = draw() - 0.5
        margin = 0.5 - abs(offset)
        count = math.floor((2.0 * bend / margin + slope) * offset + (trials * chance + 0.5))
        if not 0 <= count <= trials:
            continue
        height = draw()
        if margin >= 0.07 and height <= 0.92 - 4.2 / slope:
            return count
        height *= (2.83 + 5.1 / slope) * spread / (bend / (margin * margin) + slope)
        ways = (
            math.lgamma(mode + 1)
            + math.lgamma(trials - mode + 1)
            - math.lgamma(count + 1)
            - math.lgamma(trials - count + 1)
        )
        if math.log(height) <= ways + (count - mode) * math.log(chance / (1.0 - chance)):
            return count


class SystemRandom(Random):
    """Draws from os.urandom(), and so has no state."""

    def random(self) -> float:
        return SystemRandom.getrandbits(self, BPF) * RECIP_BPF

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(self.randbytes((k + 7) // 8)) >> (-k % 8)

    def randbytes(self, n: int) -> bytes:
        from os import urandom

        return urandom(n)

    def seed(self, *args: Any, **kwds: Any) -> None:
        return None

    def getstate(self, *args: Any, **kwds: Any) -> NoReturn:
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
globals().update({name: getattr(_inst, name) for name in _SHARED})
