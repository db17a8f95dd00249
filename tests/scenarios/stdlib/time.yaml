- name: "times are broken down and formatted"
  script: |
    import time
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    moment = time.gmtime(1709210096.7)
    print(moment, time.asctime(moment), moment.tm_gmtoff)
    print(time.strftime("%a %A %b %B %c|%C %d %D %e %F %g %G %H %I %j %k %l %m %M %p %P %r %R %S %T %u %U %V %w %W %x %X %y %Y %z %% %-d %_m %^a %Q %", moment))
    attempt(time.strftime, "%Y", (2024, 13, 1, 0, 0, 0, 0, 1, 0))
    attempt(time.sleep, -1)
    attempt(time.gmtime, 1e30)
    before = time.monotonic()
    time.sleep(0.001)
    print(time.monotonic() > before)
  stdout: |
    time.struct_time(tm_year=2024, tm_mon=2, tm_mday=29, tm_hour=12, tm_min=34, tm_sec=56, tm_wday=3, tm_yday=60, tm_isdst=0) Thu Feb 29 12:34:56 2024 0
    Thu Thursday Feb February Thu Feb 29 12:34:56 2024|20 29 02/29/24 29 2024-02-29 24 2024 12 12 060 12 12 02 34 PM pm 12:34:56 PM 12:34 56 12:34:56 4 08 09 4 09 02/29/24 12:34:56 24 2024 +0000 % 29  2 THU %Q %
    ValueError: month out of range
    ValueError: sleep length must be non-negative
    OverflowError: timestamp out of range for platform time_t
    True
- name: "strptime"
  script: |
    import time
    from datetime import datetime
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    for text, layout in [
        ("10/Oct/2000:13:55:36 -0700", "%d/%b/%Y:%H:%M:%S %z"), ("2024111", "%Y%m%d"), ("2024-1-5  3:04 pm", "%Y-%m-%d %I:%M %p"),
        ("69 060", "%y %j"), ("2021 52 7", "%G %V %u"), ("2024 09 Mon", "%Y %U %a"), ("12:00:01.5Z", "%H:%M:%S.%f%z"), ("1 UTC", "%H %Z"),
        ("2023-02-29", "%Y-%m-%d"), ("2024-13-01", "%Y-%m-%d"), ("2024-01-32", "%Y-%m-%d"), ("x", "%Q"), ("x", "%"), ("24 1", "%y %V"),
    ]:
        attempt(datetime.strptime, text, layout)
    print(time.strptime("Thu Feb 29 12:34:56 2024"))
  stdout: |
    datetime.datetime(2000, 10, 10, 13, 55, 36, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=61200)))
    datetime.datetime(2024, 11, 1, 0, 0)
    datetime.datetime(2024, 1, 5, 15, 4)
    datetime.datetime(1969, 3, 1, 0, 0)
    datetime.datetime(2022, 1, 2, 0, 0)
    datetime.datetime(2024, 3, 4, 0, 0)
    datetime.datetime(1900, 1, 1, 12, 0, 1, 500000, tzinfo=datetime.timezone.utc)
    datetime.datetime(1900, 1, 1, 1, 0)
    ValueError: day is out of range for month
    ValueError: time data '2024-13-01' does not match format '%Y-%m-%d'
    ValueError: unconverted data remains: 2
    ValueError: 'Q' is a bad directive in format '%Q'
    ValueError: stray % in format '%'
    ValueError: ISO week directive '%V' must be used with the ISO year directive '%G' and a weekday directive ('%A', '%a', '%w', or '%u').
    time.struct_time(tm_year=2024, tm_mon=2, tm_mday=29, tm_hour=12, tm_min=34, tm_sec=56, tm_wday=3, tm_yday=60, tm_isdst=-1)
