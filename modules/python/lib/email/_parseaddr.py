"""The parsing of dates, where packages look for it."""

from .utils import mktime_tz, parsedate, parsedate_tz, quote

__all__ = ["mktime_tz", "parsedate", "parsedate_tz", "quote"]
