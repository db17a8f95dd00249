"""Print the calendar of a year or a month."""

import argparse
import calendar
import sys
import time


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    for name, default, meaning in (
        ("width", 2, "the columns for a day"),
        ("lines", 1, "the lines for a week"),
        ("spacing", 6, "the columns between months"),
        ("months", 3, "the months in a row"),
    ):
        add("-" + name[0], "--" + name, type=int, default=default, help=f"in text, {meaning}")
    add("-c", "--css", default="calendar.css", help="in HTML, the style sheet")
    add("-L", "--locale", help="the locale of the names")
    add("-e", "--encoding", help="the output's encoding")
    add("-t", "--type", choices=("text", "html"), default="text", help="the output's format")
    add("-f", "--first-weekday", type=int, default=0, help="from 0 for Monday to 6 for Sunday")
    add("year", nargs="?", type=int, default=time.localtime().tm_year)
    add("month", nargs="?", type=int, help="in text, from 1 to 12")
    options = parser.parse_args()
    if options.locale and not options.encoding:
        parser.error("if --locale is specified --encoding is required")
    if options.type == "html" and options.month:
        parser.error("incorrect number of arguments")
    return options


def _html(options: argparse.Namespace) -> bytes:
    first, locale = options.first_weekday, (options.locale, options.encoding)
    pages = calendar.LocaleHTMLCalendar(first, locale) if options.locale else calendar.HTMLCalendar(first)
    return pages.formatyearpage(options.year, css=options.css, encoding=options.encoding)


def _text(options: argparse.Namespace) -> str:
    first, locale = options.first_weekday, (options.locale, options.encoding)
    pages = calendar.LocaleTextCalendar(first, locale) if options.locale else calendar.TextCalendar(first)
    if options.month is None:
        return pages.formatyear(options.year, options.width, options.lines, options.spacing, options.months)
    return pages.formatmonth(options.year, options.month, options.width, options.lines)


def main() -> None:
    options = _arguments()
    if options.type == "html":
        sys.stdout.buffer.write(_html(options))
    elif options.encoding:
        sys.stdout.buffer.write(_text(options).encode(options.encoding))
    else:
        sys.stdout.write(_text(options))


if __name__ == "__main__":
    main()
