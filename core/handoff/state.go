package handoff

import (
	"cmp"
	"slices"
	"time"

	"ecc/core/english/directive"
	"ecc/core/event"
	"ecc/core/handoff/check"
	"ecc/core/store"
)

// These bound the state, and so the cost of a turn. Each list is far longer than a brief has room for.
const (
	maxDecisions = 60
	maxErrors    = 24
	maxTodos     = 60
	maxFiles     = 60
	maxDone      = 8
	maxRequests  = 5 // besides the goals
	maxGoals     = 8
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
	Lineage   []string `json:"lineage,omitempty"`

	Seq    int64    `json:"seq"`    // every event that arrived up to here is folded
	First  position `json:"first"`  // of the first work
	Active position `json:"active"` // of the last work
	Last   position `json:"last"`   // of the last event that counts

	Prompts   int       `json:"prompts"`
	Answered  bool      `json:"answered,omitempty"`
	Waiting   string    `json:"waiting,omitempty"`  // the last work, if it is a prompt
	Requests  []request `json:"requests,omitempty"` // the last is the task
	Prompt    item      `json:"prompt,omitzero"`
	Topic     string    `json:"topic,omitempty"` // the last prompt that said something
	Answer    answer    `json:"answer,omitzero"` // the last since the task was set
	Reply     reply     `json:"reply,omitzero"`
	Decisions []ruling  `json:"decisions,omitempty"`
	Errors    []fault   `json:"errors,omitempty"`
	Todos     []todo    `json:"todos,omitempty"`
	Listed    int       `json:"listed,omitempty"` // under which prompt the to-dos last changed
	Files     []item    `json:"files,omitempty"`
	Done      []deed    `json:"done,omitempty"`
	Omitted   int       `json:"omitted,omitempty"`
	MoreFiles int       `json:"more_files,omitempty"`

	effects *effects // nil if nobody will store them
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

type item struct {
	Text string `json:"text"`
	Origin
}

// itemOf keeps whole seconds, which is what survives being stored.
func itemOf(e event.Event, text string) item {
	return item{text, Origin{Event: e.ID, Session: e.Session, Time: store.At(e.Time.Go().Truncate(time.Second))}}
}

type request struct {
	item
	Goal   bool `json:"goal,omitempty"`   // the first of its session
	Prompt int  `json:"prompt,omitempty"` // which prompt it was
	Weak   bool `json:"weak,omitempty"`   // an aside, standing in until there is a real request
}

// An answer is a prompt such as "yes" or "do 2", which means nothing without what it responds to.
type answer struct {
	item
	To string `json:"to"`
}

type reply struct {
	item
	Steps     []string `json:"steps,omitempty"`
	Questions []string `json:"questions,omitempty"`
	Offer     string   `json:"offer,omitempty"`
	Options   []string `json:"options,omitempty"`

	narrates bool // it ends by announcing an action, so the turn goes on
}

type ruling struct {
	item
	Status string           `json:"status"`
	By     string           `json:"by"`
	Clear  bool             `json:"clear,omitempty"`
	After  string           `json:"after,omitempty"`  // the topic, if it only points at it
	Choice bool             `json:"choice,omitempty"` // not a constraint
	Prompt int              `json:"prompt"`           // which prompt made it
	Events []string         `json:"events"`
	Stance directive.Stance `json:"stance"`
}

type fault struct {
	item
	Status  string         `json:"status"`
	Failure *check.Failure `json:"failure"`
	At      int64          `json:"at"`     // when it last failed
	Prompt  int            `json:"prompt"` // and under which prompt
	Events  []string       `json:"events"`
	Seen    []string       `json:"seen"`              // signatures of every cause since it last passed
	Edits   []item         `json:"edits,omitempty"`   // since it first failed
	Fresh   int            `json:"fresh,omitempty"`   // how many of them came after it last failed
	Ran     []string       `json:"ran,omitempty"`     // commands since it last failed
	Commits int            `json:"commits,omitempty"` // likewise
}

type todo struct {
	item
	ID     string `json:"id,omitempty"`
	Status string `json:"status"`
}

func (t todo) open() bool { return t.Status == "pending" || t.Status == "in_progress" }

// push appends an item to a list of at most limit, in place of an earlier one with the same text.
func push(list []item, it item, limit int) []item {
	list = slices.DeleteFunc(list, func(old item) bool { return old.Text == it.Text })
	return tail(append(list, it), limit)
}

func tail[T any](list []T, limit int) []T { return list[max(0, len(list)-limit):] }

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
