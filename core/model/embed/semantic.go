package embed

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"ecc/core/model/catalog"
	"ecc/core/model/embed/wordpiece"
	"ecc/internal/config"
)

const (
	maxPieces = 254 // With Start and End, the 256 at which sentence-transformers cuts this model's input.
	// batchPieces bounds a batch, padding included. Larger ones fall out of the processor's cache.
	batchPieces = 1024
	maxThreads  = 4 // Indexing runs behind a person's work, and gains little from more.
)

type semantic struct {
	vocabulary wordpiece.Vocabulary
	session    *ort.DynamicAdvancedSession
}

var semantics cache[*semantic]

// Semantic returns all-MiniLM-L6-v2, or an error that says how to get it.
// It opens ONNX Runtime, so a hook must not call it.
func Semantic(cfg config.Config) (Model, error) {
	model, err := loadSemantic(cfg)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// locateSemantic checks that the model is installed and returns the runtime's path.
func locateSemantic(cfg config.Config) (string, error) {
	if !cfg.Embed {
		return "", ErrOff
	}
	if err := catalog.MiniLM.Check(cfg.ModelsDir); err != nil {
		return "", err
	}
	return findRuntime(cfg.ONNXRuntime)
}

func loadSemantic(cfg config.Config) (*semantic, error) {
	library, err := locateSemantic(cfg)
	if err != nil {
		return nil, err
	}
	return semantics.get(catalog.MiniLM.Path(cfg.ModelsDir, catalog.Weights), func() (*semantic, error) {
		pieces, err := catalog.MiniLM.Read(cfg.ModelsDir, catalog.Vocabulary)
		if err != nil {
			return nil, err
		}
		weights, err := catalog.MiniLM.Read(cfg.ModelsDir, catalog.Weights)
		if err != nil {
			return nil, err
		}
		if err := openRuntime(library); err != nil {
			return nil, err
		}
		session, err := newSession(weights)
		if err != nil {
			return nil, fmt.Errorf("load %s: %w", catalog.MiniLM.Title, err)
		}
		return &semantic{wordpiece.Build(string(pieces)), session}, nil
	})
}

func newSession(weights []byte) (*ort.DynamicAdvancedSession, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer release(options)
	if err := errors.Join(
		options.SetIntraOpNumThreads(min(runtime.GOMAXPROCS(0), maxThreads)),
		options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"),
	); err != nil {
		return nil, err
	}
	inputs := []string{"input_ids", "attention_mask", "token_type_ids"}
	return ort.NewDynamicAdvancedSessionWithONNXData(weights, inputs, []string{"last_hidden_state"}, options)
}

func (*semantic) Name() string    { return catalog.MiniLM.Title }
func (*semantic) Dimensions() int { return dimensions }

func (m *semantic) Embed(texts []string) ([][]float32, error) {
	sequences := make([][]int, len(texts))
	for i, text := range texts {
		sequences[i] = slices.Concat([]int{wordpiece.Start}, m.vocabulary.Encode(text, maxPieces), []int{wordpiece.End})
	}
	// Texts of like length share a batch, since padding costs as much as text.
	order := make([]int, len(texts))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return len(sequences[b]) - len(sequences[a]) })

	vectors := make([][]float32, len(texts))
	for len(order) > 0 {
		width := len(sequences[order[0]])
		var batch [][]int
		for _, i := range order[:min(len(order), batchPieces/width)] {
			if len(sequences[i]) < width*7/8 {
				break
			}
			batch = append(batch, sequences[i])
		}
		sums, err := m.run(batch)
		if err != nil {
			return nil, fmt.Errorf("run %s: %w", m.Name(), err)
		}
		for row, sum := range sums {
			normalise(sum)
			vectors[order[row]] = sum
		}
		order = order[len(batch):]
	}
	return vectors, nil
}

// run returns, for each sequence, the sum of its pieces' last hidden states.
// The first sequence must be the longest.
func (m *semantic) run(batch [][]int) ([][]float32, error) {
	width := len(batch[0])
	cells := len(batch) * width
	ids, mask, segments := make([]int64, cells), make([]int64, cells), make([]int64, cells)
	for row, sequence := range batch {
		for i, id := range sequence {
			ids[row*width+i], mask[row*width+i] = int64(id), 1
		}
	}
	var inputs []ort.Value
	for _, data := range [][]int64{ids, mask, segments} {
		tensor, err := ort.NewTensor(ort.NewShape(int64(len(batch)), int64(width)), data)
		if err != nil {
			return nil, err
		}
		defer release(tensor)
		inputs = append(inputs, tensor)
	}
	output, err := ort.NewEmptyTensor[float32](ort.NewShape(int64(len(batch)), int64(width), dimensions))
	if err != nil {
		return nil, err
	}
	defer release(output)
	if err := m.session.Run(inputs, []ort.Value{output}); err != nil {
		return nil, err
	}
	sums := make([][]float32, len(batch))
	for row, sequence := range batch {
		sums[row] = make([]float32, dimensions)
		for state := range slices.Chunk(output.GetData()[row*width*dimensions:][:len(sequence)*dimensions], dimensions) {
			for i, x := range state {
				sums[row][i] += x
			}
		}
	}
	return sums, nil
}

// release frees an ONNX Runtime object, which fails only if it was freed before.
func release(object interface{ Destroy() error }) { _ = object.Destroy() }
