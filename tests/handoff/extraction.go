package main

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

const leastPrecision = 0.9

// promptKey names a prompt in labels.tsv without quoting it.
func promptKey(prompt string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(prompt), " ")))
	return fmt.Sprintf("%x", sum[:6])
}

// reportExtraction sends each labelled prompt through a database of its own. A prompt counts as found
// if its handoff has any decision.
func reportExtraction(tier string, transcripts []transcript) error {
	text, err := testdata.ReadFile("testdata/labels.tsv")
	if err != nil {
		return err
	}
	labels := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, label, _ := strings.Cut(strings.TrimSpace(line), "\t")
		labels[key] = label
	}
	var scored, unlabelled, decisions, found, right int
	seen := map[string]bool{}
	for _, t := range transcripts {
		for _, e := range t.events {
			prompt, _ := e["text"].(string)
			key := promptKey(prompt)
			if e["kind"] != "prompt" || seen[key] {
				continue
			}
			if seen[key] = true; labels[key] == "" {
				unlabelled++
				continue
			}
			m := open()
			m.capture(e)
			extracted, decides := len(m.synthesize("s", tier).Decisions) > 0, labels[key] == "decision"
			if m.Close(); m.err != nil {
				return m.err
			}
			scored, decisions, found, right = scored+1, decisions+one(decides), found+one(extracted), right+one(extracted && decides)
		}
	}
	if found == 0 {
		return fmt.Errorf("extraction: no decision found in %d labelled prompts (%d have no label)", scored, unlabelled)
	}
	precision := float64(right) / float64(found)
	fmt.Printf("  extraction: precision %.2f (%d of %d), recall %.2f (%d of %d), over %d model-labelled prompts (%d more have no label)\n",
		precision, right, found, float64(right)/float64(decisions), right, decisions, scored, unlabelled)
	if precision < leastPrecision {
		return fmt.Errorf("extraction: precision is under %.1f", leastPrecision)
	}
	return nil
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
