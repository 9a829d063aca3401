package embed

import (
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"ecc/core/model/catalog"
	"ecc/core/model/onnx"
	"ecc/internal/config"
)

const (
	// firstWord is the id of "the". BERT lists single characters before it, and
	// from it on, words by falling frequency.
	firstWord      = 1996
	markRank       = 5   // Punctuation and lone ASCII characters count as the commonest words.
	letterRank     = 500 // A letter of another script may be a whole word.
	halfWeightRank = 100
	// noiseVariance is far below that of any real dimension. A few of MiniLM's are
	// constant or follow from the others, and hold only rounding errors.
	noiseVariance = 1e-4
	// batchPieces are embedded at once. A larger batch falls out of the processor's cache.
	batchPieces = 256
	// stepBatches are shared among the cores between two reports of progress.
	stepBatches = 4
)

// Distil computes the static table from MiniLM by the model2vec method: embed
// each word piece alone, whiten the vectors, and weigh each by the piece's
// rarity. It calls progress with the pieces done and their total.
func Distil(ctx context.Context, cfg config.Config, progress func(done, total int)) ([]byte, error) {
	model, err := loadSemantic(cfg, catalog.Weights)
	if err != nil {
		return nil, err
	}
	total := model.vocabulary.Len()
	vectors := make([][]float32, total)
	for done := 0; done < total; done += batchPieces * stepBatches {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress(done, total)
		if err := onnx.Each(stepBatches, func(n int) error { return model.embedPieces(vectors, done+n*batchPieces) }); err != nil {
			return nil, err
		}
	}
	whiten(vectors)
	for id, vector := range vectors {
		normalise(vector)
		weight := rarity(id, model.vocabulary.Piece(id))
		for i := range vector {
			vector[i] *= weight
		}
	}
	return encodeStatic(model.vocabulary, vectors), nil
}

// embedPieces fills in the vectors of one batch of pieces, from the id first on.
func (m *semantic) embedPieces(vectors [][]float32, first int) error {
	var batch [][]int
	for id := first; id < min(len(vectors), first+batchPieces); id++ {
		batch = append(batch, []int{id})
	}
	if len(batch) == 0 {
		return nil
	}
	sums, err := m.run(batch)
	copy(vectors[first:], sums)
	return err
}

// whiten transforms vectors so that their dimensions are centred, uncorrelated
// and of equal variance. Otherwise a few directions that all pieces share would
// outweigh the rest in any long text. It is Gram-Schmidt on the columns, which
// gives the same cosines as whitened principal components.
func whiten(vectors [][]float32) {
	constant := slices.Repeat([]float32{1}, len(vectors))
	normalise(constant)
	basis := [][]float32{constant}
	for d := range vectors[0] {
		column := make([]float32, len(vectors))
		for row, vector := range vectors {
			column[row] = vector[d]
		}
		for _, axis := range basis {
			along := dot(column, axis)
			for row, x := range axis {
				column[row] -= along * x
			}
		}
		if dot(column, column) < noiseVariance*float32(len(vectors)) {
			clear(column)
		}
		normalise(column)
		basis = append(basis, column)
		for row, vector := range vectors {
			vector[d] = column[row]
		}
	}
}

func dot(a, b []float32) float32 {
	var sum float32
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// rarity is the smooth inverse frequency of a piece, with its frequency guessed
// from its rank by Zipf's law.
func rarity(id int, piece []byte) float32 {
	rank := float32(id - firstWord + 1)
	if id < firstWord {
		rank = markRank
		if r, _ := utf8.DecodeRune(piece); r >= utf8.RuneSelf && unicode.IsLetter(r) {
			rank = letterRank
		}
	}
	return rank / (rank + halfWeightRank)
}
