package vector

import (
	"errors"
	"math"

	"ecc/core/index/passage"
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
	queryPassages = 3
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
	if p.Model != maker(model) {
		return nil, ErrNotIndexed
	}
	q := &Query{db: db, tier: tier, centre: make([]float32, model.Dimensions()), vector: make([]float32, model.Dimensions())}
	vectors, err := model.Embed(passage.Texts(text, queryPassages))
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

// A Similarity says how near a record is to the query.
type Similarity struct {
	// Whole is for the mean of its passages' vectors. A long query, such as a report, resembles a whole record more than any part.
	Whole float64
	// Passages is for each of its first passages, in their order.
	Passages []float64
}

// Similarities returns that of each doc. A doc without a vector is left out.
func (q *Query) Similarities(docs []int64) (map[int64]Similarity, error) {
	type row struct {
		Doc    int64
		Vector []byte
	}
	passages := make(map[int64][]float64, len(docs))
	sums := make(map[int64][]float32, len(docs))
	v := make([]float32, len(q.centre))
	err := store.Each(q.db, queries.Named("of-docs"), store.Args{"tier": q.tier, "docs": docs}, func(r row) error {
		addScaled(restore(v, r.Vector), q.centre, -1)
		normalise(v)
		passages[r.Doc] = append(passages[r.Doc], float64(dot(v, q.vector)))
		if sums[r.Doc] == nil {
			sums[r.Doc] = make([]float32, len(v))
		}
		addScaled(sums[r.Doc], v, 1)
		return nil
	})
	similarities := make(map[int64]Similarity, len(sums))
	for doc, sum := range sums {
		normalise(sum)
		similarities[doc] = Similarity{Whole: float64(dot(sum, q.vector)), Passages: passages[doc]}
	}
	return similarities, err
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
