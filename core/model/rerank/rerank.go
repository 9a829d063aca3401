// Package rerank judges how well a passage answers a question, with a cross-encoder: a model
// that reads the two together. Start at Open. Convert makes its graph when it is pulled.
package rerank

import (
	"fmt"
	"slices"

	"ecc/core/model/catalog"
	"ecc/core/model/onnx"
	"ecc/core/model/wordpiece"
	"ecc/internal/config"
)

// The model reads this many word pieces of each, which bounds the time of a search.
const (
	maxQuestionPieces = 64
	maxPassagePieces  = 256
)

// A Model is safe for concurrent use.
type Model struct {
	vocabulary wordpiece.Vocabulary
	session    *onnx.Session
}

var models catalog.Cache[*Model]

// Open returns the reranker, or an error that says how to get it.
// It opens ONNX Runtime, so a hook must not call it.
func Open(cfg config.Config) (*Model, error) {
	if err := catalog.Reranker.Check(cfg.ModelsDir); err != nil {
		return nil, err
	}
	library, err := onnx.FindRuntime(cfg.ONNXRuntime)
	if err != nil {
		return nil, err
	}
	return models.Get(catalog.Reranker.Path(cfg.ModelsDir, catalog.RerankerGraph), func() (*Model, error) {
		pieces, err := catalog.Reranker.Read(cfg.ModelsDir, catalog.Vocabulary)
		if err != nil {
			return nil, err
		}
		graph, err := catalog.Reranker.Read(cfg.ModelsDir, catalog.RerankerGraph)
		if err != nil {
			return nil, err
		}
		session, err := onnx.Open(library, graph, []string{piecesInput, segmentsInput, positionsInput}, scoreOutput)
		if err != nil {
			return nil, fmt.Errorf("load %s: %w", catalog.Reranker.Title, err)
		}
		return &Model{wordpiece.Build(string(pieces)), session}, nil
	})
}

// Reads reports whether the model reads the whole of a question.
func (m *Model) Reads(question string) bool {
	return len(m.vocabulary.Encode(question, maxQuestionPieces+1)) <= maxQuestionPieces
}

// Score returns for each passage the log-odds that it answers the question, from about -11 to 11.
// A passage's score does not depend on the others.
func (m *Model) Score(question string, passages []string) ([]float64, error) {
	first := slices.Concat([]int{wordpiece.Start}, m.vocabulary.Encode(question, maxQuestionPieces), []int{wordpiece.End})
	scores := make([]float64, len(passages))
	err := onnx.Each(len(passages), func(n int) error {
		ids := slices.Concat(first, m.vocabulary.Encode(passages[n], maxPassagePieces), []int{wordpiece.End})
		var pieces, segments, positions []int64
		for i, id := range ids {
			pieces = append(pieces, int64(id))
			segments = append(segments, int64(min(1, i/len(first))))
			positions = append(positions, int64(i))
		}
		output, err := m.session.Run(1, pieces, segments, positions)
		if err != nil {
			return fmt.Errorf("run %s: %w", catalog.Reranker.Title, err)
		}
		scores[n] = float64(output[0])
		return nil
	})
	return scores, err
}
