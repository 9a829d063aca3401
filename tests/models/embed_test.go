//go:build models

package models

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecc/core/model/catalog"
	"ecc/core/model/embed"
	"ecc/core/model/wordpiece"
	"ecc/internal/config"
)

// A sample is a text with what sentence-transformers made of it. reference.py writes them.
type sample struct {
	Name, Text, Pieces string
	Vector             []byte
}

func samples(t *testing.T) []sample {
	t.Helper()
	var reference struct{ Cases []sample }
	data, err := os.ReadFile("testdata/reference.json")
	check(t, err)
	check(t, json.Unmarshal(data, &reference))
	if len(reference.Cases) == 0 {
		t.Fatal("the reference has no cases")
	}
	return reference.Cases
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func settings(t testing.TB) config.Config {
	return config.Config{Embed: true, ModelsDir: built(t, "models"), ONNXRuntime: built(t, ".")}
}

// cosine is for unit vectors, so one of another length fails the tests too.
func cosine(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// The least cosines with the reference: of ecc_embed, and of the quantised model that recall uses.
const (
	exactly = 0.999
	nearly  = 0.97
)

func (s sample) agrees(t *testing.T, got []float32, least float64) {
	t.Helper()
	want := make([]float32, len(s.Vector)/4)
	_, err := binary.Decode(s.Vector, binary.LittleEndian, want)
	check(t, err)
	similarity := cosine(want, got)
	t.Logf("%s: cosine %.6f", s.Name, similarity)
	if !(similarity >= least && similarity <= 1.001) {
		t.Errorf("%s: the cosine with the reference is %f", s.Name, similarity)
	}
}

func TestPiecesMatchReference(t *testing.T) {
	file, err := catalog.MiniLM.Read(built(t, "models"), catalog.Vocabulary)
	check(t, err)
	vocabulary := wordpiece.Build(string(file))
	for _, s := range samples(t) {
		var pieces []string
		for _, id := range vocabulary.Encode(s.Text, len(s.Text)) {
			pieces = append(pieces, string(vocabulary.Piece(id)))
		}
		if got := strings.Join(pieces, " "); got != s.Pieces {
			t.Errorf("%s:\n got: %s\nwant: %s", s.Name, got, s.Pieces)
		}
	}
}

func TestEmbedCommandMatchesReference(t *testing.T) {
	for _, s := range samples(t) {
		command := exec.Command(built(t, "ecc"), "embed")
		command.Env = []string{"HOME=" + t.TempDir(), "ECC_MODELS_DIR=" + built(t, "models")}
		command.Stdin, command.Stderr = strings.NewReader(s.Text), os.Stderr
		output, err := command.Output()
		check(t, err)
		var vector []float32
		check(t, json.Unmarshal(output, &vector))
		s.agrees(t, vector, exactly)
	}
}

func TestQuantisedModelIsNearReferenceInAnyCompany(t *testing.T) {
	all := samples(t)
	var texts []string
	for _, s := range all {
		texts = append(texts, s.Text)
	}
	model, err := embed.Quantised(settings(t))
	check(t, err)
	vectors, err := model.Embed(texts)
	check(t, err)
	for i, s := range all {
		s.agrees(t, vectors[i], nearly)
		alone, err := model.Embed([]string{s.Text})
		check(t, err)
		if !slices.Equal(alone[0], vectors[i]) {
			t.Errorf("%s: its vector depends on the other texts", s.Name)
		}
	}
}

func TestStaticFindsMeaningWithoutSharedWords(t *testing.T) {
	model, err := embed.Static(settings(t))
	check(t, err)
	questions, err := model.Embed([]string{"automobile repair", "sluggish queries", "login credentials", "baking a loaf"})
	check(t, err)
	answers, err := model.Embed([]string{"the mechanic fixed my car", "the database is slow", "enter your password", "bread in the oven"})
	check(t, err)
	for i, question := range questions {
		for j, answer := range answers {
			if i != j && !(cosine(question, answers[i]) > cosine(question, answer)) {
				t.Errorf("question %d is nearer to answer %d than to its own", i, j)
			}
		}
	}
}

const prompt = "The webhook handler retries twice and then drops the event. Why did we choose that over a queue?"

// BenchmarkStaticFirstUse is what a hook pays: map the table, and embed one prompt.
func BenchmarkStaticFirstUse(b *testing.B) {
	cfg := settings(b)
	models := cfg.ModelsDir
	for b.Loop() {
		b.StopTimer()
		cfg.ModelsDir = filepath.Join(b.TempDir(), "link") // a path that this process has not mapped
		check(b, os.Symlink(models, cfg.ModelsDir))
		b.StartTimer()
		model, err := embed.Static(cfg)
		check(b, err)
		_, err = model.Embed([]string{prompt})
		check(b, err)
	}
}

func BenchmarkEmbed100(b *testing.B) {
	models := map[string]func(config.Config) (embed.Model, error){"static": embed.Static, "semantic": embed.Semantic, "quantised": embed.Quantised}
	for name, open := range models {
		b.Run(name, func(b *testing.B) {
			model, err := open(settings(b))
			check(b, err)
			for b.Loop() {
				_, err = model.Embed(slices.Repeat([]string{prompt}, 100))
				check(b, err)
			}
		})
	}
}
