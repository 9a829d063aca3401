package function

import (
	"cmp"
	"errors"
	"strings"

	"ecc/core/note/curate"
	"ecc/core/store/option"
)

// remember takes (type, summary, options), or (notes, options) where notes is one JSON object or an array.
func remember(c *call) (any, error) {
	source := strings.TrimSpace(c.text("type"))
	isBatch := strings.HasPrefix(source, "[")
	drafts := make([]curate.Draft, 1)
	var shared curate.Options
	var err error
	switch {
	case isBatch:
		err = option.Decode("field", source, &drafts)
	case strings.HasPrefix(source, "{"):
		err = option.Decode("field", source, &drafts[0])
	default:
		err = c.options(&drafts[0])
		drafts[0].Type, drafts[0].Summary = source, c.text("summary")
	}
	if err == nil && (isBatch || strings.HasPrefix(source, "{")) {
		err = option.Decode("option", cmp.Or(c.text("options"), c.text("summary")), &shared)
	}
	if err != nil {
		return nil, err
	}
	results, err := curate.Remember(c.db, drafts, shared)
	if err != nil || isBatch {
		return results, err
	}
	return results[0], nil
}

// curation reads the options that every change to a note takes.
func curation[T any](change func(*call, curate.Options) (T, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		var o curate.Options
		if err := c.options(&o); err != nil {
			return nil, err
		}
		return change(c, o)
	}
}

// update takes (id, changes, options), or (edits, options) where edits is a JSON array.
func update(c *call) (any, error) {
	source := strings.TrimSpace(c.text("id"))
	if !strings.HasPrefix(source, "[") {
		return curation(updateOne)(c)
	}
	var edits []curate.Edit
	var shared curate.Options
	if err := errors.Join(
		option.Decode("field", source, &edits),
		option.Decode("option", cmp.Or(c.text("options"), c.text("changes")), &shared),
	); err != nil {
		return nil, err
	}
	return curate.UpdateAll(c.db, edits, shared)
}

func updateOne(c *call, o curate.Options) (string, error) {
	var edits curate.Edits
	if err := option.Decode("change", c.text("changes"), &edits); err != nil {
		return "", err
	}
	return curate.Update(c.db, c.text("id"), edits, o)
}

func link(c *call, o curate.Options) (string, error) {
	return curate.Link(c.db, c.text("from"), c.text("edge"), c.text("to"), o)
}

func unlink(c *call, o curate.Options) (string, error) {
	return curate.Unlink(c.db, c.text("from"), c.text("edge"), c.text("to"), o)
}

func retire(c *call, o curate.Options) (string, error) {
	return curate.Retire(c.db, c.text("id"), c.text("reason"), o)
}

func judge(c *call) (any, error) {
	var judgement curate.Judgement
	if err := c.options(&judgement); err != nil {
		return nil, err
	}
	return curate.Judge(c.db, c.text("suspect"), c.text("verdict"), judgement)
}

func reject(c *call) (any, error) {
	var act curate.Act
	if err := c.options(&act); err != nil {
		return nil, err
	}
	return oneOrMany(c, func(ids []string) ([]curate.Outcome, error) { return curate.Reject(c.db, ids, c.text("reason"), act) })
}

func undo(c *call) (any, error) {
	var o struct {
		Root string `json:"root"`
	}
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return curate.Undo(c.db, c.text("id"), curate.Options{Root: o.Root})
}

func share(c *call, o curate.Options) (any, error) {
	return oneOrMany(c, func(ids []string) ([]curate.Outcome, error) { return curate.Share(c.db, ids, o) })
}

func importNotes(c *call, o curate.Options) (curate.Imported, error) {
	var bundle curate.Bundle
	if err := option.Decode("field", c.text("notes"), &bundle); err != nil {
		return curate.Imported{}, err
	}
	return curate.Import(c.db, bundle, o)
}

func approve(c *call) (any, error) {
	var approval curate.Approval
	if err := c.options(&approval); err != nil {
		return nil, err
	}
	return oneOrMany(c, func(ids []string) ([]curate.Outcome, error) { return curate.Approve(c.db, ids, approval) })
}

// oneOrMany passes on one id, or a JSON array of them, and answers in the same form.
func oneOrMany(c *call, decide func(ids []string) ([]curate.Outcome, error)) (any, error) {
	ids := []string{strings.TrimSpace(c.text("id"))}
	isBatch := strings.HasPrefix(ids[0], "[")
	if isBatch {
		if err := option.Decode("id", ids[0], &ids); err != nil {
			return nil, err
		}
	}
	outcomes, err := decide(ids)
	if err != nil || isBatch {
		return outcomes, err
	}
	return outcomes[0], nil
}
