// Package when reads the ways people name a time: dates, words such as "last
// week", and versions of the project. Start at Range.
package when

import (
	"fmt"
	"math"

	"ecc/core/store"
)

// A Span is the times from After up to, but not including, Before.
type Span struct{ After, Before store.Time }

// Always holds every time.
var Always = Span{math.MinInt64, math.MaxInt64}

// Holds reports whether t is within s.
func (s Span) Holds(t store.Time) bool { return s.After <= t && t < s.Before }

// Range returns the times that meet all three options. An empty option sets no bound.
// Days begin at local midnight.
func Range(db *store.DB, after, before, duringVersion string, now store.Time) (Span, error) {
	span := Always
	if duringVersion != "" {
		var err error
		if span, err = during(db, duringVersion); err != nil {
			return span, fmt.Errorf("during_version: %w", err)
		}
	}
	if after != "" {
		t, err := Parse(after, now.Go().Local())
		if err != nil {
			return span, fmt.Errorf("after: %w", err)
		}
		span.After = max(span.After, store.At(t))
	}
	if before != "" {
		t, err := Parse(before, now.Go().Local())
		if err != nil {
			return span, fmt.Errorf("before: %w", err)
		}
		span.Before = min(span.Before, store.At(t))
	}
	return span, nil
}
