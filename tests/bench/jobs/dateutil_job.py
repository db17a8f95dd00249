from dateutil import parser, relativedelta, rrule

days = list(rrule.rrule(rrule.WEEKLY, byweekday=(rrule.MO, rrule.TH), count=1500, dtstart=parser.parse("1 Jan 2020 9:30am")))
again = [parser.parse(day.strftime(form)) for day in days for form in ("%A, %d %B %Y %H:%M", "%m/%d/%Y")]
print(again[-2:], max(relativedelta.relativedelta(day, days[0]).months for day in again))
