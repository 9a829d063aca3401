// Package repeat finds what a person asks for in session after session, which is the best sign that it should last.
// Two orders ask for the same if two words stand side by side in both. Start at Counter.
package repeat

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/store"
)

//go:embed repeat.sql
var queries store.Queries

const (
	leastSessions = 3
	// leastRiders keeps out a job that is merely frequent, such as "review the changes".
	leastRiders = 2
	// stemLetters of a word are compared, so that its endings do not matter.
	stemLetters = 7
	// maxPairs of an order are compared. What it asks for is named early.
	maxPairs = 3
)

// A Prompt is a short one that a person typed.
type Prompt struct {
	Seq           int64
	Session, Text string
}

// A Mention is one order, with its prompt.
type Mention struct {
	directive.Order
	Prompt Prompt
}

// An Ask is what was ordered again and again.
type Ask struct {
	Mentions []Mention // one for each session, oldest first
	pair     pair
}

// A pair is the stems of two neighbouring terms, in alphabetical order.
type pair [2]string

func stems(terms []string) []string {
	var found []string
	for _, term := range terms {
		letters := []rune(strings.TrimSuffix(term, "s"))
		found = append(found, string(letters[:min(len(letters), stemLetters)]))
	}
	return found
}

func pairsOf(order directive.Order) []pair {
	var pairs []pair
	words := stems(order.Terms)
	for i := 1; i < min(len(words), maxPairs+1); i++ {
		pairs = append(pairs, pair{min(words[i-1], words[i]), max(words[i-1], words[i])})
	}
	return pairs
}

// After returns up to limit of the prompts that follow an event, oldest first. A limit of -1 is none.
func After(db *store.DB, seq int64, limit int) ([]Prompt, error) {
	return store.All[Prompt](db, queries.Named("typed")+queries.Named("after"), store.Args{"seq": seq, "limit": limit})
}

// A Counter looks each pair of words up once, and reads each prompt once.
type Counter struct {
	db     *store.DB
	orders map[int64][]directive.Order
	asked  map[pair]bool
}

// NewCounter returns a Counter that has reported nothing.
func NewCounter(db *store.DB) *Counter {
	return &Counter{db: db, orders: map[int64][]directive.Order{}, asked: map[pair]bool{}}
}

// Asks returns what these prompts repeat and the Counter has not reported before, the most frequent first.
func (c *Counter) Asks(prompts ...Prompt) ([]Ask, error) {
	var pairs []pair
	for _, p := range prompts {
		for _, order := range c.ordersOf(p) {
			pairs = append(pairs, pairsOf(order)...)
		}
	}
	var asks []Ask
	for _, words := range pairs {
		if c.asked[words] {
			continue
		}
		c.asked[words] = true
		ask, isHabit, err := c.count(words)
		if err != nil {
			return nil, err
		}
		if isHabit {
			asks = append(asks, ask)
		}
	}
	slices.SortStableFunc(asks, func(a, b Ask) int { return cmp.Compare(len(b.Mentions), len(a.Mentions)) })
	return asks, nil
}

func (c *Counter) ordersOf(p Prompt) []directive.Order {
	if _, isRead := c.orders[p.Seq]; !isRead {
		c.orders[p.Seq] = directive.Orders(p.Text)
	}
	return c.orders[p.Seq]
}

func (c *Counter) count(words pair) (ask Ask, isHabit bool, err error) {
	args := store.Args{"first": words[0], "second": words[1], "user": c.db.User}
	prompts, err := store.All[Prompt](c.db, queries.Named("typed")+queries.Named("holding"), args)
	if len(prompts) < leastSessions {
		return ask, false, err
	}
	ask.pair = words
	sessions, riderSessions, riderWordings := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, p := range prompts {
		for _, order := range c.ordersOf(p) {
			if !slices.Contains(pairsOf(order), words) {
				continue
			}
			if !sessions[p.Session] {
				ask.Mentions = append(ask.Mentions, Mention{order, p})
			}
			sessions[p.Session] = true
			if order.IsRider {
				riderSessions[p.Session], riderWordings[p.Text] = true, true
			}
		}
	}
	// A script sends the same prompt every time.
	return ask, len(sessions) >= leastSessions && min(len(riderSessions), len(riderWordings)) >= leastRiders, nil
}

// Typical returns the mention that has the least of any one occasion: the one whose words the others share most.
func (a Ask) Typical() Mention {
	uses := map[string]int{}
	for _, m := range a.Mentions {
		for _, stem := range stems(m.Terms) {
			uses[stem]++
		}
	}
	shared := func(m Mention) (mean float64) {
		for _, stem := range stems(m.Terms) {
			mean += float64(uses[stem]) / float64(len(m.Terms))
		}
		return mean
	}
	return slices.MaxFunc(a.Mentions, func(x, y Mention) int {
		return cmp.Or(cmp.Compare(shared(x), shared(y)), cmp.Compare(len(y.Text), len(x.Text)))
	})
}

// IsStatedIn reports whether a note's summary is about the ask.
func (a Ask) IsStatedIn(summary string) bool {
	words := stems(prose.Terms(prose.Words(summary)))
	hasPair := slices.Contains(words, a.pair[0]) && slices.Contains(words, a.pair[1])
	return hasPair || slices.ContainsFunc(a.Mentions, func(m Mention) bool { return m.Text == summary })
}
