// Package event records what happened. Start at Capture, the one way in: it
// checks an event, removes what must not be kept, and stores it.
package event

import (
	_ "embed"
	"slices"
	"strings"

	"ecc/core/index/lexical"
	"ecc/core/store"
)

//go:embed event.sql
var queries store.Queries

// The kinds of event.
const (
	Prompt  = "prompt"
	Reply   = "reply"
	Plan    = "plan"    // one that the person approved
	Answer  = "answer"  // the person's, to the question in Output
	Finding = "finding" // a subagent's result
	Message = "message"
	Read    = "read"
	Edit    = "edit"
	Command = "command"
	Todo    = "todo"
	Tool    = "tool"
	Commit  = "commit" // Git's: Key is its hash, and Output lists its files
	Start   = "start"
	Compact = "compact"
	Stop    = "stop"
	End     = "end"
)

// moments are the kinds that mark a point in time and carry no work.
var moments = []string{Start, Compact, Stop, End}

// Kinds lists every kind.
var Kinds = append([]string{Prompt, Reply, Plan, Answer, Finding, Message, Read, Edit, Command, Todo, Tool, Commit}, moments...)

// Why a turn ended before the assistant had finished. Each is the text of a stop event.
const (
	Interrupted = "interrupted"
	Limit       = "limit"
	Error       = "error"
)

// Staged is the item of an edit that is known only because Git was told of the file.
const Staged = "staged"

// The modes of a run that is not a person's own conversation.
const (
	Headless = "headless" // a script started it
	Review   = "review"   // the host's review of other work
)

// Event is a stored event.
type Event struct {
	Seq       int64      `json:"-"`
	ID        string     `json:"id"`
	Kind      string     `json:"kind"`
	Session   string     `json:"session,omitempty"`
	Assistant string     `json:"assistant,omitempty"`
	Worktree  string     `json:"worktree,omitempty"`
	Time      store.Time `json:"time"`
	Key       string     `json:"key,omitempty"`
	Path      string     `json:"path,omitempty"`
	Exit      *int       `json:"exit,omitempty"`
	Item      string     `json:"item,omitempty"`
	Status    string     `json:"status,omitempty"`
	Text      string     `json:"text,omitempty"`
	Output    string     `json:"output,omitempty"`
	Branch    string     `json:"branch,omitempty"`
	Dir       string     `json:"dir,omitempty"`
	Mode      string     `json:"mode,omitempty"`
}

// IsMoment reports whether e only marks a start, a compaction, a stop or an end.
func (e Event) IsMoment() bool { return slices.Contains(moments, e.Kind) }

// IsTool reports whether e is something that a tool did, and not something that a person or an assistant wrote for another to read.
func (e Event) IsTool() bool {
	return slices.Contains([]string{Read, Edit, Command, Todo, Tool}, e.Kind)
}

// Record is e as the index of words holds it.
func (e Event) Record() lexical.Record {
	return lexical.Record{Doc: e.Seq, Text: e.Content(), Tool: e.IsTool()}
}

// Content is what search sees of e: its path, text and output. A moment has none.
func (e Event) Content() string {
	if e.IsMoment() {
		return ""
	}
	if e.Kind == Commit {
		return e.Text // The filter path finds it by its files.
	}
	return strings.Join(slices.DeleteFunc([]string{e.Path, e.Text, e.Output}, func(s string) bool { return s == "" }), "\n")
}

// Load returns the events that have these seqs, in the same order.
func Load(db *store.DB, seqs []int64) ([]Event, error) {
	return store.All[Event](db, queries.Named("load"), store.Args{"seqs": seqs})
}

// Get returns the event with this id, and whether there is one.
func Get(db *store.DB, id string) (Event, bool, error) {
	return store.One[Event](db, queries.Named("get"), store.Args{"id": id})
}
