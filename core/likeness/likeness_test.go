package likeness

import "testing"

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		newer, older string
		want         Verdict
	}{
		{"We use pnpm.", "use pnpm", Duplicate},
		{"For billing, use Postgres", "Use Postgres for billing", Duplicate},
		{"Never use tabs", "Use tabs", Contradiction},
		{"The limit is 10", "The limit is 100", Contradiction},
		{"The offset is -1", "The offset is 1", Contradiction},
		{"Use fetch instead of axios", "Use axios", Contradiction},
		{"Use Redis for queues", "Use Redis for sessions", Distinct},
		{"The API calls the worker", "The worker calls the API", Distinct},
		{"不要使用缓存", "使用缓存", Distinct},
		{"!!!", "???", Distinct},
	} {
		// However similar a model finds them, the words decide these.
		for _, similarity := range []float64{0, 0.99} {
			if got := Compare(c.newer, c.older, similarity); got != c.want {
				t.Errorf("%q after %q at %v: got %v, want %v", c.newer, c.older, similarity, got, c.want)
			}
		}
	}
}
