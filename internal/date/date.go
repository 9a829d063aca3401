// Package date reads dates as people type them.
package date

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/araddon/dateparse"
)

// Parse reads a date that is stored or shared. One with no zone is in UTC, so that all clones agree.
func Parse(text string) (time.Time, error) { return ParseIn(text, time.UTC) }

// ParseIn reads any common spelling of a date. One that could have the day or the month first is refused.
func ParseIn(text string, zone *time.Location) (time.Time, error) {
	// The library needs a day.
	for _, month := range []string{"January 2006", "Jan 2006"} {
		if t, err := time.ParseInLocation(month, text, zone); err == nil {
			return t, nil
		}
	}
	spelling := text
	// The library reads "March 14th" but not "14th March".
	if day, rest, _ := strings.Cut(text, " "); len(day) > 2 && slices.Contains([]string{"st", "nd", "rd", "th"}, strings.TrimLeft(day, "0123456789")) {
		spelling = day[:len(day)-2] + " " + strings.TrimPrefix(rest, "of ")
	}
	// The library reads only slashes in either order.
	if i := strings.IndexAny(text, ".-"); i == 1 || i == 2 {
		if day, _, _ := strings.Cut(text, " "); strings.Trim(day, "0123456789.-") == "" {
			spelling = strings.Replace(text, text[i:i+1], "/", 2)
		}
	}
	var readings []time.Time
	for _, monthFirst := range []bool{true, false} {
		t, err := dateparse.ParseIn(spelling, zone, dateparse.PreferMonthFirst(monthFirst))
		if err == nil && t.Year() > 1969 && t.Year() < 9999 {
			readings = append(readings, t.In(zone))
		}
	}
	switch readings = slices.CompactFunc(readings, time.Time.Equal); len(readings) {
	case 0:
		return time.Time{}, fmt.Errorf("%q is not a date (write it as YYYY-MM-DD)", text)
	case 1:
		return readings[0], nil
	}
	return time.Time{}, fmt.Errorf("%q could have the day or the month first (write it as YYYY-MM-DD)", text)
}
