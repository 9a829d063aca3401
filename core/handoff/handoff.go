// Package handoff is the one reader of the conversation. It folds a session's events into where its work stands.
// It claims only what events prove, such as a failing check or an open to-do, and quotes the rest.
//
// The fold is deterministic and needs no model. Its state is bounded and stored, so a turn costs the same however
// long the session is. Start at Reader, which brings a state up to date; fold.go applies one event, and view.go turns
// a state into a Handoff.
package handoff

import (
	"ecc/core/handoff/quote"
	"ecc/core/store"
)

// Handoff is where a session stands, as ecc_synthesize returns it. Its lists are never nil.
type Handoff struct {
	Session   string     `json:"session" yaml:"session"`
	Assistant string     `json:"assistant,omitempty" yaml:"assistant,omitempty"`
	Branch    string     `json:"branch,omitempty" yaml:"branch,omitempty"`
	Time      store.Time `json:"time,omitempty" yaml:"time,omitempty"` // of the last work
	Headline  string     `json:"headline" yaml:"headline"`
	// Goal is the plan that the person last approved, or else the request that opened the session.
	Goal          string     `json:"goal,omitempty" yaml:"goal,omitempty"`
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
	// Inherited names each text above that came from an earlier session.
	Inherited []Inherited `json:"inherited,omitempty" yaml:"inherited,omitempty"`
	// Omitted counts the decisions, errors and to-dos that were still open when newer ones pushed them out.
	// Their events remain searchable.
	Omitted int `json:"omitted,omitempty" yaml:"omitted,omitempty"`
	// Summary is a language model's account of the goal and the state.
	Summary string `json:"summary,omitempty" yaml:"summary,omitempty"`
	// Tier is the tier that answered. Fallback says why a higher one did not.
	Tier     string `json:"tier" yaml:"tier"`
	Fallback string `json:"fallback,omitempty" yaml:"fallback,omitempty"`
	// WordedBy is the highest tier whose wording is in use, perhaps from an earlier call.
	WordedBy string `json:"worded_by,omitempty" yaml:"worded_by,omitempty"`
}

// The statuses of a handoff. None says "done": only a person knows that.
const (
	Idle       = "idle"        // nothing has happened
	InProgress = "in_progress" // in the middle of a turn, or steps are open
	Blocked    = "blocked"     // a check fails
	Answered   = "answered"    // the assistant finished its turn and nothing is known to be open
)

// Inherited says that the text in a field of the handoff came from another session.
type Inherited struct {
	Field   string `json:"field" yaml:"field"`
	Text    string `json:"text" yaml:"text"`
	Session string `json:"session" yaml:"session"`
}

// A Decision is a choice or a constraint, in the words of whoever made it.
type Decision struct {
	Text   string   `json:"text" yaml:"text"`
	Status string   `json:"status" yaml:"status"`
	By     string   `json:"by" yaml:"by"`
	Events []string `json:"events" yaml:"events,flow"`
	// After is the prompt before, when the decision only points at its subject: "no, remove that".
	After string `json:"after,omitempty" yaml:"after,omitempty"`
}

// The statuses of a decision, and who can make one.
const (
	Final     = "final"
	Tentative = "tentative"
	Reverted  = "reverted"

	ByUser      = "user"
	ByAssistant = "assistant"
)

// An Error is a command that failed.
type Error struct {
	Text   string   `json:"text" yaml:"text"`
	Status string   `json:"status" yaml:"status"`
	Events []string `json:"events" yaml:"events,flow"`
}

// The statuses of an error.
const (
	Open     = "open"
	Recurred = "recurred"
	Resolved = "resolved"
	// Past is a failure that may or may not still happen: later work has overtaken it, or it was no check.
	Past = "past"
)

// An Item is a text with the event that it comes from.
type Item struct {
	Text    string     `json:"text"`
	Event   string     `json:"event"`
	Session string     `json:"session"`
	Time    store.Time `json:"time"`
}

// Work is a handoff with what a brief needs besides.
type Work struct {
	Handoff
	// Opening is the goal. Request is the task as it was set, and FollowUps are the prompts that have steered it since.
	Opening, Request Item
	FollowUps        []Item
	OpeningIsPlan    bool
	// Failing are the checks that still fail, and Failed the overtaken ones that are worth telling. Both are latest first.
	Failing, Failed []Item
	// Todos are open. LeftTodos are too, but nobody has touched them since an earlier task.
	Todos, LeftTodos []Item
	// Changed are the files, latest first. The first Uncommitted were edited after the last commit.
	Changed     []Item
	Uncommitted int
	MoreFiles   int
	// Commits are latest first. Passed is the last check that passed, if no file was changed after it.
	Commits []Item
	Passed  Item
	// Ran are the programs that succeeded after the assistant last spoke, which may have been to announce them.
	Ran []Item
	// CutOff is set if the last thing that happened was a tool call.
	CutOff bool
	// CutShort is the host's reason for ending the last turn early, or "".
	CutShort string
	Quotes   quote.Pool
	// Lineage lists the earlier sessions that work was carried over from.
	Lineage []string
	// Incomplete is set if there was time to fold only the session's last events.
	Incomplete bool
}
