package embed

import (
	"context"
	"unicode"
	"unicode/utf8"

	"ecc/core/embed/wordpiece"
)

// Distil computes the static table from MiniLM by the model2vec method: embed
// each word piece alone, take away what all have in common, and weigh the piece
// by its rarity. It calls progress with the pieces done and their total.
func Distil(ctx context.Context, cfg Config, progress func(done, total int)) ([]byte, error) {
	model, err := loadSemantic(cfg)
	if err != nil {
		return nil, err
	}
	total := model.vocabulary.Len()
	var vectors [][]float32
	for len(vectors) < total {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var batch [][]int
		for id := len(vectors); id < total && len(batch) < batchPieces/3; id++ {
			batch = append(batch, []int{wordpiece.Start, id, wordpiece.End})
		}
		sums, err := model.run(batch)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, sums...)
		progress(len(vectors), total)
	}
	mean := make([]float32, dimensions)
	for _, vector := range vectors {
		for i, x := range vector {
			mean[i] += x / float32(total)
		}
	}
	for id, vector := range vectors {
		weight := rarity(id, model.vocabulary.Piece(id))
		for i := range vector {
			vector[i] = (vector[i] - mean[i]) * weight
		}
	}
	return encodeStatic(model.vocabulary, vectors), nil
}

// firstWord is the id of "the". BERT lists single characters before it, and from it on, words by falling frequency.
const firstWord = 1996

func rarity(id int, piece []byte) float32 {
	rank := float32(id - firstWord + 1)
	if id < firstWord {
		rank = 5
		if r, _ := utf8.DecodeRune(piece); r >= utf8.RuneSelf && unicode.IsLetter(r) {
			rank = 500
		}
	}
	return rank / (rank + 300)
}
