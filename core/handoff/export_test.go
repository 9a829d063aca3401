package handoff

import "testing"

// LosePatience makes every Reader stop at its first chance, as it does in a huge session.
func LosePatience(t *testing.T) {
	usual := patience
	patience = 0
	t.Cleanup(func() { patience = usual })
}
