package store

import "testing"

// Release makes this build one format newer, for the length of a test.
func Release(t *testing.T, migration func(*DB) error) {
	before := migrations
	migrations = append(migrations[:len(before):len(before)], migration)
	t.Cleanup(func() { migrations = before })
}
