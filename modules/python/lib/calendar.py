"""Calendars of the proleptic Gregorian year, as data, text and HTML."""

from __future__ import annotations

import datetime
from enum import IntEnum, global_enum
from itertools import batched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = """IllegalMonthError IllegalWeekdayError setfirstweekday firstweekday isleap leapdays weekday monthrange
    monthcalendar prmonth month prcal calendar timegm month_name month_abbr day_name day_abbr Calendar TextCalendar
    HTMLCalendar LocaleTextCalendar LocaleHTMLCalendar weekheader Day Month""".split()

error = ValueError
EPOCH = 1970
mdays = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
day_name = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
month_name = ["", *"January February March April May June July August September October November December".split()]
day_abbr, month_abbr = ([name[:3] for name in names] for names in (day_name, month_name))
Day: Any = global_enum(IntEnum("Day", " ".join(day_name).upper(), start=0, module=__name__))  # type: ignore[type-var]
Month: Any = global_enum(IntEnum("Month", " ".join(month_name).upper(), module=__name__))  # type: ignore[type-var]
__all__ += [*Month.__members__, *Day.__members__]


class IllegalMonthError(ValueError, IndexError):
    def __init__(self, month: Any) -> None:
        self.month = month

    def __str__(self) -> str:
        return f"bad month number {self.month!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    def __init__(self, weekday: Any) -> None:
        self.weekday = weekday

    def __str__(self) -> str:
        return f"bad weekday number {self.weekday!r}; must be 0 (Monday) to 6 (Sunday)"


def isleap(year: int) -> bool:
    return year % (4 if year % 100 else 400) == 0


