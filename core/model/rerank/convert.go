package rerank

import (
	"fmt"
	"math"
	"slices"

	"ecc/core/model/onnx"
)

// The model's shape, from its config.json.
const (
	layers  = 6
	heads   = 12
	epsilon = 1e-12
)

// maxWeight leaves one bit unused. Processors without VNNI add pairs of products in 16 bits, which full bytes would overflow.
const maxWeight = 63

// The names of the graph's inputs and output.
const (
	piecesInput    = "pieces"
	segmentsInput  = "segments"
	positionsInput = "positions"
	scoreOutput    = "score"
)

// A bert writes the parts of BERT into a graph.
type bert struct {
	*onnx.Graph
	tensors map[string]matrix
}

// Convert makes the graph that Open loads from the makers' weights, with a byte for each.
// It is BERT for one pair of texts at a time, which needs no padding and no mask.
func Convert(safetensors []byte) ([]byte, error) {
	tensors, err := readTensors(safetensors)
	if err != nil {
		return nil, err
	}
	b := bert{&onnx.Graph{}, tensors}
	words := b.lookUp("bert.embeddings.word_embeddings", b.Input(piecesInput))
	segments := b.Apply("Gather", b.table("bert.embeddings.token_type_embeddings"), b.Input(segmentsInput))
	positions := b.Apply("Gather", b.table("bert.embeddings.position_embeddings"), b.Input(positionsInput))
	states := b.addAndNormalise("bert.embeddings.LayerNorm", b.Apply("Add", words, segments), positions)
	for n := range layers {
		wanted := states
		if n == layers-1 { // The score is read from the first piece alone.
			wanted = b.ApplyWith("Gather", []onnx.Attribute{onnx.Int("axis", 1)}, states, onnx.Constant(b.Graph, []int64{0}, 1))
		}
		states = b.layer(fmt.Sprintf("bert.encoder.layer.%d.", n), wanted, states)
	}
	pooled := b.Apply("Tanh", b.dense("bert.pooler.dense", states))
	return b.Finish(scoreOutput, b.dense("classifier", pooled)), nil
}

// layer returns the next states of the wanted pieces, which attend to all.
func (b bert) layer(prefix string, wanted, all onnx.Value) onnx.Value {
	attended := b.ApplyWith("com.microsoft.MultiHeadAttention", []onnx.Attribute{onnx.Int("num_heads", heads)},
		b.dense(prefix+"attention.self.query", wanted),
		b.dense(prefix+"attention.self.key", all),
		b.dense(prefix+"attention.self.value", all))
	states := b.addAndNormalise(prefix+"attention.output.LayerNorm", b.dense(prefix+"attention.output.dense", attended), wanted)
	hidden := b.Apply("com.microsoft.Gelu", b.dense(prefix+"intermediate.dense", states))
	return b.addAndNormalise(prefix+"output.LayerNorm", b.dense(prefix+"output.dense", hidden), states)
}

func (b bert) dense(name string, input onnx.Value) onnx.Value {
	m := b.tensors[name+".weight"]
	weights, scales := quantise(m, maxWeight)
	transposed := make([]int8, len(weights))
	for i, weight := range weights {
		transposed[i%m.columns*m.rows+i/m.columns] = weight
	}
	return b.Apply("com.microsoft.DynamicQuantizeMatMul", input,
		onnx.Constant(b.Graph, transposed, m.columns, m.rows), onnx.Constant(b.Graph, scales, m.rows), "", b.vector(name+".bias"))
}

func (b bert) addAndNormalise(name string, x, y onnx.Value) onnx.Value {
	return b.ApplyWith("com.microsoft.SkipLayerNormalization", []onnx.Attribute{onnx.Float("epsilon", epsilon)},
		x, y, b.vector(name+".weight"), b.vector(name+".bias"))
}

// lookUp returns rows of a table that is too large to keep as floats.
func (b bert) lookUp(name string, ids onnx.Value) onnx.Value {
	const toFloat = 1
	m := b.tensors[name+".weight"]
	weights, scales := quantise(m, math.MaxInt8)
	rows := b.Apply("Gather", onnx.Constant(b.Graph, weights, m.rows, m.columns), ids)
	return b.Apply("Mul",
		b.ApplyWith("Cast", []onnx.Attribute{onnx.Int("to", toFloat)}, rows),
		b.Apply("Gather", onnx.Constant(b.Graph, scales, m.rows, 1), ids))
}

func (b bert) table(name string) onnx.Value {
	m := b.tensors[name+".weight"]
	return onnx.Constant(b.Graph, m.data, m.rows, m.columns)
}

func (b bert) vector(name string) onnx.Value {
	m := b.tensors[name]
	return onnx.Constant(b.Graph, m.data, m.columns)
}

// quantise scales each row to integers of at most limit. It only divides and rounds,
// so every processor gives the same bytes, and the graph's checksum can be pinned.
func quantise(m matrix, limit float32) (weights []int8, scales []float32) {
	for row := range slices.Chunk(m.data, m.columns) {
		scale := float32(math.SmallestNonzeroFloat32)
		for _, x := range row {
			scale = max(scale, x/limit, -x/limit)
		}
		for _, x := range row {
			weights = append(weights, int8(math.Round(float64(x/scale))))
		}
		scales = append(scales, scale)
	}
	return weights, scales
}
