package vector

import (
	"errors"
	"fmt"
	"slices"

	"ecc/core/index/lexical"
	"ecc/core/index/passage"
	"ecc/core/model/embed"
	"ecc/core/store"
)

const (
	// batchRecords is a second or two of the semantic model's work: the most that an interruption loses.
	batchRecords = 64
	// maxPassages has room for a long plan, and keeps a pasted log from taking the time of a hundred records. Its words are all still indexed.
	maxPassages = 24
)

// A Report says what Index did.
type Report struct {
	Embedded int    `json:"embedded"`         // records
	Tier     string `json:"tier"`             // the best tier that is now up to date
	Reason   string `json:"reason,omitempty"` // why no better one is
}

// A record is a doc with the text to embed.
type record struct {
	Doc  int64
	Text string
}

// Index finishes the index of words, and embeds the notes and what was said, newest first, with each model that is installed.
// It commits batch by batch and holds no lock while it embeds, so it may be stopped
// at any time, and several may run at once. Having no model is not an error.
func Index(db *store.DB) (Report, error) {
	report := Report{Tier: "lexical"}
	if err := db.Alone(); err != nil {
		return report, err
	}
	ready, err := db.Ready()
	if err != nil {
		return report, err
	}
	if ready {
		if err := lexical.Complete(db); err != nil {
			return report, err
		}
	}
	for _, tier := range []Tier{Static, Semantic} {
		model, err := tier.model(db)
		if err != nil {
			report.Reason = err.Error()
			continue
		}
		report.Tier, report.Reason = string(tier), ""
		if !ready {
			continue
		}
		embedded, err := tier.index(db, model)
		if err != nil {
			return report, fmt.Errorf("embed with the %s model: %w", tier, err)
		}
		report.Embedded = max(report.Embedded, embedded)
	}
	return report, nil
}

func (t Tier) index(db *store.DB, model embed.Model) (embedded int, err error) {
	if err := t.adopt(db, maker(model)); err != nil {
		return 0, err
	}
	for {
		docs, err := t.waiting(db)
		if err != nil {
			return embedded, err
		}
		if len(docs) == 0 {
			return embedded, t.advance(db)
		}
		for batch := range slices.Chunk(docs, batchRecords) {
			n, err := t.embed(db, model, batch)
			if err != nil {
				return embedded, err
			}
			embedded += n
		}
	}
}

func (t Tier) waiting(db *store.DB) ([]int64, error) {
	return store.All[int64](db, queries.Named("waiting"), store.Args{"tier": t})
}

// advance saves the next Index from looking at the events that are done.
func (t Tier) advance(db *store.DB) error {
	return db.Write(func() error {
		if docs, err := t.waiting(db); err != nil || len(docs) > 0 {
			return err
		}
		last, _, err := store.One[int64](db, queries.Named("last-event"), nil)
		if err != nil {
			return err
		}
		return db.Exec(queries.Named("advance"), store.Args{"tier": t, "doc": last})
	})
}

// adopt makes model the tier's own, first erasing another model's vectors a batch at a time.
func (t Tier) adopt(db *store.DB, model string) error {
	for {
		if p, err := t.progress(db); err != nil || p.Model == model {
			return err
		}
		err := db.Write(func() error {
			if p, err := t.progress(db); err != nil || p.Model == model {
				return err
			}
			if err := db.Exec(queries.Named("create-sketch"), nil); err != nil {
				return err
			}
			ids, err := store.All[int64](db, queries.Named("some-ids"), store.Args{"tier": t})
			if err != nil {
				return err
			}
			owner := model
			if len(ids) > 0 {
				owner = "" // no model may use or add to a half-erased tier
			}
			return errors.Join(erase(db, ids), db.Exec(queries.Named("restart"), store.Args{"tier": t, "model": owner}))
		})
		if err != nil {
			return err
		}
	}
}

// embed stores the vectors of those docs that have none, and returns how many those were.
func (t Tier) embed(db *store.DB, model embed.Model, docs []int64) (stored int, err error) {
	records, err := t.texts(db, docs)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	var passages []string
	var owners []record
	for _, r := range records {
		parts := passage.Texts(r.Text, maxPassages)
		if len(parts) == 0 {
			parts = []string{""} // Without a vector it would wait for ever.
		}
		passages = append(passages, parts...)
		owners = append(owners, slices.Repeat([]record{r}, len(parts))...)
	}
	vectors, err := model.Embed(passages)
	if err != nil {
		return 0, err
	}
	err = db.Write(func() error {
		if err := t.checkMaker(db, model); err != nil {
			return err
		}
		// Meanwhile a record may have been edited, forgotten, or embedded by another process.
		current, err := t.texts(db, docs)
		if err != nil {
			return err
		}
		current = slices.DeleteFunc(current, func(r record) bool { return !slices.Contains(records, r) })
		stored = len(current)
		for i, v := range vectors {
			if !slices.Contains(current, owners[i]) {
				continue
			}
			if err := t.add(db, owners[i].Doc, v); err != nil {
				return err
			}
		}
		return nil
	})
	return stored, err
}

func (t Tier) texts(db *store.DB, docs []int64) ([]record, error) {
	return store.All[record](db, queries.Named("texts"), store.Args{"tier": t, "docs": docs})
}

func (t Tier) add(db *store.DB, doc int64, v []float32) error {
	args := store.Args{"tier": t, "doc": doc, "vector": quantise(v), "shelf": t.shelf(doc < 0), "bits": sketch(v)}
	if err := db.Exec(queries.Named("add-vector"), args); err != nil {
		return err
	}
	return db.Exec(queries.Named("add-sketch"), args)
}

func (t Tier) checkMaker(db *store.DB, model embed.Model) error {
	p, err := t.progress(db)
	if err == nil && p.Model != maker(model) {
		return errors.New("another process is indexing with a different model (try again when it is done)")
	}
	return err
}
