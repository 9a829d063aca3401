package handoff

import (
	"cmp"
	"slices"
	"time"

	"ecc/core/event"
	"ecc/core/handoff/quote"
	"ecc/core/store"
)

// These bound the state, and so the cost of a turn. Each list is far longer than a brief has room for.
const (
	maxDecisions = 60
	maxErrors    = 24
	maxTodos     = 60
	maxFiles     = 60
	maxDone      = 8
	maxRequests  = 6
	maxFollowUps = 2
	maxEvidence  = 4 // events named by one item
	maxLineage   = 32

	maxTask  = 700 // bytes
	maxItem  = 300
	maxTopic = 100
)

// state is all that the fold remembers of a session.
type state struct {
	Session   string   `json:"session"`
	Assistant string   `json:"assistant,omitempty"`
	Worktree  string   `json:"worktree,omitempty"`
	Branch    string   `json:"branch,omitempty"`
	Lineage   []string `json:"lineage,omitempty"`

	Seq    int64    `json:"seq"`    // every event that arrived up to here is folded
	First  position `json:"first"`  // of the first work
	Active position `json:"active"` // of the last work
	Last   position `json:"last"`   // of the last event that counts
	// LastKind is that of the last work. Stopped is set if the host has ended the turn since.
	LastKind string `json:"last_kind,omitempty"`
	Stopped  bool   `json:"stopped,omitempty"`
	// CutShort is why it ended early, if it did.
	CutShort string `json:"cut_short,omitempty"`

	Turn      turn      `json:"turn,omitzero"`
	Goal      request   `json:"goal,omitzero"`
	Requests  []request `json:"requests,omitempty"` // the last is the task
	FollowUps []Item    `json:"follow_ups,omitempty"`
	Reply     reply     `json:"reply,omitzero"`

	Quotes    quote.Pool `json:"quotes,omitzero"`
	Decisions []Choice   `json:"decisions,omitempty"`
	Errors    []failure  `json:"errors,omitempty"`
	Todos     []todo     `json:"todos,omitempty"`
	Listed    int        `json:"listed,omitempty"` // the turn in which the to-dos last changed
	Files     []Item     `json:"files,omitempty"`  // last changed last
	Done      []success  `json:"done,omitempty"`
	// Uncommitted counts the last Files, which were edited after the last commit.
	Uncommitted int `json:"uncommitted,omitempty"`
	Omitted     int `json:"omitted,omitempty"`
	MoreFiles   int `json:"more_files,omitempty"`

	effects    *effects // nil if nobody will store them
	incomplete bool     // it was folded from the session's last events alone
}

// A position orders events: by time, then by arrival.
type position struct {
	Time int64 `json:"time"`
	Seq  int64 `json:"seq"`
}

func positionOf(e event.Event) position { return position{int64(e.Time), e.Seq} }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.Time, q.Time), cmp.Compare(p.Seq, q.Seq))
}

// itemOf keeps whole seconds, which is what survives being stored.
func itemOf(e event.Event, text string) Item {
	return Item{Text: text, Event: e.ID, Session: e.Session, Time: store.At(e.Time.Go().Truncate(time.Second))}
}

// saying returns the item with another text.
func (it Item) saying(text string) Item {
	it.Text = text
	return it
}

// push appends an item to a list of at most limit, in place of an earlier one with the same text.
func push(list []Item, it Item, limit int) []Item {
	list = slices.DeleteFunc(list, func(old Item) bool { return old.Text == it.Text })
	return tail(append(list, it), limit)
}

func tail[T any](list []T, limit int) []T { return list[max(0, len(list)-limit):] }

func texts(items []Item) []string {
	list := make([]string, len(items))
	for i, it := range items {
		list[i] = it.Text
	}
	return list
}

// cite adds an event to an item's evidence, which keeps its first event and its latest.
func cite(events []string, id string) []string {
	if slices.Contains(events, id) {
		return events
	}
	if len(events) == maxEvidence {
		events = slices.Delete(events, 1, 2)
	}
	return append(events, id)
}

// evict removes the oldest of the least valuable entries once a list is over its limit.
func evict[T any](list []T, limit int, value func(T) int) (rest []T, evicted T, ok bool) {
	if len(list) <= limit {
		return list, evicted, false
	}
	least := 0
	for i := range len(list) - 1 { // the newest always stays
		if value(list[i]) < value(list[least]) {
			least = i
		}
	}
	evicted = list[least]
	return slices.Delete(list, least, least+1), evicted, true
}
