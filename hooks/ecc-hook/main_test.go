package main

import (
	"testing"
	"time"
)

// No input is known to cause a panic, so the guard is tested directly.
func TestPanicBecomesAnError(t *testing.T) {
	err := within(time.Minute, "gave up", func() error { panic("boom") })
	if err == nil || err.Error() != "internal error: boom" {
		t.Errorf("got %v", err)
	}
}
