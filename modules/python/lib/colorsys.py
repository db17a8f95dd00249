"""Conversions between RGB and the YIQ, HLS and HSV colour spaces."""

from __future__ import annotations

__all__ = ["rgb_to_yiq", "yiq_to_rgb", "rgb_to_hls", "hls_to_rgb", "rgb_to_hsv", "hsv_to_rgb"]


def rgb_to_yiq(r: float, g: float, b: float) -> tuple:
    luma = 0.30 * r + 0.59 * g + 0.11 * b
    red, blue = r - luma, b - luma
    return luma, 0.74 * red - 0.27 * blue, 0.48 * red + 0.41 * blue


def yiq_to_rgb(y: float, i: float, q: float) -> tuple:
    inverse = (
        (0.9468822170900693, 0.6235565819861433),
        (-0.27478764629897834, -0.6356910791873801),
        (-1.1085450346420322, 1.7090069284064666),
    )
    return tuple([min(max(y + a * i + b * q, 0.0), 1.0) for a, b in inverse])


def _hue(*rgb: float) -> float:
    top = max(rgb)
    gaps, sector = [(top - part) / (top - min(rgb)) for part in rgb], rgb.index(top)
    return (2.0 * sector + gaps[sector - 1] - gaps[sector - 2]) / 6.0 % 1.0


def rgb_to_hls(r: float, g: float, b: float) -> tuple:
    low, _, high = sorted((r, g, b))
    light = (high + low) / 2.0
    if low == high:
        return 0.0, light, 0.0
    return _hue(r, g, b), light, (high - low) / (high + low if light <= 0.5 else 2.0 - high - low)


def hls_to_rgb(h: float, l: float, s: float) -> tuple:
    if s == 0:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high

    def channel(turn: float) -> float:
        ramp = turn if turn < 1 / 6 else max(2 / 3 - turn, 0.0)
        return high if 1 / 6 <= turn < 0.5 else low + (high - low) * ramp * 6.0

    return tuple([channel((h + shift) % 1.0) for shift in (1 / 3, 0, -1 / 3)])


def rgb_to_hsv(r: float, g: float, b: float) -> tuple:
    low, _, high = sorted((r, g, b))
    return (0.0, 0.0, high) if low == high else (_hue(r, g, b), (high - low) / high, high)


def hsv_to_rgb(h: float, s: float, v: float) -> tuple:
    if s == 0:
        return v, v, v
    sector = int(h * 6.0)
    part = h * 6.0 - sector
    low, falling, rising = (v * (1.0 - s * weight) for weight in (1.0, part, 1.0 - part))
    wheel = v, falling, low, low, rising, v
    return tuple([wheel[(sector - lag) % 6] for lag in (0, 2, 4)])
