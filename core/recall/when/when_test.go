package when

import (
	"strings"
	"testing"
	"time"

	"ecc/core/store"
)

// now is a Tuesday at the end of a long month, in a zone whose day is not UTC's.
var now = time.Date(2026, time.March, 31, 1, 30, 0, 0, time.FixedZone("", 2*60*60))

const minute = "2006-01-02 15:04"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-01": "2026-03-01 00:00", "2026/3/1": "2026-03-01 00:00", "2026-03-01t09:30:00z": "2026-03-01 11:30",
		"2026-03-01 09:30": "2026-03-01 09:30", "March 1, 2026": "2026-03-01 00:00", "1 mar 2026": "2026-03-01 00:00",
		"today": "2026-03-31 00:00", " Yesterday ": "2026-03-30 00:00", "last week": "2026-03-24 01:30",
		"last 3 days": "2026-03-28 01:30", "the past two weeks": "2026-03-17 01:30", "2 hours ago": "2026-03-30 23:30",
		"an hour ago": "2026-03-31 00:30", "a month ago": "2026-02-28 01:30", "last tuesday": "2026-03-24 00:00",
		"this week": "2026-03-30 00:00", "this month": "2026-03-01 00:00", "this year": "2026-01-01 00:00",
	} {
		if got, err := Parse(text, now); err != nil || got.In(now.Location()).Format(minute) != want {
			t.Errorf("%q is %v (%v), want %s", text, got, err, want)
		}
	}
}

func TestParseRefusesWhatIsUnclear(t *testing.T) {
	for _, text := range []string{"", "soon", "01/02/2026", "2026-02-30", "-3 days ago", "9999999999 hours ago", "last 3", "the"} {
		if got, err := Parse(text, now); err == nil || !strings.Contains(err.Error(), "try 2026-03-01") {
			t.Errorf("%q is %v (%v), want an error with examples", text, got, err)
		}
	}
}

func TestMentioned(t *testing.T) {
	for _, c := range []struct{ question, within, outside string }{
		{"what broke in May 2025?", "2025-05-20 12:00", "2025-04-29 12:00"},
		{"the outage on the 3rd of June, 2024", "2024-06-03 12:00", "2024-06-10 12:00"},
		{"what did we ship in October", "2025-10-15 12:00", "2026-10-15 12:00"},
		{"yesterday's deploy", "2026-03-30 12:00", "2026-03-29 12:00"},
		{"the fix from two weeks ago", "2026-03-16 12:00", "2026-03-30 12:00"},
		{"what failed last month", "2026-02-10 12:00", "2025-12-20 12:00"},
	} {
		span, found := Mentioned(c.question, now)
		within, _ := time.ParseInLocation(minute, c.within, now.Location())
		outside, _ := time.ParseInLocation(minute, c.outside, now.Location())
		if !found || !span.Holds(store.At(within)) || span.Holds(store.At(outside)) {
			t.Errorf("%q speaks of %v to %v (%v)", c.question, span.After, span.Before, found)
		}
	}
	for _, question := range []string{"it may fail now", "the last test", "port 8080 in 2 places", "CVE-2022-42003"} {
		if span, found := Mentioned(question, now); found {
			t.Errorf("%q speaks of %v to %v, want no time", question, span.After, span.Before)
		}
	}
}

func FuzzTimeWords(f *testing.F) {
	for _, seed := range []string{"last 3 days", "100000 years ago", "this week", "29th of February", "2026-03-01T09:30:00+02:00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := Parse(text, now); err == nil && strings.HasSuffix(text, "ago") && got.After(now) {
			t.Errorf("%q is in the future: %v", text, got)
		}
		if span, found := Mentioned(text, now); found && span.After >= span.Before {
			t.Errorf("%q speaks of no time at all: %v", text, span)
		}
	})
}
