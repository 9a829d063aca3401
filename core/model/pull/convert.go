package pull

import (
	"bytes"
	"context"
	"io"
	"os"

	"ecc/core/model/catalog"
	"ecc/core/model/rerank"
)

// converted gets the weights that f is made from, and returns what ecc makes of them. They are not kept.
func (p Puller) converted(ctx context.Context, m catalog.Model, f catalog.File) (source, error) {
	if _, err := p.install(ctx, m, *f.MadeFrom); err != nil {
		return source{}, err
	}
	weights, err := m.Read(p.Config.ModelsDir, *f.MadeFrom)
	if err != nil {
		return source{}, err
	}
	graph, err := rerank.Convert(weights)
	if err != nil {
		return source{}, err
	}
	open := func(int64) (io.ReadCloser, int64, error) { return io.NopCloser(bytes.NewReader(graph)), 0, nil }
	made := source{name: "the graph made from " + f.MadeFrom.Remote, size: f.Size, sha256: f.SHA256, open: open}
	return made, os.Remove(m.Path(p.Config.ModelsDir, *f.MadeFrom))
}
