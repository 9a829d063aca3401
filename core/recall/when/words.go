package when

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecc/internal/date"
)

var numbers = [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

// maxCount keeps "9999999999 hours ago" from overflowing into the future.
const maxCount = 100_000

// Parse returns the instant that text names: a date or an instant, in now's zone unless it has one, or words such as
// "yesterday" and "2 hours ago". A period stands for its beginning, so "today" is
// midnight in now's zone and "last week" is seven days before now.
func Parse(text string, now time.Time) (time.Time, error) {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))
	if t, ok := relative(words, now); ok {
		return t, nil
	}
	if t, err := date.ParseIn(strings.ToUpper(strings.Join(words, " ")), now.Location()); err == nil {
		return t, nil
	}
	return time.Time{}, fmt.Errorf("cannot read %.40q as a time (try 2026-03-01, 2026-03-01T09:30:00Z, yesterday, last week or 2 hours ago)", text)
}

func relative(words []string, now time.Time) (time.Time, bool) {
	if len(words) > 0 && words[0] == "the" {
		words = words[1:]
	}
	if len(words) == 0 {
		return now, false
	}
	first, last := words[0], words[len(words)-1]
	past := first == "last" || first == "past"
	switch {
	case len(words) == 1 && first == "now":
		return now, true
	case len(words) == 1 && first == "today":
		return midnight(now), true
	case len(words) == 1 && first == "yesterday":
		return midnight(now).AddDate(0, 0, -1), true
	case len(words) == 2 && first == "this":
		return beginning(last, now)
	case len(words) == 2 && past:
		if t, ok := weekday(last, now); ok {
			return t, true
		}
		return back("one", last, now)
	case len(words) == 3 && past:
		return back(words[1], last, now)
	case len(words) == 3 && last == "ago":
		return back(first, words[1], now)
	}
	return now, false
}

// back returns the instant count units before now.
func back(count, unit string, now time.Time) (time.Time, bool) {
	n, err := strconv.Atoi(count)
	if err != nil {
		n = slices.Index(numbers[:], count)
	}
	if count == "a" || count == "an" {
		n = 1
	}
	if n < 0 || n > maxCount {
		return now, false
	}
	switch strings.TrimSuffix(unit, "s") {
	case "second":
		return now.Add(-time.Duration(n) * time.Second), true
	case "minute":
		return now.Add(-time.Duration(n) * time.Minute), true
	case "hour":
		return now.Add(-time.Duration(n) * time.Hour), true
	case "day":
		return now.AddDate(0, 0, -n), true
	case "week":
		return now.AddDate(0, 0, -7*n), true
	case "month":
		return monthsBack(now, n), true
	case "year":
		return monthsBack(now, 12*n), true
	}
	return now, false
}

// monthsBack stays within the month it reaches: a month before 31 March is the last of February.
func monthsBack(now time.Time, n int) time.Time {
	t := now.AddDate(0, -n, 0)
	if t.Day() != now.Day() {
		t = t.AddDate(0, 0, -t.Day())
	}
	return t
}

// beginning returns the start of the current week, month or year. Weeks begin on Monday.
func beginning(unit string, now time.Time) (time.Time, bool) {
	today := midnight(now)
	switch unit {
	case "week":
		return today.AddDate(0, 0, -(int(now.Weekday())+6)%7), true
	case "month":
		return today.AddDate(0, 0, 1-now.Day()), true
	case "year":
		return today.AddDate(0, 0, 1-now.YearDay()), true
	}
	return now, false
}

// weekday returns the latest day of that name before today.
func weekday(name string, now time.Time) (time.Time, bool) {
	for days := 1; days <= 7; days++ {
		if day := midnight(now).AddDate(0, 0, -days); strings.EqualFold(day.Weekday().String(), name) {
			return day, true
		}
	}
	return now, false
}

func midnight(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}
