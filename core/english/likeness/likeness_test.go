package likeness

import (
	"slices"
	"strings"
	"testing"
)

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
		{"The timeout is 5 min", "The timeout is 5 minutes", Duplicate},
		{"Tokens expire after 15 minutes", "Tokens expire after 15 days", Contradiction},
		{"Use pnpm", "Use pnpm because npm is slow", Duplicate},
		{"Use pnpm because npm is slow", "Use pnpm", Distinct},
		{"Use Vitest for tests because it is fast", "Use Jest for tests since we know it", Contradiction},
		{"Node 18 is required", "Node 20 is required", Contradiction},
		{"Widget w294x has part p294y", "Widget w12x has part p12y", Distinct},
		{"Worker 1 listens on port 7001", "Worker 2 listens on port 7002", Distinct},
		{"Worker 1 listens on port 7001", "Worker 1 listens on port 7002", Contradiction},
		{"Host db1 runs Postgres 15", "Host db2 runs Postgres 16", Distinct},
		{"Rack 4 holds 12 drives", "Rack 5 holds 16 drives", Distinct},
		{"Rack 4 holds 12 drives", "Rack 4 holds 16 drives", Contradiction},
		{"Fix the typo in README.md", "Fix the typo in main.go", Distinct},
		{"Replace Guava Optional with the JDK's", "Use shaded Guava", Distinct},
		{"Upgrade Jetty to 9.4.43", "Upgrade Jetty to 9.4.40", Contradiction},
		{"Ticket 412 is fixed", "Ticket 97 is fixed", Distinct},
		{"The pool size is 5 in staging", "The pool size is 50 in production", Distinct},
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

func neverDuplicates(t *testing.T, a, b string) {
	t.Helper()
	if Compare(a, b, 1) == Duplicate || Compare(b, a, 1) == Duplicate {
		t.Errorf("%q is taken for %q", a, b)
	}
}

func TestAChangedValueIsNeverADuplicate(t *testing.T) {
	for frame, values := range map[string]string{
		"Keep the bundle _ 200 KB": "under|over|at|<=|>=|=|!=",
		"Pin lodash to _":          "4.17|^4.17|~4.17|4.1.7|417|>4.17|>=4.17|-4.17|4.17.*",
		"The limit is _":           "1|-1|10|1.0|1,000|1%|$1|€1|1 ms|1s|1 minute|1 KB|1 MB|two",
		"Code review is _":         "required|optional|allowed|forbidden|disabled|deprecated",
		"Tests _ use the network":  "may|must|never|need not|do not always",
		"Merge when _ checks pass": "any|all|no|not all|some",
		"Pass _ to the linter":     "-v|-V|--v|v|.|..|*|*.go|.go|go/",
		"Name the key _":           "userId|userID|user_id|_userId|user-id",
		"Write it in _":            "C|C++|C#|plan A|plan B|plan",
		"Deploy _":                 "to production|from production|to product|on merge|with merge|before merge|after merge",
		"Use the _ format":         "internal|international|general|generic",
		"Copy _":                   "staging to production|production to staging",
		"Run _":                    "lint, test, build|test, lint, build|lint and test|lint or test",
		"Test _":                   "with mocks without network|without mocks with network",
		"_":                        "Enable caching and disable retries|Disable caching and enable retries",
		"Retry _":                  "3 times in 5 seconds|5 times in 3 seconds",
		"The queue _ in Redis":     "is|was|is not|is no longer only",
		"Use _ for mail":           "SES because it is cheap|SES because it is not cheap|SES instead of SMTP|SMTP instead of SES",
	} {
		list := strings.Split(values, "|")
		for i, a := range list {
			for _, b := range list[:i] {
				neverDuplicates(t, strings.Replace(frame, "_", a, 1), strings.Replace(frame, "_", b, 1))
			}
		}
	}
}

func TestANegationIsNeverADuplicate(t *testing.T) {
	for _, summary := range []string{"We always use tabs for indentation", "Sessions are stored in Redis", "Tests may use the network", "Do not log tokens"} {
		words := strings.Fields(summary)
		for negator := range strings.SplitSeq("not|never|no|don't|don’t|NOT|no longer|cannot|without|hardly|nicht|不", "|") {
			for i := range len(words) + 1 {
				if i < len(words) && words[i] == "not" || i > 0 && words[i-1] == "not" {
					continue
				}
				neverDuplicates(t, strings.Join(slices.Insert(slices.Clone(words), i, negator), " "), summary)
			}
		}
	}
}

func FuzzCompare(f *testing.F) {
	for _, seed := range []string{"For a, use b instead of", "switch from", "; ( , not", "x=1 30s ^", "replace"} {
		f.Add(seed, "use 1")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if (Compare(a, b, 0) == Duplicate) != (Compare(a, b, 1) == Duplicate) {
			t.Errorf("a model decides whether %q repeats %q", a, b)
		}
	})
}
