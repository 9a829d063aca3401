package distill

import (
	"errors"

	"ecc/core/note"
	"ecc/core/note/curate"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/config"
)

// A Finding is a note that a model drew from a page.
type Finding struct {
	Type, Summary, Reason string
	Passages              []int // counted from 1
}

// Read asks a tier's model what lasts. A program that links a language model's client sets it at start.
var Read func(cfg config.Config, tier string, passages []Passage) ([]Finding, error)

// propose saves the findings that cite the page. The model is not trusted: it can only add proposals.
func propose(db *store.DB, passages []Passage, o Options) ([]curate.Result, error) {
	if err := errors.Join(option.OneOf("tier", o.Tier, "tier3", "tier3b", "tier3c", "tier4"), db.Alone()); err != nil || len(passages) == 0 {
		return nil, err
	}
	if Read == nil {
		return nil, errors.New("this program runs no language model (use ecc distill)")
	}
	findings, err := Read(db.Config(), o.Tier, passages)
	if err != nil {
		return nil, err
	}
	byModel := curate.Options{Actor: note.Actor{Assistant: o.Tier}, Root: o.Root}
	var results []curate.Result
	for _, f := range findings {
		// Like a rule's guess, it is told to no session until a person has approved it.
		draft := curate.Draft{Type: f.Type, Summary: f.Summary, Reason: f.Reason, Tags: []string{note.SaidOnce}}
		for _, number := range f.Passages {
			if number >= 1 && number <= len(passages) {
				draft.Events, draft.Time = append(draft.Events, passages[number-1].Event), passages[number-1].Time
			}
		}
		if len(draft.Events) == 0 {
			continue
		}
		// A finding that cannot be a note must not hold up the ones after it.
		result, err := curate.Remember(db, []curate.Draft{draft}, byModel)
		if store.Code(err) != 0 {
			return nil, err
		}
		if err == nil {
			results = append(results, result...)
		}
	}
	return results, nil
}
