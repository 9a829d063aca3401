package handoff

import (
	"cmp"
	"slices"
	"time"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
	"ecc/core/store"
)

// Wording is what a model makes of a handoff. It can reword, group, rank and add; it has no way to drop an open
// item or to close an error. It is keyed by the fold's own texts, so it lasts for as long as they do.
type Wording struct {
	Headline string `json:"headline,omitempty"`
	// Reworded maps the text of a decision, error or next step to a better one.
	Reworded map[string]string `json:"reworded,omitempty"`
	// Decisions, NextSteps and Questions are what the rules missed.
	Decisions []Claim `json:"decisions,omitempty"`
	NextSteps []Claim `json:"next_steps,omitempty"`
	Questions []Claim `json:"questions,omitempty"`
	// Repeats maps a decision to a later one that says the same.
	Repeats map[string]string `json:"repeats,omitempty"`
	// Relevance is how near a decision is to the task, from 0 to 1.
	Relevance map[string]float64 `json:"relevance,omitempty"`
}

// A Claim is something a model says, with the events that show it.
type Claim struct {
	Text   string   `json:"text"`
	Events []string `json:"events"`
}

// worded is a stored Wording, with what it was made from.
type worded struct {
	Tier     string
	Time     store.Time // of the last work
	Headline string     // the fold's
	Wording  Wording
}

// Handoff returns a session's handoff, in a model's words wherever they still apply. That includes
// what a model made of the session before, whose work this one took over.
func (r *Reader) Handoff(session string) (Handoff, error) {
	h, err := r.Plain(session)
	if err != nil {
		return h, err
	}
	wordings, err := store.All[worded](r.db, queries.Named("wording"), store.Args{"sessions": append(slices.Clone(tail(h.Lineage, 1)), session)})
	for _, w := range wordings {
		w.apply(&h)
	}
	return h, err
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
	current := h.Time == w.Time
	used := current
	reword := func(text *string) {
		if better := prose.Clip(w.Wording.Reworded[*text], maxTask); better != "" {
			h.Origins[better], *text, used = h.Origins[*text], better, true
		}
	}
	if w.Wording.Headline != "" && w.Headline == h.Headline {
		h.Headline, used = prose.Clip(w.Wording.Headline, maxItem), true
	}
	unworded := slices.Clone(h.Decisions)
	used = w.group(h) || used
	reverted := slices.DeleteFunc(slices.Clone(h.Decisions), func(d Decision) bool { return d.Status != Reverted })
	for i := range h.Decisions {
		h.Decisions[i].Weight += min(max(w.Wording.Relevance[h.Decisions[i].Text], 0), 0.99)
		reword(&h.Decisions[i].Text)
	}
	for i := range h.Errors {
		reword(&h.Errors[i].Text)
	}
	for i := range h.NextSteps {
		reword(&h.NextSteps[i])
	}
	for _, claim := range w.Wording.Decisions {
		// What rests on the same event as a reversed decision may be that decision in other words.
		reversed := slices.ContainsFunc(reverted, func(d Decision) bool { return slices.Contains(claim.Events, d.Events[0]) })
		known := slices.ContainsFunc(slices.Concat(unworded, h.Decisions), func(d Decision) bool { return d.Text == prose.Clip(claim.Text, maxItem) })
		if !reversed && !known && !w.isOverruled(claim, unworded, h.Origins) && len(claim.Events) > 0 {
			h.Decisions, used = append(h.Decisions, Decision{w.quote(h, claim), Tentative, ByModel, claim.Events, "", 1}), true
		}
	}
	if current { // later work may have taken the step or answered the question
		for _, claim := range w.Wording.NextSteps {
			h.NextSteps = append(h.NextSteps, w.quote(h, claim))
		}
		for _, claim := range w.Wording.Questions {
			h.OpenQuestions = append(h.OpenQuestions, w.quote(h, claim))
		}
	}
	if used {
		h.WordedBy = max(h.WordedBy, w.Tier)
	}
}

// isOverruled reports whether the person has turned against something in a claim since the model ran.
func (w worded) isOverruled(claim Claim, decisions []Decision, origins map[string]Origin) bool {
	named := directive.Stance{For: prose.Terms(prose.Words(claim.Text))}
	return slices.ContainsFunc(decisions, func(d Decision) bool {
		later := d.By == ByUser && w.Time.Sub(origins[d.Text].Time) < time.Second // an origin keeps whole seconds
		return later && slices.ContainsFunc(directive.Find(d.Text), func(found directive.Directive) bool { return found.Stance.Reverses(named) })
	})
}

func (w worded) quote(h *Handoff, claim Claim) string {
	text := prose.Clip(claim.Text, maxItem)
	h.Origins[text] = cmp.Or(h.Origins[text], Origin{Session: h.Session, Time: w.Time, Model: true})
	return text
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
			h.Decisions, merged = slices.Delete(h.Decisions, i, i+1), true
			i--
		}
	}
	return merged
}
