"""Averages, spreads and relations of numeric data."""

from __future__ import annotations

import math
from collections import Counter, namedtuple

from ._exact import StatisticsError
from ._exact import convert as _convert
from ._exact import root as _root
from ._exact import spread as _spread
from ._exact import totals as _totals
from ._normal import NormalDist, kde, kde_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "NormalDist",
    "StatisticsError",
    "correlation",
    "covariance",
    "fmean",
    "geometric_mean",
    "harmonic_mean",
    "kde",
    "kde_random",
    "linear_regression",
    "mean",
    "median",
    "median_grouped",
    "median_high",
    "median_low",
    "mode",
    "multimode",
    "pstdev",
    "pvariance",
    "quantiles",
    "stdev",
    "variance",
]

LinearRegression = namedtuple("LinearRegression", "slope intercept")


def mean(data: Iterable) -> Any:
    """Return the arithmetic mean, computed exactly and given in the data's type."""
    kind, count, total, _ = _totals(data)
    if not count:
        raise StatisticsError("mean requires at least one data point")
    return _convert(total / count, kind)


def fmean(data: Iterable, weights: Any = None) -> float:
    """Return the arithmetic mean as a float."""
    values = list(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return math.fsum(values) / len(values)
    weights = list(weights)
    if len(weights) != len(values):
        raise StatisticsError("data and weights must be the same length")
    if not (whole := math.fsum(weights)):
        raise StatisticsError("sum of weights must be non-zero")
    return math.sumprod(values, weights) / whole


def geometric_mean(data: Iterable) -> float:
    values = list(data)
    for value in values:
        if not math.isnan(value) and value < 0.0:
            raise StatisticsError("No negative inputs allowed", value)
    if not values:
        raise StatisticsError("Must have a non-empty dataset")
    logs = math.fsum([math.log(value) for value in values if value])
    if all(values):
        return math.exp(logs / len(values))
    return 0.0 if math.isfinite(logs) else math.nan


def harmonic_mean(data: Iterable, weights: Any = None) -> Any:
    """Return the reciprocal of the mean of the reciprocals."""
    values = list(data)
    shares = [1] * len(values) if weights is None else list(weights)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    if len(shares) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    if any([each < 0 for each in (*shares, *values)]):
        raise StatisticsError("harmonic mean does not support negative values")
    if weights is None and len(values) == 1:
        return values[0]
    if any([share and not value for share, value in zip(shares, values)]):
        return 0
    kind, _, total, _ = _totals([share / value if share else 0 for share, value in zip(shares, values)])
    if total <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return _convert(_totals(shares)[2] / total, kind)


def _ordered(data: Iterable) -> list:
    if ordered := sorted(data):
        return ordered
    raise StatisticsError("no median for empty data")


def median(data: Iterable) -> Any:
    """Return the middle value, or the mean of the middle two."""
    ordered = _ordered(data)
    half = len(ordered) // 2
    return ordered[half] if len(ordered) % 2 else (ordered[half - 1] + ordered[half]) / 2


def median_low(data: Iterable) -> Any:
    ordered = _ordered(data)
    return ordered[(len(ordered) - 1) // 2]


def median_high(data: Iterable) -> Any:
    ordered = _ordered(data)
    return ordered[len(ordered) // 2]


def median_grouped(data: Iterable, interval: Any = 1.0) -> float:
    """Estimate the median of data that are the midpoints of bins."""
    ordered = _ordered(data)
    middle = ordered[len(ordered) // 2]
    try:
        width, centre = float(interval), float(middle)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return centre - width / 2.0 + width * (len(ordered) / 2 - ordered.index(middle)) / ordered.count(middle)


def multimode(data: Iterable) -> list:
    """List the commonest values, in order of first appearance."""
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value in counts if counts[value] == most]


def mode(data: Iterable) -> Any:
    for first in multimode(data):
        return first
    raise StatisticsError("no mode for empty data")


def quantiles(data: Iterable, *, n: int = 4, method: str = "exclusive") -> list:
    """List the n - 1 points that cut the data into equal parts."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    ordered = sorted(data)
    if not ordered:
        raise StatisticsError("must have at least one data point")
    if len(ordered) == 1:
        return ordered * (n - 1)
    if method not in ("inclusive", "exclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        position = (
            cut * (len(ordered) - 1) if method == "inclusive" else cut * (len(ordered) + 1) - n
        )  # In nths of an index.
        below = min(max(position // n, 0), len(ordered) - 2)
        past = position - below * n
        cuts.append((ordered[below] * (n - past) + ordered[below + 1] * past) / n)
    return cuts


def variance(data: Iterable, xbar: Any = None) -> Any:
    """Return the variance of a sample."""
    kind, exact, _ = _spread(data, xbar, 1, "variance")
    return _convert(exact, kind)


def pvariance(data: Iterable, mu: Any = None) -> Any:
    """Return the variance of a whole population."""
    kind, exact, _ = _spread(data, mu, 0, "pvariance")
    return _convert(exact, kind)


def stdev(data: Iterable, xbar: Any = None) -> Any:
    kind, exact, _ = _spread(data, xbar, 1, "stdev")
    return _root(exact, kind)


def pstdev(data: Iterable, mu: Any = None) -> Any:
    kind, exact, _ = _spread(data, mu, 0, "pstdev")
    return _root(exact, kind)


def _check_pairs(x: Any, y: Any, name: str) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centred(values: Any) -> list[float]:
    centre = fmean(values)
    return [value - centre for value in values]


def _ranks(values: Any) -> list[float]:
    from bisect import bisect_left, bisect_right

    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value) + 1) / 2 for value in values]


def covariance(x: Any, y: Any, /) -> float:
    _check_pairs(x, y, "covariance")
    return math.sumprod(_centred(x), _centred(y)) / (len(x) - 1)


def correlation(x: Any, y: Any, /, *, method: str = "linear") -> float:
    """Return Pearson's coefficient or, with method "ranked", Spearman's."""
    _check_pairs(x, y, "correlation")
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    a, b = [_centred(_ranks(values) if method == "ranked" else values) for values in (x, y)]
    squares = math.sumprod(a, a), math.sumprod(b, b)
    if not all(squares):
        raise StatisticsError("at least one of the inputs is constant")
    if not all(map(math.isfinite, squares)):
        return math.sumprod(a, b) / math.prod(squares)
    return math.sumprod(a, b) / _root(math.prod([_totals([square])[2] for square in squares]), float)


def linear_regression(x: Any, y: Any, /, *, proportional: bool = False) -> Any:
    """Fit a line by least squares: through the origin, if proportional."""
    _check_pairs(x, y, "linear regression")
    a, b = (x, y) if proportional else (_centred(x), _centred(y))
    if not (squares := math.sumprod(a, a)):
        raise StatisticsError("x is constant")
    slope = (math.sumprod(a, b) + 0.0) / squares
    return LinearRegression(slope, 0.0 if proportional else fmean(y) - slope * fmean(x))
