package vector

import (
	"errors"
	"fmt"
	"slices"

	"ecc/core/index/lexical"
	"ecc/core/model/embed"
	"ecc/core/store"
)

const (
	// batchRecords is a second or two of the semantic model's work: the most that an interruption loses.
	batchRecords = 64
	// maxPassages keeps one long log from taking the time of a hundred records. Its words are all still indexed.
	maxPassages = 8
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

// errOvertaken means that a batch was out of date before it could be stored.
var errOvertaken = errors.New("another process indexed or changed the same records")

// Index finishes the index of words, and embeds the records that have no vector with each model that is installed.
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

func (t Tier) index(db *store.DB, model embed.Model) (int, error) {
	if err := t.adopt(db, model.Name()); err != nil {
		return 0, err
	}
	for embedded := 0; ; {
		records, err := t.next(db)
		if err != nil || len(records) == 0 {
			return embedded, err
		}
		switch err := t.embed(db, model, records); {
		case err == nil:
			embedded += len(records)
		case !errors.Is(err, errOvertaken):
			return embedded, err
		}
	}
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

// next returns the next batch: notes while any are left, then events in order.
func (t Tier) next(db *store.DB) ([]record, error) {
	args := store.Args{"tier": t, "limit": batchRecords}
	records, err := store.All[record](db, queries.Named("next-notes"), args)
	if err != nil || len(records) > 0 {
		return records, err
	}
	return store.All[record](db, queries.Named("next-events"), args)
}

func (t Tier) embed(db *store.DB, model embed.Model, records []record) error {
	var passages []string
	var docs []int64
	for _, r := range records {
		parts := embed.Passages(r.Text)
		if len(parts) == 0 && r.Doc < 0 {
			parts = []string{r.Text} // a note without a vector would be next for ever
		}
		for _, passage := range parts[:min(len(parts), maxPassages)] {
			passages, docs = append(passages, passage), append(docs, r.Doc)
		}
	}
	vectors, err := model.Embed(passages)
	if err != nil {
		return err
	}
	return db.Write(func() error {
		if err := t.checkCurrent(db, model.Name(), records); err != nil {
			return err
		}
		for i, v := range vectors {
			args := store.Args{"tier": t, "doc": docs[i], "vector": quantise(v), "shelf": t.shelf(docs[i] < 0), "bits": sketch(v)}
			if err := db.Exec(queries.Named("add-vector"), args); err != nil {
				return err
			}
			if err := db.Exec(queries.Named("add-sketch"), args); err != nil {
				return err
			}
		}
		return db.Exec(queries.Named("advance"), store.Args{"tier": t, "doc": records[len(records)-1].Doc})
	})
}

// checkCurrent makes sure, under the lock, that records are still the next batch.
// One may have been edited or forgotten while it was being embedded.
func (t Tier) checkCurrent(db *store.DB, model string, records []record) error {
	p, err := t.progress(db)
	if err != nil {
		return err
	}
	if p.Model != model {
		return errors.New("another process is indexing with a different model (try again when it is done)")
	}
	current, err := t.next(db)
	if err == nil && !slices.Equal(current[:min(len(current), len(records))], records) {
		return errOvertaken
	}
	return err
}