- name: "arithmetic on dates and durations"
  script: |
    from datetime import date, datetime, time, timedelta, timezone
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    d = timedelta(days=1.5, hours=-0.25, microseconds=2.5)
    print(d, repr(-d), d * 0.1, d / 7, d // timedelta(minutes=1), divmod(d, timedelta(hours=5)), timedelta.max / 3, d.total_seconds())
    day = date(2024, 2, 29)
    print(day + d, day - date.min, day.isocalendar(), day.timetuple(), day.ctime(), f"{day:%d %B}", date.fromisocalendar(2020, 53, 7))
    east = timezone(timedelta(hours=5, minutes=30))
    noon = datetime.combine(day, time(12, 0, 0, 250), east)
    print(noon, repr(noon.astimezone(timezone.utc)), noon.timestamp(), noon.isoformat(" ", "milliseconds"), noon.strftime("%f %z %:z %Z"))
    print(len({noon, noon.astimezone(timezone.utc)}), datetime.fromtimestamp(-0.5, timezone.utc), day == datetime(2024, 2, 29))
    attempt(day.replace, year=2023)
    attempt(lambda: noon < datetime.min)
    attempt(lambda: date.max + d)
    attempt(lambda: day < noon)
    attempt(timedelta, 1e10)
    attempt(timedelta, "1")
    attempt(date, 2024, 1)
    attempt(timezone, timedelta(1))
  stdout: |
    1 day, 11:45:00.000002 datetime.timedelta(days=-2, seconds=44099, microseconds=999998) 3:34:30 5:06:25.714286 2145 (7, datetime.timedelta(seconds=2700, microseconds=2)) 333333333 days, 8:00:00 128700.000002
    2024-03-01 738944 days, 0:00:00 datetime.IsoCalendarDate(year=2024, week=9, weekday=4) time.struct_time(tm_year=2024, tm_mon=2, tm_mday=29, tm_hour=0, tm_min=0, tm_sec=0, tm_wday=3, tm_yday=60, tm_isdst=-1) Thu Feb 29 00:00:00 2024 29 February 2021-01-03
    2024-02-29 12:00:00.000250+05:30 datetime.datetime(2024, 2, 29, 6, 30, 0, 250, tzinfo=datetime.timezone.utc) 1709188200.00025 2024-02-29 12:00:00.000+05:30 000250 +0530 +05:30 UTC+05:30
    1 1969-12-31 23:59:59.500000+00:00 False
    ValueError: day is out of range for month
    TypeError: can't compare offset-naive and offset-aware datetimes
    OverflowError: date value out of range
    TypeError: '<' not supported between instances of 'datetime.date' and 'datetime.datetime'
    OverflowError: Python int too large to convert to C int
    TypeError: unsupported type for timedelta days component: str
    TypeError: function missing required argument 'day' (pos 3)
    ValueError: offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not datetime.timedelta(days=1).
- name: "ISO 8601"
  script: |
    import copy
    from datetime import date, datetime, time
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    for text in "2024-03-01", "20240301T0102", "2024-W09-5 01:02:03,5Z", "2024W095T01-0130", "2024-03-01T25:00", "2024-3-1", "2024-03-01T", "2024-03-01 01:02:03 +01:00":
        attempt(datetime.fromisoformat, text)
    attempt(date.fromisoformat, "2024-03-01T00:00")
    print(repr(copy.deepcopy(time.fromisoformat("T01:02:03.1234567+00:00").replace(fold=1))))
  stdout: |
    datetime.datetime(2024, 3, 1, 0, 0)
    datetime.datetime(2024, 3, 1, 1, 2)
    datetime.datetime(2024, 3, 1, 1, 2, 3, 500000, tzinfo=datetime.timezone.utc)
    datetime.datetime(2024, 3, 1, 1, 0, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=81000)))
    ValueError: hour must be in 0..23
    ValueError: Invalid isoformat string: '2024-3-1'
    ValueError: Invalid isoformat string: '2024-03-01T'
    datetime.datetime(2024, 3, 1, 1, 2, 3, tzinfo=datetime.timezone(datetime.timedelta(seconds=3600)))
    ValueError: Invalid isoformat string: '2024-03-01T00:00'
    datetime.time(1, 2, 3, 123456, tzinfo=datetime.timezone.utc, fold=1)
