// Package handoff folds a session's events into where its work stands: the task, the decisions, what still fails
// and what comes next.
//
// The fold is deterministic and needs no model. Its state is bounded and stored, so a turn costs the same however
// long the session is. Start at Reader, which brings a state up to date; fold.go has the rules and view.go turns
// a state into a Handoff.
package handoff

import "ecc/core/store"

// Handoff is where a session stands. Its lists are never nil.
type Handoff struct {
	Session       string     `json:"session" yaml:"session"`
	Assistant     string     `json:"assistant,omitempty" yaml:"assistant,omitempty"`
	Time          store.Time `json:"time,omitempty" yaml:"time,omitempty"` // of the last work
	Headline      string     `json:"headline" yaml:"headline"`
	Task          string     `json:"task" yaml:"task"`
	Status        string     `json:"status" yaml:"status"`
	NextSteps     []string   `json:"next_steps" yaml:"next_steps"`
	Decisions     []Decision `json:"decisions" yaml:"decisions"` // oldest first
	Errors        []Error    `json:"errors" yaml:"errors"`       // oldest first
	Files         []string   `json:"files" yaml:"files"`         // last changed first
	OpenQuestions []string   `json:"open_questions" yaml:"open_questions"`
	// Requests came before the task, oldest first. They include the one that opened the session.
	Requests []string `json:"earlier_requests" yaml:"earlier_requests"`
	// Done holds finished to-dos, commits and commands that succeeded, oldest first.
	Done []string `json:"done" yaml:"done"`
	// LastPrompt is set when the person has spoken since setting the task.
	LastPrompt string `json:"last_prompt,omitempty" yaml:"last_prompt,omitempty"`
	LastReply  string `json:"last_reply,omitempty" yaml:"last_reply,omitempty"`
	// Omitted counts the decisions, errors and to-dos that were still open when newer ones pushed them out.
	// Their events remain searchable.
	Omitted int `json:"omitted,omitempty" yaml:"omitted,omitempty"`
	// Tier is the tier that answered. Fallback says why a higher one did not.
	Tier     string `json:"tier" yaml:"tier"`
	Fallback string `json:"fallback,omitempty" yaml:"fallback,omitempty"`
	// WordedBy is the highest tier whose wording is in use, perhaps from an earlier call.
	WordedBy string `json:"worded_by,omitempty" yaml:"worded_by,omitempty"`

	// Goal is the request that the task serves: as a rule, the one that opened the session.
	// Answer is the last prompt such as "yes" or "do 2" since the task was set, and Offer is what it responded to.
	Goal, Answer, Offer string `json:"-" yaml:"-"`
	// AnswerIsLast is set if no prompt came after Answer, and TurnEnded if the assistant spoke last.
	AnswerIsLast, TurnEnded bool `json:"-" yaml:"-"`
	// MoreFiles counts changed files beyond Files.
	MoreFiles int `json:"-" yaml:"-"`
	// Origins tells where each text above came from.
	Origins map[string]Origin `json:"-" yaml:"-"`
	// Lineage lists the earlier sessions that work was carried over from.
	Lineage []string `json:"-" yaml:"-"`
}

// The statuses of a handoff. None says "done": only a person knows that.
const (
	Idle       = "idle"        // nothing has happened
	InProgress = "in_progress" // in the middle of a turn, or steps are open
	Blocked    = "blocked"     // a check fails
	Answered   = "answered"    // the assistant finished its turn and nothing is known to be open
)

// A Decision is a choice, constraint or correction, in the words of whoever made it.
type Decision struct {
	Text   string   `json:"text" yaml:"text"`
	Status string   `json:"status" yaml:"status"`
	By     string   `json:"by" yaml:"by"`
	Events []string `json:"events" yaml:"events,flow"`
	// After is the prompt before, when the decision only points at its subject: "no, remove that".
	After string `json:"after,omitempty" yaml:"after,omitempty"`
	// Weight orders decisions when not all fit: the heavier stay.
	Weight float64 `json:"-" yaml:"-"`
}

// The statuses of a decision, and who can make one.
const (
	Final     = "final"
	Tentative = "tentative"
	Reverted  = "reverted"

	ByUser      = "user"
	ByAssistant = "assistant"
	ByModel     = "model" // found by the model of tier 3 or 4
)

// An Error is a check that failed.
type Error struct {
	Text   string   `json:"text" yaml:"text"`
	Status string   `json:"status" yaml:"status"`
	Events []string `json:"events" yaml:"events,flow"`
	// Edited lists the files changed since the check last ran, or that resolved it.
	Edited []string `json:"-" yaml:"-"`
	// CommitsSince is set if the work has moved on without running the check again.
	CommitsSince int `json:"-" yaml:"-"`
}

// The statuses of an error.
const (
	Open     = "open"
	Resolved = "resolved"
	Recurred = "recurred"
)

// An Origin is the event that an item comes from.
type Origin struct {
	Event   string     `json:"event"`
	Session string     `json:"session"`
	Time    store.Time `json:"time"`
	Model   bool       `json:"-"` // a model added it
	Left    bool       `json:"-"` // a to-do that nobody has touched since an earlier task
}
