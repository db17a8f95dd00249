"""The normal distribution, and kernel density estimates."""

from __future__ import annotations

import math

from ._exact import StatisticsError, root, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, Self

__name__ = "statistics"

_ROOT_TWO = math.sqrt(2.0)

# Wichura's algorithm AS 241 (1988): a numerator and a denominator for each region, highest power first.
_CENTRE = (
    (
        2.5090809287301226727e3,
        3.3430575583588128105e4,
        6.7265770927008700853e4,
        4.5921953931549871457e4,
        1.3731693765509461125e4,
        1.9715909503065514427e3,
        1.3314166789178437745e2,
        3.3871328727963666080,
    ),
    (
        5.2264952788528545610e3,
        2.8729085735721942674e4,
        3.9307895800092710610e4,
        2.1213794301586595867e4,
        5.3941960214247511077e3,
        6.8718700749205790830e2,
        4.2313330701600911252e1,
        1.0,
    ),
)
_NEAR_TAIL = (
    (
        7.7454501427834140764e-4,
        2.2723844989269184583e-2,
        2.4178072517745061177e-1,
        1.2704582524523683826,
        3.6478483247632046050,
        5.7694972214606914055,
        4.6303378461565452959,
        1.4234371107496835773,
    ),
    (
        1.0507500716444168432e-9,
        5.4759380849953449460e-4,
        1.5198666563616457197e-2,
        1.4810397642748007459e-1,
        6.8976733498510000455e-1,
        1.6763848301838038494,
        2.0531916266377588219,
        1.0,
    ),
)
_FAR_TAIL = (
    (
        2.0103343992922881327e-7,
        2.7115555687434875782e-5,
        1.2426609473880784386e-3,
        2.6532189526576123093e-2,
        2.9656057182850489123e-1,
        1.7848265399172913358,
        5.4637849111641143699,
        6.6579046435011037772,
    ),
    (
        2.0442631033899397856e-15,
        1.4215117583164458887e-7,
        1.8463183175100546818e-5,
        7.8686913114561329100e-4,
        1.4875361290850614853e-2,
        1.3692988092273580531e-1,
        5.9983220655588793769e-1,
        1.0,
    ),
)


def _polynomials(region: tuple, x: float) -> tuple[float, float]:
    top = bottom = 0.0
    for above, below in zip(*region):
        top, bottom = top * x + above, bottom * x + below
    return top, bottom


def _probit(p: float) -> float:
    offset = p - 0.5
    if abs(offset) <= 0.425:
        top, bottom = _polynomials(_CENTRE, 0.180625 - offset * offset)
        return top * offset / bottom
    depth = math.sqrt(-math.log(min(p, 1.0 - p)))
    top, bottom = _polynomials(_NEAR_TAIL, depth - 1.6) if depth <= 5.0 else _polynomials(_FAR_TAIL, depth - 5.0)
    return math.copysign(top / bottom, offset)


