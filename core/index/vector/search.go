package vector

import (
	"errors"
	"math"
	"slices"

	"ecc/core/model/embed"
	"ecc/core/store"
)

const (
	// exactVectors is the size up to which measuring every vector is as quick as using the sketches.
	exactVectors = 6000
	// maxSketches is sqlite-vec's limit on k.
	maxSketches = 4096
	// samples is how many vectors the centre is estimated from.
	samples = 128
	// prior shrinks the centre of a small database, whose few records would otherwise cancel themselves out.
	prior = 20
	// queryPassages bounds the work for a long query.
	queryPassages = 2
)

// ErrNotIndexed means that a tier's model is installed but has embedded nothing here.
var ErrNotIndexed = errors.New("nothing is embedded with this model yet (run ecc index)")

// A Query is a text's vector, ready to be compared with a tier's.
//
// Similarity is the cosine measured from the centre of the database's own vectors.
// What all its records have in common then counts for nothing, and an unrelated
// record is near 0 in any database.
type Query struct {
	db     *store.DB
	tier   Tier
	size   int64 // about how many vectors there are, in all tiers
	centre []float32
	vector []float32
}

// Open embeds text. It opens the model only if the tier has vectors.
func Open(db *store.DB, tier Tier, text string) (*Query, error) {
	p, err := tier.progress(db)
	if err != nil {
		return nil, err
	}
	if p.Model == "" {
		return nil, ErrNotIndexed
	}
	model, err := tier.model(db)
	if err != nil {
		return nil, err
	}
	if p.Model != model.Name() {
		return nil, ErrNotIndexed
	}
	q := &Query{db: db, tier: tier, centre: make([]float32, model.Dimensions()), vector: make([]float32, model.Dimensions())}
	passages := embed.Passages(text)
	vectors, err := model.Embed(passages[:min(len(passages), queryPassages)])
	if err != nil {
		return nil, err
	}
	for _, v := range vectors {
		addScaled(q.vector, v, 1)
	}
	normalise(q.vector)
	if err := q.findCentre(); err != nil {
		return nil, err
	}
	addScaled(q.vector, q.centre, -1)
	normalise(q.vector)
	return q, nil
}

func (q *Query) findCentre() (err error) {
	if q.size, _, err = store.One[int64](q.db, queries.Named("size"), nil); err != nil {
		return err
	}
	sample, err := store.All[[]byte](q.db, queries.Named("sample"), store.Args{"tier": q.tier, "samples": samples})
	v := make([]float32, len(q.centre))
	for _, stored := range sample {
		addScaled(q.centre, restore(v, stored), 1/float32(len(sample)+prior))
	}
	return err
}

// Nearest returns the docs of about the k nearest passages of notes, or of events, in no order.
// If allowed is not nil, every vector of those docs is measured, and no other.
func (q *Query) Nearest(notes bool, allowed []int64, k int) ([]int64, error) {
	args := store.Args{"tier": q.tier, "k": k, "notes": notes, "vector": quantise(q.vector), "docs": allowed}
	switch {
	case allowed != nil:
		return store.All[int64](q.db, queries.Named("nearest-allowed"), args)
	case q.size <= exactVectors || k > maxSketches:
		return store.All[int64](q.db, queries.Named("nearest"), args)
	}
	args["shelf"], args["bits"] = q.tier.shelf(notes), sketch(q.vector)
	return store.All[int64](q.db, queries.Named("nearest-sketches"), args)
}

// Similarities returns the similarity of each doc's nearest passage. A doc without a vector is left out.
func (q *Query) Similarities(docs []int64) (map[int64]float64, error) {
	type passage struct {
		Doc    int64
		Vector []byte
	}
	similarities := make(map[int64]float64, len(docs))
	v := make([]float32, len(q.centre))
	args := store.Args{"tier": q.tier, "docs": slices.Sorted(slices.Values(docs))}
	return similarities, store.Each(q.db, queries.Named("of-docs"), args, func(p passage) error {
		addScaled(restore(v, p.Vector), q.centre, -1)
		normalise(v)
		similarities[p.Doc] = max(similarities[p.Doc], float64(dot(v, q.vector)))
		return nil
	})
}

// restore fills v with the unit vector that quantise made stored from.
func restore(v []float32, stored []byte) []float32 {
	clear(v)
	for i, x := range stored[:min(len(stored), len(v))] {
		v[i] = float32(int8(x))
	}
	normalise(v)
	return v
}

func addScaled(to, v []float32, scale float32) {
	for i := range to {
		to[i] += scale * v[i]
	}
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func normalise(v []float32) {
	if squares := dot(v, v); squares > 0 {
		scale := float32(1 / math.Sqrt(float64(squares)))
		for i := range v {
			v[i] *= scale
		}
	}
}
