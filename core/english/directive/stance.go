package directive

import (
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
)

// A Stance is what a directive is for and against, which is enough to tell when a later one reverses it.
type Stance struct {
	For     []string `json:"for,omitempty"`
	Against []string `json:"against,omitempty"`
	Scope   []string `json:"scope,omitempty"` // "caching" in "use Redis for caching"
	Back    bool     `json:"back,omitempty"`  // it overrules what was just said, without naming it
}

// An effect says which side of a stance a rule's object is on.
type effect int

const (
	states  effect = iota // neither: a requirement
	adopts                // "X", or "X instead of Y"
	drops                 // "Y"
	moves                 // "Y to X"
	insists               // "always use X": the object is a verb phrase
	bans                  // "never use Y": likewise
)

const (
	employing prose.Phrases = "use|using|go with|we go with|to use|on using|on|to go with|to switch to|we use|well use|add|install|import|introduce|keep|rely on|depend on"
	rejecting prose.Phrases = "instead of|rather than|not|over|never|dont use|and drop|drop"
	replacing prose.Phrases = "use|go with|switch to"
	scoping   prose.Phrases = "for|in|as|on|when|to"
)

func (r rule) stance(m fit, sentence string) Stance {
	object, _, _ := reasons.Split(m.object)
	var s Stance
	wanted, unwanted := "", ""
	switch r.effect {
	case states:
		return s
	case adopts:
		wanted, unwanted, _ = rejecting.Split(employing.Trim(object))
	case insists:
		wanted, unwanted, _ = rejecting.Split(object)
		wanted = employed(wanted)
	case drops:
		unwanted, wanted, _ = replacing.Split(employing.Trim(object))
	case bans:
		unwanted, wanted, _ = replacing.Split(employed(object))
	case moves:
		if _, route, ok := prose.Phrases("from").Split(object); ok {
			object = route
		}
		unwanted, wanted, _ = prose.Phrases("to|with|for|by").Split(object)
	}
	s.For, s.Against = s.cutScope(wanted), s.cutScope(unwanted)
	const overruling prose.Phrases = "instead|scratch that|scrap that|changed my mind|on second thought|on second thoughts|change of plan|never mind|forget that"
	s.Back = len(s.Against) == 0 && overruling.In(sentence)
	return s
}

// employed returns the X of "use X". Any other act becomes a single term, so that it matches only the same act:
// "don't remove the v1 API" is not against the v1 API.
func employed(act string) string {
	if employing.Opens(act) {
		return employing.Trim(act)
	}
	return strings.Join(prose.Terms(act), "_")
}

func (s *Stance) cutScope(words string) []string {
	thing, scope, _ := scoping.Split(words)
	for _, term := range prose.Terms(scope) {
		s.Scope = append(s.Scope, strings.TrimSuffix(term, "s"))
	}
	return prose.Terms(thing)
}

// Reverses reports whether a directive with this stance takes back one with the earlier stance.
// Choices made for different purposes never collide. Back is left to the caller, who knows what was just said.
func (s Stance) Reverses(earlier Stance) bool {
	samePurpose := len(s.Scope) > 0 && (within(s.Scope, earlier.Scope) || within(earlier.Scope, s.Scope))
	swap := len(s.For) > 0 && len(s.Against) > 0 && len(earlier.Scope) == 0
	if len(s.Scope) > 0 && !samePurpose && !swap {
		return false // an exception for one purpose leaves the general choice standing
	}
	switch {
	case within(s.Against, earlier.For), within(earlier.Against, s.For):
		return true
	case within(s.For, earlier.For), within(earlier.For, s.For):
		return false
	}
	return rivals(s.For, earlier.For) || samePurpose && len(s.For) == 1 && len(earlier.For) == 1 && len(s.Scope) == len(earlier.Scope)
}

// within reports whether b names what a does, perhaps in more words.
func within(a, b []string) bool {
	return len(a) > 0 && !slices.ContainsFunc(a, func(term string) bool { return !slices.Contains(b, term) })
}

// alternatives are things of which a project picks one, so that choosing one gives up another.
var alternatives = []prose.Phrases{
	"npm|yarn|pnpm|bun", "pip|poetry|pipenv|uv|conda", "maven|gradle", "webpack|vite|rollup|esbuild|parcel",
	"tabs|spaces", "camelcase|snake_case|kebab-case|pascalcase", "rest|graphql|grpc|trpc", "axios|fetch|ky",
	"postgres|postgresql|mysql|mariadb|sqlite|mongodb|mongo|dynamodb", "redis|memcached|valkey", "kafka|rabbitmq|sqs|nats",
	"jest|vitest|mocha", "pytest|unittest", "playwright|cypress|selenium", "react|vue|svelte|angular",
	"tailwind|bootstrap|styled-components", "redux|zustand|mobx", "prisma|drizzle|typeorm|sequelize",
	"flask|django|fastapi", "express|fastify|koa|hono", "moment|dayjs|date-fns|luxon",
}

func rivals(a, b []string) bool {
	for _, group := range alternatives {
		i, j := slices.IndexFunc(a, group.Is), slices.IndexFunc(b, group.Is)
		if i >= 0 && j >= 0 && !strings.HasPrefix(a[i], b[j]) && !strings.HasPrefix(b[j], a[i]) {
			return true
		}
	}
	return false
}

// Revalues reports whether two directives differ only in a quantity: "the timeout must be 30s", then "… 60s".
func Revalues(later, earlier string) bool {
	if !strings.ContainsFunc(later, unicode.IsDigit) || !strings.ContainsFunc(earlier, unicode.IsDigit) {
		return false
	}
	a, b := prose.Terms(fillers.Trim(prose.Words(later))), prose.Terms(fillers.Trim(prose.Words(earlier)))
	if verb := slices.IndexFunc(a, prose.Phrases("must|should").Is); verb > 0 && (len(b) < verb || !slices.Equal(a[:verb], b[:verb])) {
		return false // "step 1 must…" and "step 2 must…" have different subjects
	}
	return !slices.Equal(a, b) && slices.EqualFunc(a, b, func(x, y string) bool {
		return x == y || unicode.IsDigit(rune(x[0])) && unicode.IsDigit(rune(y[0]))
	})
}
