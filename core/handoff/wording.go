package handoff

import (
	"slices"

	"ecc/core/store"
	"ecc/internal/text"
)

// Wording is what a model makes of a handoff. It has no way to drop an open item, to close an error, or to put
// words in anyone's mouth.
type Wording struct {
	// Summary is the goal and the state in a sentence or two. It holds only until the work goes on.
	Summary string `json:"summary,omitempty"`
	// Repeats maps a decision to a later one that says the same.
	Repeats map[string]string `json:"repeats,omitempty"`
}

// worded is a stored Wording, with what it was made from.
type worded struct {
	Tier    string
	Time    store.Time // of the last work
	Wording Wording
}

// Work returns a session's work, with what models made of it wherever that still applies.
func (r *Reader) Work(session string) (Work, error) {
	w, err := r.Plain(session)
	if err != nil {
		return w, err
	}
	wordings, err := store.All[worded](r.db, queries.Named("wording"), store.Args{"sessions": append(slices.Clone(tail(w.Lineage, 1)), session)})
	for _, wording := range wordings {
		wording.apply(&w.Handoff)
	}
	return w, err
}

// Reword stores what a tier made of the plain handoff h. Call it inside Write.
// It stores nothing if events were erased since h was read.
func (r *Reader) Reword(h Handoff, tier string, w Wording) error {
	erasures, err := store.Meta[int64](r.db, erasuresKey)
	if err != nil || erasures != r.erasures {
		return err
	}
	args := store.Args{"session": h.Session, "tier": tier, "time": h.Time, "headline": h.Headline, "wording": w}
	if err := r.db.Exec(queries.Named("clear-wording"), args); err != nil {
		return err
	}
	return r.db.Exec(queries.Named("save-wording"), args)
}

func (w worded) apply(h *Handoff) {
	isCurrent := h.Time == w.Time
	if isCurrent && w.Wording.Summary != "" {
		h.Summary = text.Clip(w.Wording.Summary, maxTask)
	}
	if merged := w.group(h); merged || isCurrent {
		h.WordedBy = w.Tier
	}
}

// group merges each repeat into the decision it repeats, while both stand alike.
func (w worded) group(h *Handoff) (merged bool) {
	for i := 0; i < len(h.Decisions); i++ {
		repeat := h.Decisions[i]
		j := slices.IndexFunc(h.Decisions, func(d Decision) bool {
			return d.Text == w.Wording.Repeats[repeat.Text] && d.Status == repeat.Status && d.By == repeat.By
		})
		if j > i {
			h.Decisions[j].Events = slices.Concat(repeat.Events, h.Decisions[j].Events)
			h.Decisions = slices.Delete(h.Decisions, i, i+1)
			merged = true
			i--
		}
	}
	return merged
}