def leapdays(y1: int, y2: int) -> int:
    return sum(sign * ((y2 - 1) // n - (y1 - 1) // n) for sign, n in ((1, 4), (-1, 100), (1, 400)))


def weekday(year: int, month: int, day: int) -> Any:
    return Day(datetime.date(2000 + year % 400, month, day).weekday())


def _checked(month: int) -> int:
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)
    return month


def monthrange(year: int, month: int) -> tuple[Any, int]:
    """Return the weekday of the first day, and the number of days."""
    return weekday(year, _checked(month), 1), mdays[month] + (month == 2 and isleap(year))


def timegm(tuple: Any) -> int:
    year, month, day, hour, minute, second = tuple[:6]
    days = (datetime.date(year, month, 1) - datetime.date(EPOCH, 1, 1)).days + day - 1
    return days * 86400 + hour * 3600 + minute * 60 + second


def _rows(items: Iterable, width: int) -> list[list]:
    return list(map(list, batched(items, width, strict=False)))


class Calendar:
    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        return self._first % 7

    def setfirstweekday(self, firstweekday: int) -> None:
        self._first = firstweekday

    firstweekday = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> Iterator[int]:
        return ((self.firstweekday + i) % 7 for i in range(7))

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple]:
        """Yield year, month and day for the whole weeks that cover a month."""
        start, length = monthrange(year, month)
        lead = (start - self.firstweekday) % 7
        before, after = (year - (month == 1), (month - 2) % 12 + 1), (year + (month == 12), month % 12 + 1)
        for day in range(1 - lead, length + 1 + -(lead + length) % 7):
            yield (
                (*before, monthrange(*before)[1] + day)
                if day < 1
                else (*after, day - length)
                if day > length
                else (year, month, day)
            )

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple]:
        return ((*date, i % 7) for i, date in enumerate(self.itermonthdays3(year, month), self.firstweekday))

    def itermonthdates(self, year: int, month: int) -> Iterator:
        return (datetime.date(*date) for date in self.itermonthdays3(year, month))

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        return (d if m == month else 0 for _, m, d in self.itermonthdays3(year, month))

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple]:
        return ((day, i % 7) for i, day in enumerate(self.itermonthdays(year, month), self.firstweekday))

    def monthdatescalendar(self, year: int, month: int) -> list:
        return _rows(self.itermonthdates(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list:
        return _rows(self.itermonthdays2(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list:
        return _rows(self.itermonthdays(year, month), 7)

    def yeardatescalendar(self, year: int, width: int = 3) -> list:
        return _rows([self.monthdatescalendar(year, m) for m in Month], width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list:
        return _rows([self.monthdays2calendar(year, m) for m in Month], width)

    def yeardayscalendar(self, year: int, width: int = 3) -> list:
        return _rows([self.monthdayscalendar(year, m) for m in Month], width)


def formatstring(cols: Iterable[str], colwidth: int = 20, spacing: int = 6) -> str:
    return (" " * spacing).join([column.center(colwidth) for column in cols])


def format(cols: Iterable[str], colwidth: int = 20, spacing: int = 6) -> None:
    print(formatstring(cols, colwidth, spacing))


def _spaced(lines: list[str], height: int) -> str:
    return "".join([line.rstrip() + "\n" * max(height, 1) for line in lines])


class TextCalendar(Calendar):
    def formatday(self, day: int, weekday: int, width: int) -> str:
        return (f"{day:2}" if day else "").center(width)

    def formatweek(self, theweek: Iterable, width: int) -> str:
        return " ".join([self.formatday(day, number, width) for day, number in theweek])

    def formatweekday(self, day: int, width: int) -> str:
        return (day_abbr if width < 9 else day_name)[day][:width].center(width)

    def formatweekheader(self, width: int) -> str:
        return " ".join([self.formatweekday(day, width) for day in self.iterweekdays()])

    def formatmonthname(self, theyear: int, themonth: int, width: int, withyear: bool = True) -> str:
        return (month_name[_checked(themonth)] + (f" {theyear}" if withyear else "")).center(width)

    def _month_lines(self, year: int, month: int, w: int, withyear: bool) -> list[str]:
        heading = [self.formatmonthname(year, month, 7 * w + 6, withyear), self.formatweekheader(w)]
        return heading + [self.formatweek(week, w) for week in self.monthdays2calendar(year, month)]

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:
        return _spaced(self._month_lines(theyear, themonth, max(w, 2), True), l)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:
        from itertools import zip_longest

        w, c = max(w, 2), max(c, 2)
        lines = [repr(theyear).center((7 * w + 6 + c) * m - c)]
        for months in batched(Month, m, strict=False):
            columns = [self._month_lines(theyear, number, w, False) for number in months]
            lines += ["", *(formatstring(row, 7 * w + 6, c) for row in zip_longest(*columns, fillvalue=""))]
        return _spaced(lines, l)

    def prweek(self, theweek: Iterable, width: int) -> None:
        print(self.formatweek(theweek, width), end="")

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:
        print(self.formatmonth(theyear, themonth, w, l), end="")

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:
        print(self.formatyear(theyear, w, l, c, m), end="")


_TABLE = '<table border="0" cellpadding="0" cellspacing="0" class="{}">\n'


class HTMLCalendar(Calendar):
    cssclasses = cssclasses_weekday_head = [name.lower() for name in day_abbr]
    cssclass_noday = "noday"
    cssclass_month = cssclass_month_head = "month"
    cssclass_year = cssclass_year_head = "year"

    def formatday(self, day: int, weekday: int) -> str:
        return f'<td class="{self.cssclasses[weekday] if day else self.cssclass_noday}">{day or "&nbsp;"}</td>'

    def formatweek(self, theweek: Iterable) -> str:
        return f"<tr>{''.join([self.formatday(*day) for day in theweek])}</tr>"

    def formatweekday(self, day: int) -> str:
        return f'<th class="{self.cssclasses_weekday_head[day]}">{day_abbr[day]}</th>'

    def formatweekheader(self) -> str:
        return f"<tr>{''.join(map(self.formatweekday, self.iterweekdays()))}</tr>"

    def formatmonthname(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        title = month_name[_checked(themonth)] + (f" {theyear}" if withyear else "")
        return f'<tr><th colspan="7" class="{self.cssclass_month_head}">{title}</th></tr>'

    def formatmonth(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        rows = [self.formatmonthname(theyear, themonth, withyear=withyear), self.formatweekheader()]
        rows += map(self.formatweek, self.monthdays2calendar(theyear, themonth))
        return _TABLE.format(self.cssclass_month) + "\n".join(rows) + "\n</table>\n"

    def formatyear(self, theyear: int, width: int = 3) -> str:
        width = max(width, 1)
        cells = [f"<td>{self.formatmonth(theyear, m, withyear=False)}</td>" for m in Month]
        rows = [
            f'<th colspan="{width}" class="{self.cssclass_year_head}">{theyear}</th>',
            *map("".join, batched(cells, width, strict=False)),
        ]
        return _TABLE.format(self.cssclass_year) + "".join([f"<tr>{row}</tr>" for row in rows]) + "</table>"

    def formatyearpage(self, theyear: int, width: int = 3, css: Any = "calendar.css", encoding: Any = None) -> bytes:
        encoding = encoding or "utf-8"
        style = "" if css is None else f'<link rel="stylesheet" type="text/css" href="{css}" />\n'
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" '
            '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">\n<html>\n<head>\n'
            f'<meta http-equiv="Content-Type" content="text/html; charset={encoding}" />\n{style}'
            f"<title>Calendar for {theyear}</title>\n</head>\n<body>\n"
            f"{self.formatyear(theyear, width)}</body>\n</html>\n"
        ).encode(encoding, "xmlcharrefreplace")


class _Localized(Calendar):
    def __init__(self, firstweekday: int = 0, locale: Any = None) -> None:
        super().__init__(firstweekday)
        self.locale = locale or "C"
        if self.locale != "C":
            from locale import LC_TIME, setlocale

            setlocale(LC_TIME, locale)  # It refuses whatever has other names than C's.


class LocaleTextCalendar(_Localized, TextCalendar):
    pass


class LocaleHTMLCalendar(_Localized, HTMLCalendar):
    pass


c = TextCalendar()
firstweekday, monthcalendar, prweek, week = c.getfirstweekday, c.monthdayscalendar, c.prweek, c.formatweek
weekheader, prmonth, month, calendar, prcal = c.formatweekheader, c.prmonth, c.formatmonth, c.formatyear, c.pryear


def setfirstweekday(firstweekday: int) -> None:
    if not 0 <= firstweekday <= 6:
        raise IllegalWeekdayError(firstweekday)
    c.firstweekday = firstweekday


def __getattr__(name: str) -> int:
    if name not in ("January", "February"):
        raise AttributeError(f"module 'calendar' has no attribute {name!r}")
    from warnings import warn

    warn(f"The {name!r} attribute is deprecated, use {name.upper()!r} instead", DeprecationWarning, 2)
    return int(Month[name.upper()])
