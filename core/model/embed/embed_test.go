package embed

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecc/core/model/catalog"
	"ecc/core/model/wordpiece"
	"ecc/internal/config"
)

func TestWhitenDecorrelates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var vectors [][]float32
	for range 500 {
		a, b := random.Float32(), random.Float32()
		vectors = append(vectors, []float32{a + 5, 10*a + b, a - b, 7})
	}
	whiten(vectors)
	for _, c := range []struct {
		i, j int
		want float64
	}{{0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {2, 2, 0}, {3, 3, 0}} {
		var got float64
		for _, v := range vectors {
			got += float64(v[c.i] * v[c.j])
		}
		if math.Abs(got-c.want) > 1e-3 {
			t.Errorf("dimensions %d and %d have the product %g, want %g", c.i, c.j, got, c.want)
		}
	}
}

// writeTable installs a table in which "north" and "east" are the first two axes.
func writeTable(t *testing.T) (cfg config.Config, path string) {
	t.Helper()
	vocabulary := wordpiece.Build(strings.Repeat("unused ", 4000) + "north east")
	vectors := make([][]float32, vocabulary.Len())
	for id := range vectors {
		vectors[id] = make([]float32, dimensions)
		vectors[id][id%4] = 0.5
	}
	cfg = config.Config{Embed: true, ModelsDir: t.TempDir()}
	path = catalog.Static.Path(cfg.ModelsDir, catalog.Static.Files[0])
	check(t, os.Mkdir(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, encodeStatic(vocabulary, vectors), 0o600))
	return cfg, path
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestStaticDampsRepeats(t *testing.T) {
	cfg, _ := writeTable(t)
	model, err := Static(cfg)
	check(t, err)
	vectors, err := model.Embed([]string{strings.Repeat("North ", 9) + strings.Repeat("east ", 16)})
	check(t, err)
	if v := vectors[0]; math.Abs(float64(v[0])-0.6) > 1e-5 || math.Abs(float64(v[1])-0.8) > 1e-5 {
		t.Errorf("the vector starts %v, want 0.6, 0.8", v[:2])
	}
}

func TestTableCutShortUnderItsMappingIsAnError(t *testing.T) {
	cfg, path := writeTable(t)
	model, err := Static(cfg)
	check(t, err)
	check(t, os.Truncate(path, 100))
	if _, err := model.Embed([]string{"east"}); err == nil || !strings.Contains(err.Error(), "ecc models pull static") {
		t.Errorf("Embed: %v", err)
	}
	if _, err := Static(cfg); err == nil || !strings.Contains(err.Error(), "it has 100 bytes") {
		t.Errorf("Static: %v", err)
	}
}
