package hooks

import (
	"cmp"
	"slices"
	"strings"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

const (
	maxMissed = 1000 // The newest are kept: a hook has time to store this many.
	maxAhead  = 64   // More events than a transcript ever lags behind the hooks.
)

// Progress is how far a session's hooks have followed its transcript. It holds nothing that was said.
type Progress struct {
	Position transcript.Position `json:"position"`
	// Ahead are the events that hooks have stored and the transcript has not told of yet.
	Ahead []trace `json:"ahead,omitempty"`
}

// A trace tells an event when the transcript has it too. Their keys are not always
// enough: some hosts give a hook no id, or another form of the text.
type trace struct {
	ID    string `json:"id,omitempty"`    // The host's, for a prompt or a call.
	Words string `json:"words,omitempty"` // The fingerprint of what was said.
}

func traceOf(e activity.Event) (t trace) {
	if e.Kind != activity.Reply && e.Kind != activity.Finding { // Many of those share one id.
		t.ID = e.ID()
	}
	if slices.Contains([]string{activity.Prompt, activity.Reply, activity.Plan, activity.Finding}, e.Kind) {
		t.Words = e.Fingerprint()
	}
	return t
}

func (t trace) matches(other trace) bool {
	sameID := t.ID != "" && t.ID == other.ID
	sameWords := t.Words != "" && t.Words == other.Words
	return sameID || sameWords
}

// CatchUp reads what is new in the transcript of an assistant that works at root, and sets Missed to what no hook has told of.
func (r *Report) CatchUp(assistant, root string, last Progress) Progress {
	hasBegun := last.Position.File != ""
	if r.Transcript == "" || !hasBegun && r.Has(activity.Start) {
		return last
	}
	tail := transcript.ReadTail(assistant, r.Transcript, root, last.Position)
	if tail.First {
		tail.Events = r.presentTurn(tail.Events)
	}
	events := slices.DeleteFunc(tail.Events, func(e activity.Event) bool { return !r.takes(e) })
	events = events[max(0, len(events)-maxMissed):]
	r.yieldReply(events)

	ahead := slices.Clone(last.Ahead)
	own := slices.DeleteFunc(slices.Clone(r.Events), activity.Event.IsMoment)
	for _, e := range events {
		var told trace
		if !e.IsMoment() { // It shares its turn's id, and its key is enough.
			told = traceOf(e)
		}
		if i := slices.IndexFunc(ahead, told.matches); i >= 0 {
			ahead = slices.Delete(ahead, i, i+1)
			continue
		}
		e.Session = r.Session
		e.Mode = r.Mode
		if i := slices.IndexFunc(own, func(e activity.Event) bool { return told.matches(traceOf(e)) }); i >= 0 {
			own[i].Time = cmp.Or(e.Time, own[i].Time)
			e = own[i] // It takes its place in the order. Storing it twice does nothing.
			own = slices.Delete(own, i, i+1)
		}
		r.Missed = append(r.Missed, e)
	}
	for _, e := range own {
		ahead = append(ahead, traceOf(e))
	}
	return Progress{Position: tail.Next, Ahead: ahead[max(0, len(ahead)-maxAhead):]}
}

// presentTurn leaves out what came before the hooks began to follow. That is for the person to import.
func (r *Report) presentTurn(events []activity.Event) []activity.Event {
	first := r.turnStart(events)
	for first > 0 && events[first-1].Kind == activity.Rewind {
		first--
	}
	return events[first:]
}

func (r *Report) turnStart(events []activity.Event) int {
	if i := slices.IndexFunc(events, func(e activity.Event) bool { return r.Turn != "" && e.ID() == r.Turn }); i >= 0 {
		return i
	}
	if r.Has(activity.Start, activity.Prompt, activity.Message, activity.Compact, activity.End) {
		return len(events) // No turn is under way.
	}
	for i, e := range slices.Backward(events) {
		if e.Kind == activity.Prompt || e.Kind == activity.Plan {
			return i
		}
	}
	return 0
}

// takes reports whether an event of the transcript's may be one that the hooks missed.
func (r *Report) takes(e activity.Event) bool {
	isAnothers := e.Session != "" && e.Session != r.Session
	if isAnothers || !e.Fits() {
		return false
	}
	switch e.Kind {
	case activity.Start, activity.Compact, activity.End:
		return false
	case activity.Reply, activity.Finding, activity.Stop, activity.Rewind:
		return true
	}
	return !r.OnlyReplies || e.Item == activity.SummaryItem
}

// yieldReply drops the report's closing reply if the transcript's new part ends
// with it. A payload may run several messages together, which the transcript keeps apart.
func (r *Report) yieldReply(events []activity.Event) {
	if len(events) == 0 {
		return
	}
	last := events[len(events)-1]
	r.Events = slices.DeleteFunc(r.Events, func(e activity.Event) bool {
		return e.Kind == activity.Reply && last.Kind == activity.Reply && strings.HasSuffix(e.Text, last.Text)
	})
}
