//go:build models

package models

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"ecc/core/model/rerank"
)

// The weights are rounded to a byte, so the scores, which span about 22, are near the reference and not equal to it.
func TestRerankerMatchesReference(t *testing.T) {
	const worstAllowed, meanAllowed = 0.6, 0.12
	var reference struct {
		Passages []string
		Scores   map[string][]float64
	}
	data, err := os.ReadFile("testdata/reranker.json")
	check(t, err)
	check(t, json.Unmarshal(data, &reference))
	model, err := rerank.Open(settings(t))
	check(t, err)

	var worst, sum, pairs float64
	for question, want := range reference.Scores {
		got, err := model.Score(question, reference.Passages)
		check(t, err)
		if slices.Index(got, slices.Max(got)) != slices.Index(want, slices.Max(want)) {
			t.Errorf("%s: another passage is best:\n got: %.2f\nwant: %.2f", question, got, want)
		}
		for i := range want {
			difference := math.Abs(got[i] - want[i])
			worst = max(worst, difference)
			sum += difference
			pairs++
		}
	}
	t.Logf("%.0f pairs differ by %.3f on average and %.3f at most", pairs, sum/pairs, worst)
	if agrees := worst <= worstAllowed && sum/pairs <= meanAllowed; !agrees {
		t.Error("that is too far from the reference")
	}
}
