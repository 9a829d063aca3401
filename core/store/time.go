package store

import (
	"fmt"
	"strings"
	"time"
)

// Time is an instant in Unix milliseconds; zero means none. As text it is
// RFC 3339 in UTC, to the second, so that it sorts as it reads.
type Time int64

// At returns t as a Time.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// Go returns t as a time.Time in UTC.
func (t Time) Go() time.Time { return time.UnixMilli(int64(t)).UTC() }

// Sub returns the time from earlier to t.
func (t Time) Sub(earlier Time) time.Duration { return t.Go().Sub(earlier.Go()) }

func (t Time) String() string { return t.Go().Format(time.RFC3339) }

// MarshalText writes RFC 3339.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads RFC 3339, which allows a small t and z.
func (t *Time) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(time.RFC3339, strings.ToUpper(string(text)))
	if err != nil {
		return fmt.Errorf("the time %.40q is not RFC 3339 (write it like 2026-03-01T09:30:00Z)", text)
	}
	*t = At(parsed)
	return nil
}