class NormalDist:
    """A normal distribution, by its mean and standard deviation."""

    __slots__ = {"_mu": "The mean.", "_sigma": "The standard deviation."}
    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable) -> Self:
        _, variance, mean = spread(data, None, 1, "stdev")
        return cls(float(mean), root(variance, float))

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        draw = _generator(seed).random
        return [self._mu + _probit(draw()) * self._sigma for _ in range(n)]

    def _require_spread(self, name: str) -> None:
        if not self._sigma:
            raise StatisticsError(f"{name}() not defined when sigma is zero")

    def pdf(self, x: float) -> float:
        self._require_spread("pdf")
        return math.exp((x - self._mu) * (x - self._mu) / (-2.0 * self.variance)) / math.sqrt(math.tau * self.variance)

    def cdf(self, x: float) -> float:
        self._require_spread("cdf")
        return 0.5 * (1.0 + math.erf((x - self._mu) / (self._sigma * _ROOT_TWO)))

    def inv_cdf(self, p: float) -> float:
        if p <= 0.0 or p >= 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + _probit(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def zscore(self, x: float) -> float:
        self._require_spread("zscore")
        return (x - self._mu) / self._sigma

    def overlap(self, other: NormalDist) -> float:
        """Return the area that the two densities share."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda each: (each._sigma, each._mu))
        narrow._require_spread("overlap")
        excess, distance = wide.variance - narrow.variance, abs(wide._mu - narrow._mu)
        if not excess:
            return 1.0 - math.erf(distance / (2.0 * narrow._sigma * _ROOT_TWO))
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        reach = (
            narrow._sigma
            * wide._sigma
            * math.sqrt(distance * distance + excess * math.log(wide.variance / narrow.variance))
        )
        first, second = [
            abs(wide.cdf(x) - narrow.cdf(x)) for x in ((middle + reach) / excess, (middle - reach) / excess)
        ]
        return 1.0 - (first + second)

    def __add__(self, other: Any) -> NormalDist:
        mu, sigma = (other._mu, other._sigma) if isinstance(other, NormalDist) else (other, 0.0)
        return NormalDist(self._mu + mu, math.hypot(self._sigma, sigma))

    def __sub__(self, other: Any) -> NormalDist:
        return self + -other

    def __rsub__(self, other: Any) -> NormalDist:
        return -(self - other)

    def __mul__(self, other: float) -> NormalDist:
        return NormalDist(self._mu * other, self._sigma * math.fabs(other))

    def __truediv__(self, other: float) -> NormalDist:
        return NormalDist(self._mu / other, self._sigma / math.fabs(other))

    __radd__, __rmul__ = __add__, __mul__

    def __pos__(self) -> NormalDist:
        return NormalDist(self._mu, self._sigma)

    def __neg__(self) -> NormalDist:
        return NormalDist(-self._mu, self._sigma)

    def __getstate__(self) -> tuple:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple) -> None:
        self._mu, self._sigma = state

    def __eq__(self, other: Any) -> Any:
        return (
            self._mu == other._mu and self._sigma == other._sigma if isinstance(other, NormalDist) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"


def _generator(seed: Any) -> Any:
    import random

    return random if seed is None else random.Random(seed)


def _kernel(name: str) -> tuple:
    """Return a kernel's density, its integral, and how far from 0 it reaches."""
    pi, exp, everywhere = math.pi, math.exp, math.inf
    kernels = {
        "normal gauss": (
            lambda t: exp(-t * t / 2) / math.sqrt(2 * pi),
            lambda t: (1 + math.erf(t / _ROOT_TWO)) / 2,
            everywhere,
        ),
        "logistic": (lambda t: 0.5 / (1 + math.cosh(t)), lambda t: 1 - 1 / (exp(t) + 1), everywhere),
        "sigmoid": (lambda t: 1 / pi / math.cosh(t), lambda t: 2 / pi * math.atan(exp(t)), everywhere),
        "rectangular uniform": (lambda t: 0.5, lambda t: (t + 1) / 2, 1.0),
        "triangular": (lambda t: 1 - abs(t), lambda t: t - t * abs(t) / 2 + 0.5, 1.0),
        "parabolic epanechnikov": (lambda t: 0.75 * (1 - t * t), lambda t: (3 * t - t**3 + 2) / 4, 1.0),
        "quartic biweight": (
            lambda t: 15 / 16 * (1 - t * t) ** 2,
            lambda t: (3 * t**5 - 10 * t**3 + 15 * t + 8) / 16,
            1.0,
        ),
        "triweight": (
            lambda t: 35 / 32 * (1 - t * t) ** 3,
            lambda t: (21 * t**5 - 5 * t**7 - 35 * t**3 + 35 * t + 16) / 32,
            1.0,
        ),
        "cosine": (lambda t: pi / 4 * math.cos(pi / 2 * t), lambda t: (math.sin(pi / 2 * t) + 1) / 2, 1.0),
    }
    for names, kernel in kernels.items():
        if name in names.split():
            return kernel
    raise StatisticsError(f"Unknown kernel name: {name!r}")


def _check_estimate(data: Any, h: float) -> None:
    if not len(data):
        raise StatisticsError("Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    if h <= 0.0:
        raise StatisticsError(f"Bandwidth h must be positive, not h={h!r}")


def kde(data: Any, h: float, kernel: str = "normal", *, cumulative: bool = False) -> Callable:
    """Estimate a density, or its integral, from samples smoothed over a bandwidth h."""
    from bisect import bisect_left, bisect_right

    _check_estimate(data, h)
    density, integral, reach = _kernel(kernel)
    ordered: list = []

    def estimate(x: float) -> float:
        if len(ordered) != len(data):
            ordered[:] = data if reach == math.inf else sorted(data)
        start, end = bisect_left(ordered, x - h * reach), bisect_right(ordered, x + h * reach)
        if cumulative:
            return sum([integral((x - point) / h) for point in ordered[start:end]], start) / len(ordered)
        return sum([density((x - point) / h) for point in ordered[start:end]]) / (len(ordered) * h)

    estimate.__name__ = "cdf" if cumulative else "pdf"
    estimate.__doc__ = f"{'CDF' if cumulative else 'PDF'} estimate with {h=!r} and {kernel=!r}"
    return estimate


def kde_random(data: Any, h: float, kernel: str = "normal", *, seed: Any = None) -> Callable:
    """Return a function that draws from the density that kde estimates."""
    _check_estimate(data, h)
    (_, integral, reach), source = _kernel(kernel), _generator(seed)

    def invert(p: float) -> float:
        if kernel in ("normal", "gauss"):
            return _probit(p)
        guess, step = 0.0, min(reach, 64.0) / 2
        while step > 1e-16:
            guess, step = guess + (step if integral(guess) < p else -step), step / 2
        return guess

    def draw() -> float:
        return source.choice(data) + h * invert(source.random())

    draw.__doc__ = f"Random KDE selection with {h=!r} and {kernel=!r}"
    return draw
