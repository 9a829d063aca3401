// Package embed turns text into unit vectors, with one of two models.
//
// Semantic is all-MiniLM-L6-v2, run by ONNX Runtime: the better vectors, at a
// few hundred milliseconds to open. Recall uses its Quantised form.
// Static averages one vector a word piece
// from a mapped file, which is what a hook can afford. Their vectors cannot be
// compared with each other. Describe says which can be used, opening neither runtime.
package embed

import (
	"errors"
	"math"

	"ecc/core/model/catalog"
	"ecc/core/store/option"
	"ecc/internal/config"
)

// dimensions is the length of both models' vectors.
const dimensions = 384

// A Model embeds text. It is safe for concurrent use.
type Model interface {
	// Name differs between models whose vectors differ.
	Name() string
	Dimensions() int
	// Embed returns a unit vector for each text. Only the start of a long text
	// counts.
	Embed(texts []string) ([][]float32, error)
}

// ErrOff is returned for either model when the user has turned embeddings off.
var ErrOff = errors.New("embeddings are turned off (by ECC_EMBED or the embed setting)")

// Options are those of ecc_embed.
type Options struct {
	Mode string `json:"mode"` // semantic or static
}

// Text returns one text's vector. It never falls back to the other model, whose vectors cannot be compared with this one's.
func Text(cfg config.Config, text string, o Options) ([]float32, error) {
	if err := option.OneOf("mode", o.Mode, "semantic", "static"); err != nil {
		return nil, err
	}
	open := Semantic
	if o.Mode == "static" {
		open = Static
	}
	model, err := open(cfg)
	if err != nil {
		return nil, err
	}
	vectors, err := model.Embed([]string{text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// A Description says which tier recall can use, and why no better one.
type Description struct {
	Tier   string `json:"tier"` // semantic, static or lexical
	Reason string `json:"reason"`
}

// Describe returns the best tier that is installed. It does not open ONNX
// Runtime or read the weights, so Quantised may yet refuse them.
func Describe(cfg config.Config) Description {
	_, err := locateSemantic(cfg, catalog.QuantisedWeights)
	if err == nil {
		return Description{"semantic", catalog.MiniLM.Title + " and ONNX Runtime are installed"}
	}
	if _, staticErr := Static(cfg); staticErr == nil {
		return Description{"static", err.Error()}
	}
	return Description{"lexical", err.Error()}
}

// normalise scales v to unit length, unless it is zero.
func normalise(v []float32) {
	var squares float64
	for _, x := range v {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return
	}
	scale := float32(1 / math.Sqrt(squares))
	for i := range v {
		v[i] *= scale
	}
}
