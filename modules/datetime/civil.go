package datetime

import (
	"time"

	"github.com/gopy/gopy/internal/timefmt"
	"github.com/gopy/gopy/object"
)

// A civil is a reading of a calendar and a clock. A date's clock is zero, and so is a time's calendar.
type civil struct {
	micro int32
	calendarDay
	clockTime
}

// A civil is cut up, since Go keeps a struct in registers only if it has at most four fields.
type (
	calendarDay struct {
		year       int16
		month, day uint8
	}
	clockTime struct{ hour, minute, second, fold uint8 }
)

// The parts of a civil, in the order of the arguments of datetime.
const (
	partYear = iota
	partMonth
	partDay
	partHour
	partMinute
	partSecond
	partMicro
	partCount
)

var partNames = [partCount]string{"year", "month", "day", "hour", "minute", "second", "microsecond"}

type parts [partCount]int

func (c civil) parts() parts {
	return parts{int(c.year), int(c.month), int(c.day), int(c.hour), int(c.minute), int(c.second), int(c.micro)}
}

func (p *parts) civil() civil {
	return civil{
		int32(p[partMicro]),
		calendarDay{int16(p[partYear]), uint8(p[partMonth]), uint8(p[partDay])},
		clockTime{uint8(p[partHour]), uint8(p[partMinute]), uint8(p[partSecond]), 0},
	}
}

// check refuses the parts from first on unless they are in range.
func (p *parts) check(t *object.Thread, first int) error {
	if first == partYear {
		switch year, month, day := p[partYear], p[partMonth], p[partDay]; {
		case year < minYear || year > maxYear:
			return t.Raise(object.ValueError, "year %d is out of range", year)
		case month < 1 || month > 12:
			return t.Raise(object.ValueError, "month must be in 1..12")
		case day < 1 || day > 28 && day > monthLength(year, month):
			return t.Raise(object.ValueError, "day is out of range for month")
		}
	}
	for i, high := range [...]int{23, 59, 59, microsPerSecond - 1} {
		if n := p[partHour+i]; n < 0 || n > high {
			return t.Raise(object.ValueError, "%s must be in 0..%d", partNames[partHour+i], high)
		}
	}
	return nil
}

// epochOrdinal is the ordinal of the first of January 1970.
const epochOrdinal = 719163

// unix returns the seconds since the epoch, as if c were in UTC.
func (c civil) unix() int64 {
	seconds := 3600*int64(c.hour) + 60*int64(c.minute) + int64(c.second)
	if c.year == 0 {
		return seconds
	}
	past := uint32(c.year - 1)
	days := int(365*past+past/4-past/100+past/400) + daysBefore(int(c.year), int(c.month)) + int(c.day)
	return seconds + int64(days-epochOrdinal)*secondsPerDay
}

// daysBefore counts the days of a year that come before a month, which is from 1 to 13.
func daysBefore(year, month int) int {
	days := int(commonYear[month-1])
	if month > 2 && year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		days++
	}
	return days
}

var commonYear = [...]uint16{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

func monthLength(year, month int) int { return daysBefore(year, month+1) - daysBefore(year, month) }

func (c civil) micros() int64 { return c.unix()*microsPerSecond + int64(c.micro) }

func (c civil) ordinal() int {
	days, _ := divMod(c.unix(), secondsPerDay)
	return int(days) + epochOrdinal
}

func (c civil) utcTime() time.Time { return time.Unix(c.unix(), 0).UTC() }

func (c civil) fields() timefmt.Fields {
	if c.year == 0 {
		c.year, c.month, c.day = 1900, 1, 1
	}
	return timefmt.Split(c.utcTime())
}

func (c civil) date() civil { return civil{calendarDay: c.calendarDay} }

func (c civil) clock() civil {
	c.year, c.month, c.day = 0, 0, 0
	return c
}

// key orders civils.
func (c civil) key() int64 {
	day := (int64(c.year)*13+int64(c.month))*32 + int64(c.day)
	return day*microsPerDay + c.clock().micros()
}

func partsAt(seconds int64, micro int) parts {
	instant := time.Unix(seconds, 0).UTC()
	year, month, day := instant.Date()
	hour, minute, second := instant.Clock()
	return parts{year, int(month), day, hour, minute, second, micro}
}

// add returns c plus a duration, without its fold.
func (c civil) add(t *object.Thread, d span) (civil, error) {
	carry, micro := divMod(int64(c.micro)+d.micros, microsPerSecond)
	days, seconds := divMod(c.clock().unix()+d.seconds+carry, secondsPerDay)
	if day := int64(c.day) + d.days + days; day >= 1 && day <= int64(monthLength(int(c.year), int(c.month))) {
		c.hour, c.minute, c.second = uint8(seconds/3600), uint8(seconds/60%60), uint8(seconds%60)
		c.day, c.micro, c.fold = uint8(day), int32(micro), 0
		return c, nil
	}
	p := partsAt(c.unix()+d.days*secondsPerDay+d.seconds+carry, int(micro))
	if p[partYear] < minYear || p[partYear] > maxYear {
		return c, t.Raise(object.OverflowError, "date value out of range")
	}
	return p.civil(), nil
}

func offsetAt(location *time.Location, seconds int64) int64 {
	_, offset := time.Unix(seconds, 0).In(location).Zone()
	return int64(offset)
}

// resolve returns an instant at which location has the offset that applies to c. Around
// a change of offset, the fold chooses between the one before and the one after.
func (c civil) resolve(location *time.Location) time.Time {
	wall := c.unix()
	instant := time.Unix(wall-secondsPerDay, 0).In(location)
	for {
		_, end := instant.ZoneBounds()
		if !end.After(instant) || end.Unix() > wall+secondsPerDay {
			return instant
		}
		_, before := instant.Zone()
		_, after := end.Zone()
		change := end.Unix() + int64(max(before, after))
		if c.fold == 1 {
			change = end.Unix() + int64(min(before, after))
		}
		if wall < change {
			return instant
		}
		instant = end
	}
}

// localAt returns the reading of a location's clocks at an instant.
func localAt(t *object.Thread, location *time.Location, seconds int64, micro int) (civil, error) {
	offset := offsetAt(location, seconds)
	p := partsAt(seconds+offset, micro)
	if err := p.check(t, partYear); err != nil {
		return civil{}, err
	}
	c := p.civil()
	if _, first := c.resolve(location).Zone(); int64(first) != offset {
		c.fold = 1
	}
	return c, nil
}
