- name: "times and numbers beyond 32 bits"
  script: |
    import json, os, stat, time
    from datetime import UTC, date, datetime, timedelta, timezone
    print(json.loads("[4294967298, -123456789012345678]"), stat.S_IMODE(0o100644))
    print(time.gmtime(2**33)[:6], time.mktime((2400, 2, 29, 1, 2, 3, 0, 1, 0)), time.strftime("%s", (2400, 2, 29, 1, 2, 3, 0, 1, 0)))
    for parts in (2000, 14, -3, 2**31 - 1, 2**31 - 1, 2**31 - 1), (-4001, -30, 400, -25, 61, -1), (1970, 2**31 - 1, 1, 0, 0, 0):
        print(time.mktime((*parts, 0, 1, 0)))
    late = datetime.fromtimestamp(2**37, timezone(timedelta(hours=-23, microseconds=1)))
    print(late, late.timestamp(), late - datetime(1, 1, 2, tzinfo=UTC), date.fromordinal(3_000_000), late > late.replace(year=5))
    print(timedelta(weeks=10**8, hours=2**31 - 1, milliseconds=2**31 - 1), timedelta(days=0.75) / timedelta(microseconds=1))
    open("file", "w").close()
    os.utime("file", ns=(1_500_000_000_123_456_000, 1_500_000_000_123_456_000))
    print(os.stat("file").st_mtime_ns)
  stdout: |
    [4294967298, -123456789012345678] 420
    (2242, 3, 16, 12, 56, 32) 13574566923.0 13574566923
    7862918271667.0
    -188473737541.0
    5647336528060800.0
    6325-04-07 16:04:32.000001-22:59:59.999999 137438953472.0 2309889 days, 15:04:32 8214-09-21 True
    789478510 days, 3:31:23.647000 64800000000.0
    1500000000123456000
