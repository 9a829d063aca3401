package embed

import (
	"fmt"
	"slices"

	"ecc/core/model/catalog"
	"ecc/core/model/onnx"
	"ecc/core/model/wordpiece"
	"ecc/internal/config"
)

const maxPieces = 254 // With Start and End, the 256 at which sentence-transformers cuts this model's input.

type semantic struct {
	name       string
	vocabulary wordpiece.Vocabulary
	session    *onnx.Session
}

var semantics catalog.Cache[*semantic]

// Semantic returns all-MiniLM-L6-v2, or an error that says how to get it.
// It opens ONNX Runtime, so a hook must not call it.
func Semantic(cfg config.Config) (Model, error) {
	model, err := loadSemantic(cfg, catalog.Weights)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// Quantised is like Semantic, with a byte for each weight. It is twice as fast, and its vectors differ slightly.
func Quantised(cfg config.Config) (Model, error) {
	model, err := loadSemantic(cfg, catalog.QuantisedWeights)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// locateSemantic checks that those weights are installed and returns the runtime's path.
func locateSemantic(cfg config.Config, weights catalog.File) (string, error) {
	if !cfg.Embed {
		return "", ErrOff
	}
	if err := catalog.MiniLM.CheckFiles(cfg.ModelsDir, catalog.Vocabulary, weights); err != nil {
		return "", err
	}
	return onnx.FindRuntime(cfg.ONNXRuntime)
}

func loadSemantic(cfg config.Config, weights catalog.File) (*semantic, error) {
	library, err := locateSemantic(cfg, weights)
	if err != nil {
		return nil, err
	}
	return semantics.Get(catalog.MiniLM.Path(cfg.ModelsDir, weights), func() (*semantic, error) {
		pieces, err := catalog.MiniLM.Read(cfg.ModelsDir, catalog.Vocabulary)
		if err != nil {
			return nil, err
		}
		graph, err := catalog.MiniLM.Read(cfg.ModelsDir, weights)
		if err != nil {
			return nil, err
		}
		session, err := onnx.Open(library, graph, []string{"input_ids", "attention_mask", "token_type_ids"}, "last_hidden_state")
		if err != nil {
			return nil, fmt.Errorf("load %s: %w", catalog.MiniLM.Title, err)
		}
		name := fmt.Sprintf("%s-%08x", catalog.MiniLM.Title, weights.CRC32)
		return &semantic{name, wordpiece.Build(string(pieces)), session}, nil
	})
}

func (m *semantic) Name() string  { return m.name }
func (*semantic) Dimensions() int { return dimensions }

// Embed runs each text alone. In a batch, the quantised model's vector would depend on the other texts.
func (m *semantic) Embed(texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	err := onnx.Each(len(texts), func(i int) error {
		sums, err := m.run([][]int{m.vocabulary.Encode(texts[i], maxPieces)})
		if err != nil {
			return fmt.Errorf("run %s: %w", catalog.MiniLM.Title, err)
		}
		vectors[i] = sums[0]
		normalise(vectors[i])
		return nil
	})
	return vectors, err
}

// run returns, for each of some sequences of one length, the sum of its pieces' last hidden states.
func (m *semantic) run(batch [][]int) ([][]float32, error) {
	var ids []int64
	for _, sequence := range batch {
		for _, id := range slices.Concat([]int{wordpiece.Start}, sequence, []int{wordpiece.End}) {
			ids = append(ids, int64(id))
		}
	}
	mask := slices.Repeat([]int64{1}, len(ids))
	output, err := m.session.Run(len(batch), ids, mask, make([]int64, len(ids)))
	if err != nil {
		return nil, err
	}
	var sums [][]float32
	for states := range slices.Chunk(output, len(output)/len(batch)) {
		sum := make([]float32, dimensions)
		for state := range slices.Chunk(states, dimensions) {
			for i, x := range state {
				sum[i] += x
			}
		}
		sums = append(sums, sum)
	}
	return sums, nil
}
