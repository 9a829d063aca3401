package function

import (
	"errors"

	"ecc/core/note"
	"ecc/core/note/checkout"
	"ecc/core/note/curate"
	"ecc/core/note/review"
	"ecc/core/store/option"
	"ecc/core/upkeep"
	"ecc/internal/project"
)

// maxNotePage is the most entries of one list that a reading function returns at once.
const maxNotePage = 10_000

// viewpoint holds the options that say who is reading notes, and from where.
type viewpoint struct {
	Root   string `json:"root"`
	Reader string `json:"reader"`
}

// read fills into, which is v or embeds it, from the call's options.
func (v *viewpoint) read(c *call, into any) (note.Reader, error) {
	if err := c.options(into); err != nil {
		return note.Reader{}, err
	}
	return note.Reader{Root: v.Root, Person: v.Reader == "person"}, option.OneOf("reader", v.Reader, "assistant", "person")
}

// withPersonal is for the functions that read notes.
func withPersonal(read func(*call) (any, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		checkout.RefreshPersonal(c.db)
		return read(c)
	}
}

func timeline(c *call) (any, error) {
	var o viewpoint
	reader, err := o.read(c, &o)
	if err != nil {
		return nil, err
	}
	return note.Timeline(c.db, reader, c.text("id"))
}

func reviewNotes(c *call) (any, error) {
	o := struct {
		viewpoint
		Session string `json:"session"`
		K       int    `json:"k"`
	}{K: 20}
	reader, err := o.read(c, &o)
	if err := errors.Join(err, option.Between("k", o.K, 0, maxNotePage)); err != nil {
		return nil, err
	}
	return review.Run(c.db, reader, o.Session, o.K)
}

func exportNotes(c *call) (any, error) {
	var o struct {
		Root     string      `json:"root"`
		Format   string      `json:"format"`
		Personal option.Flag `json:"personal"`
		Loaded   string      `json:"loaded"`
	}
	if err := errors.Join(c.options(&o), option.OneOf("format", o.Format, "json", "markdown", "rules")); err != nil {
		return nil, err
	}
	if o.Format == "rules" {
		return curate.Rules(c.db, o.Root, note.NewLoaded(o.Loaded))
	}
	bundle, err := curate.Export(c.db, o.Root, bool(o.Personal))
	if o.Format == "markdown" {
		return bundle.Markdown(), err
	}
	return bundle, err
}

func audit(c *call) (any, error) {
	o := struct {
		viewpoint
		ID     string `json:"id"`
		K      int    `json:"k"`
		Offset int    `json:"offset"`
	}{K: 50}
	reader, err := o.read(c, &o)
	if err := errors.Join(err, option.Between("k", o.K, 1, maxNotePage), option.Between("offset", o.Offset, 0, 1<<30)); err != nil {
		return nil, err
	}
	return note.Audit(c.db, reader, o.ID, o.K, o.Offset)
}

func syncNotes(c *call) (any, error) {
	var o upkeep.SyncOptions
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return upkeep.Sync(c.db, o)
}

func verifyNotes(c *call) (any, error) {
	var o struct {
		Root string `json:"root"`
	}
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return checkout.Verify(c.db, o.Root)
}

func checkNotes(c *call) (any, error) {
	var o struct {
		Root string `json:"root"`
	}
	if err := c.options(&o); err != nil {
		return nil, err
	}
	if o.Root == "" && c.db.Project() == nil {
		return nil, errors.New(`this is no project's own database (name the project's folder as "root")`)
	}
	if o.Root == "" {
		o.Root = c.db.Project().Root
	}
	_, at, err := project.Find(o.Root)
	if err != nil {
		return nil, err
	}
	return review.Check(at.Dir, c.db.Interrupted)
}