- name: "time zones with folds and gaps"
  script: |
    from datetime import datetime, timedelta, timezone
    from zoneinfo import ZoneInfo
    def attempt(f, *args, **kwargs):
        try:
            print(repr(f(*args, **kwargs)))
        except Exception as e:
            print(f"{type(e).__name__}: {e}")

    york = ZoneInfo("America/New_York")
    for parts in (2024, 11, 3, 1, 30), (2024, 3, 10, 2, 30), (2100, 7, 1), (2040, 12, 31, 12), (1800, 1, 1):
        for fold in 0, 1:
            local = datetime(*parts, tzinfo=york, fold=fold)
            print(local, local.tzname(), local.dst(), repr(local.astimezone(timezone.utc).astimezone(york)))
    print(york is ZoneInfo("America/New_York"), ZoneInfo("UTC").utcoffset(None), york.utcoffset(None))
    attempt(ZoneInfo, "Mars/Olympus")
  stdout: |
    2024-11-03 01:30:00-04:00 EDT 1:00:00 datetime.datetime(2024, 11, 3, 1, 30, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2024-11-03 01:30:00-05:00 EST 0:00:00 datetime.datetime(2024, 11, 3, 1, 30, fold=1, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2024-03-10 02:30:00-05:00 EST 0:00:00 datetime.datetime(2024, 3, 10, 3, 30, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2024-03-10 02:30:00-04:00 EDT 1:00:00 datetime.datetime(2024, 3, 10, 1, 30, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2100-07-01 00:00:00-04:00 EDT 1:00:00 datetime.datetime(2100, 7, 1, 0, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2100-07-01 00:00:00-04:00 EDT 1:00:00 datetime.datetime(2100, 7, 1, 0, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2040-12-31 12:00:00-05:00 EST 0:00:00 datetime.datetime(2040, 12, 31, 12, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    2040-12-31 12:00:00-05:00 EST 0:00:00 datetime.datetime(2040, 12, 31, 12, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    1800-01-01 00:00:00-04:56:02 LMT 0:00:00 datetime.datetime(1800, 1, 1, 0, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    1800-01-01 00:00:00-04:56:02 LMT 0:00:00 datetime.datetime(1800, 1, 1, 0, 0, tzinfo=zoneinfo.ZoneInfo(key='America/New_York'))
    True 0:00:00 None
    ZoneInfoNotFoundError: 'No time zone found with key Mars/Olympus'
- name: "clocks by number"
  script: |
    import time
    print(abs(time.clock_gettime(time.CLOCK_REALTIME) - time.time()) < 60, time.clock_gettime_ns(time.CLOCK_MONOTONIC) <= time.monotonic_ns())
    try: time.clock_gettime(999)
    except OSError as e: print(e)
  stdout: |
    True True
    [Errno 22] Invalid argument
- name: "more numbered clocks"
  script: |
    import time
    print(time.CLOCK_BOOTTIME, time.CLOCK_TAI, time.clock_getres(time.CLOCK_MONOTONIC))
    print(time.clock_gettime(time.CLOCK_BOOTTIME) > 0, abs(time.clock_gettime(time.CLOCK_TAI) - time.time()) < 60)
    try:
        time.clock_getres(10)
    except OSError as e:
        print(e)
  stdout: |
    7 11 1e-09
    True True
    [Errno 22] Invalid argument
- name: "tzset follows the run's TZ"
  script: |
    import datetime, os, time
    def show():
        time.tzset()
        print(time.tzname, time.timezone, time.altzone, time.daylight, time.strftime("%H:%M %Z", time.localtime(1720000000)))
        print(datetime.datetime.fromtimestamp(1700000000), time.mktime((2024, 1, 1, 0, 0, 0, 0, 0, -1)))
    for zone in "Europe/Paris", ":Asia/Tokyo", "EST+05EDT,M4.1.0,M10.5.0", "AEST-10AEDT-11,M10.5.0,M3.5.0", "XYZ-5:30", "":
        os.environ["TZ"] = zone
        show()
    os.putenv("TZ", "ABC3")
    show()
    os.environ["TZ"] = "UTC"
    show()
  stdout: |
    ('CET', 'CEST') -3600 -7200 1 11:46 CEST
    2023-11-14 23:13:20 1704063600.0
    ('JST', 'JST') -32400 -32400 0 18:46 JST
    2023-11-15 07:13:20 1704034800.0
    ('EST', 'EDT') 18000 14400 1 05:46 EDT
    2023-11-14 17:13:20 1704085200.0
    ('AEST', 'AEDT') -36000 -39600 1 19:46 AEST
    2023-11-15 09:13:20 1704027600.0
    ('XYZ', 'XYZ') -19800 -19800 0 15:16 XYZ
    2023-11-15 03:43:20 1704047400.0
    ('UTC', 'UTC') 0 0 0 09:46 UTC
    2023-11-14 22:13:20 1704067200.0
    ('ABC', 'ABC') 10800 10800 0 06:46 ABC
    2023-11-14 19:13:20 1704078000.0
    ('UTC', 'UTC') 0 0 0 09:46 UTC
    2023-11-14 22:13:20 1704067200.0
- name: "zones whose rules changed in 2026"
  script: |
    from datetime import datetime
    from zoneinfo import ZoneInfo
    for key in "America/Vancouver", "America/Edmonton", "Africa/Casablanca":
        print(datetime(2025, 12, 15, tzinfo=ZoneInfo(key)), datetime(2026, 12, 15, tzinfo=ZoneInfo(key)))
  stdout: |
    2025-12-15 00:00:00-08:00 2026-12-15 00:00:00-07:00
    2025-12-15 00:00:00-07:00 2026-12-15 00:00:00-06:00
    2025-12-15 00:00:00+01:00 2026-12-15 00:00:00+00:00
- name: "a zone from a file"
  script: |
    import io, pickle, struct
    from datetime import datetime, timezone
    from zoneinfo import ZoneInfo
    def block(version, code):
        types = struct.pack(">lbblbb", 1800, 0, 0, 3600, 0, 4)
        return b"TZif" + version + bytes(15) + struct.pack(">6l" + code + "b", 0, 0, 0, 1, 2, 8, 0, 1) + types + b"OLD\0NEW\0"
    class Named(io.BytesIO):
        def __repr__(self): return "<file>"
    rule = b"\nNEW-1SUM,M3.5.0,M10.5.0/3\n"
    for data in block(b"\0", "l"), *(block(v, "l") + block(v, "q") + rule for v in (b"2", b"4")):
        zone = ZoneInfo.from_file(Named(data + b"rest"))
        print(zone, repr(zone), zone.key)
        for year in 1960, 2030:
            local = datetime(year, 7, 1, tzinfo=timezone.utc).astimezone(zone)
            print(local, local.tzname(), local.dst())
    zone = ZoneInfo.from_file(io.BytesIO(data), key="Europe/Paris")
    print(zone, repr(zone), zone is ZoneInfo("Europe/Paris"))
    try: pickle.dumps(zone)
    except pickle.PicklingError as e: print(e)
    try: ZoneInfo.from_file(io.BytesIO(b"no"))
    except ValueError as e: print(e)
    try: ZoneInfo.from_file(io.BytesIO(data.replace(rule, b"\nNEW\n")))
    except ValueError: print("bad rule")
  stdout: |
    zoneinfo.ZoneInfo.from_file(<file>) zoneinfo.ZoneInfo.from_file(<file>) None
    1960-07-01 00:30:00+00:30 OLD 0:00:00
    2030-07-01 01:00:00+01:00 NEW 0:00:00
    zoneinfo.ZoneInfo.from_file(<file>) zoneinfo.ZoneInfo.from_file(<file>) None
    1960-07-01 00:30:00+00:30 OLD 0:00:00
    2030-07-01 02:00:00+02:00 SUM 1:00:00
    zoneinfo.ZoneInfo.from_file(<file>) zoneinfo.ZoneInfo.from_file(<file>) None
    1960-07-01 00:30:00+00:30 OLD 0:00:00
    2030-07-01 02:00:00+02:00 SUM 1:00:00
    Europe/Paris zoneinfo.ZoneInfo(key='Europe/Paris') False
    Cannot pickle a ZoneInfo file from a file stream.
    Invalid TZif file: magic not found
    bad rule
- name: "of two directives for one field, strptime takes the later"
  script: |
    import time

    for text, layout in [
        ("11 2001", "%y %Y"), ("2001 11", "%Y %y"), ("03 May", "%m %b"), ("May 03", "%b %m"), ("June May", "%B %b"),
        ("04 PM 09", "%I %p %H"), ("09 04 PM", "%H %I %p"), ("2024 10 0 Tue", "%Y %W %w %a"), ("2024 10 Tue 7", "%Y %W %a %u"),
        ("2023 10 20 Sun", "%Y %U %W %a"), ("2023 10 20 Sun", "%Y %W %U %a"),
    ]:
        print(time.strptime(text, layout)[:8])
  stdout: |
    (2001, 1, 1, 0, 0, 0, 0, 1)
    (2011, 1, 1, 0, 0, 0, 5, 1)
    (1900, 5, 1, 0, 0, 0, 1, 121)
    (1900, 3, 1, 0, 0, 0, 3, 60)
    (1900, 5, 1, 0, 0, 0, 1, 121)
    (1900, 1, 1, 9, 0, 0, 0, 1)
    (1900, 1, 1, 16, 0, 0, 0, 1)
    (2024, 3, 5, 0, 0, 0, 1, 65)
    (2024, 3, 10, 0, 0, 0, 6, 70)
    (2023, 5, 21, 0, 0, 0, 6, 141)
    (2023, 5, 14, 0, 0, 0, 6, 134)
- name: "fromisoformat refuses a space between a short fraction and an offset"
  script: |
    from datetime import datetime

    for clock in "03:04", "03:04:05", "03:04:05.123", "03:04:05.123456", "03:04:05.1234567":
        try:
            print(datetime.fromisoformat(f"2024-01-02 {clock} +01:00"))
        except ValueError as error:
            print(error)
  stdout: |
    2024-01-02 03:04:00+01:00
    2024-01-02 03:04:05+01:00
    Invalid isoformat string: '2024-01-02 03:04:05.123 +01:00'
    2024-01-02 03:04:05.123456+01:00
    2024-01-02 03:04:05.123456+01:00
