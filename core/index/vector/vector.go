// Package vector finds records by meaning. Start at Index, which embeds what has
// no vector yet, and at Open, which readies a query for searching.
//
// A passage is kept twice. Its sign bits are in a sqlite-vec table, which can scan
// them all in a few milliseconds; a byte for each dimension is in a plain table, to
// measure the nearest of those properly.
package vector

import (
	_ "embed"
	"math"
	"slices"

	"ecc/core/model/embed"
	"ecc/core/store"
)

//go:embed vector.sql
var queries store.Queries

// A Tier is one kind of embedding model.
type Tier string

// The tiers, by their public names.
const (
	Static   Tier = "static"
	Semantic Tier = "semantic"
)

// sketchBits is fixed, because a function cannot drop a table to make it again with
// another width. A longer vector gives its first dimensions, and a shorter is padded.
const sketchBits = 384

func (t Tier) model(db *store.DB) (embed.Model, error) {
	if t == Static {
		return embed.Static(db.Config())
	}
	return embed.Quantised(db.Config())
}

// maker names what made a tier's vectors. Change its suffix when passages are cut otherwise, and they are made again.
func maker(model embed.Model) string { return model.Name() + "/2" }

// progress is a tier's row in ecc_vector_tier.
type progress struct {
	Model     string
	LastEvent int64
}

func (t Tier) progress(db *store.DB) (progress, error) {
	p, _, err := store.One[progress](db, queries.Named("progress"), store.Args{"tier": t})
	return p, err
}

// Remove erases the vectors of docs, leaving none of their bytes in a live page.
// A note that is still there is embedded again by the next Index. Call it inside Write.
func Remove(db *store.DB, docs []int64) error {
	ids, err := store.All[int64](db, queries.Named("ids-of-docs"), store.Args{"docs": docs})
	if err != nil {
		return err
	}
	return erase(db, ids)
}

// Renew erases the vectors of events whose text has changed, and has the next Index make them again. Call it inside Write.
func Renew(db *store.DB, seqs []int64) error {
	if len(seqs) == 0 {
		return nil
	}
	if err := Remove(db, seqs); err != nil {
		return err
	}
	return db.Exec(queries.Named("rewind"), store.Args{"doc": slices.Min(seqs)})
}

func erase(db *store.DB, ids []int64) error {
	if len(ids) == 0 {
		return nil // ecc_sketch may not exist yet
	}
	if err := blank(db, ids); err != nil {
		return err
	}
	for _, id := range ids {
		for _, query := range []string{"delete-sketch", "delete-vector"} {
			if err := db.Exec(queries.Named(query), store.Args{"id": id}); err != nil {
				return err
			}
		}
	}
	return nil
}

// blank overwrites sketches where sqlite-vec stores them. Its DELETE only marks a row,
// and its UPDATE refuses a bit vector.
func blank(db *store.DB, ids []int64) error {
	type chunk struct {
		ID    int64
		Slots []int
		Bits  []byte
	}
	chunks, err := store.All[chunk](db, queries.Named("chunks"), store.Args{"ids": ids})
	if err != nil {
		return err
	}
	for _, c := range chunks {
		for _, slot := range c.Slots {
			clear(c.Bits[slot*sketchBits/8:][:sketchBits/8])
		}
		if err := db.Exec(queries.Named("put-chunk"), store.Args{"id": c.ID, "bits": c.Bits}); err != nil {
			return err
		}
	}
	return nil
}

// quantise scales v to fill a signed byte. Only its direction is kept, which is all that a cosine needs.
func quantise(v []float32) []byte {
	largest := float32(math.SmallestNonzeroFloat32)
	for _, x := range v {
		largest = max(largest, x, -x)
	}
	bytes := make([]byte, len(v))
	for i, x := range v {
		bytes[i] = byte(int8(math.Round(float64(x / largest * math.MaxInt8))))
	}
	return bytes
}

func sketch(v []float32) []byte {
	bits := make([]byte, sketchBits/8)
	for i, x := range v[:min(len(v), sketchBits)] {
		if x > 0 {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return bits
}

// shelf names the part of ecc_sketch for one tier's notes or events, so that a
// few notes are never lost among many events.
func (t Tier) shelf(notes bool) string {
	if notes {
		return string(t) + " notes"
	}
	return string(t) + " events"
}
