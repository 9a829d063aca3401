package main

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	eccsql "ecc/sql"
)

// A pair is two notes and how the newer relates to the older.
type pair struct{ label, newer, older string }

const noModel, withModels = "no model", "with models"

var labels = []string{"duplicate", "contradiction", "distinct"}

// pairs measures how well ecc_remember tells duplicates and contradictions, in each file of labelled pairs.
// With mistakes, it also lists the pairs that it got wrong.
func (e *evaluation) pairs(paths []string, mistakes bool) error {
	installed, err := e.installed()
	if err != nil {
		return err
	}
	modes := []string{noModel, withModels}[:min(len(installed), 2)]
	for _, path := range paths {
		pairs, err := readPairs(path)
		if err != nil {
			return err
		}
		results := table{title: fmt.Sprintf("%s, %d pairs", filepath.Base(path), len(pairs))}
		for _, mode := range modes {
			for _, p := range pairs {
				got, err := e.relate(p, mode)
				if err != nil {
					return fmt.Errorf("%s: %q: %w", path, p.newer, err)
				}
				if mistakes && got != p.label {
					fmt.Printf("%s: %s taken for %s: %s | %s\n", mode, p.label, got, p.newer, p.older)
				}
				for _, label := range labels[:2] {
					if got == label {
						results.add(label+", "+mode, "Precision", oneIf(p.label == label))
					}
					if p.label == label {
						results.add(label+", "+mode, "Recall", oneIf(got == label))
					}
				}
			}
		}
		results.print()
	}
	return nil
}

// relate remembers the older note and then the newer in a new database, and returns the label for what it was told.
func (e *evaluation) relate(p pair, mode string) (string, error) {
	if err := os.Setenv("ECC_EMBED", map[bool]string{true: "off", false: "on"}[mode == noModel]); err != nil {
		return "", err
	}
	m := memory{eccsql.Open(":memory:", 0), e.ctx}
	defer m.Close()
	_, olderErr := m.text("SELECT ecc_remember('decision', ?)", p.older)
	text, newerErr := m.text("SELECT ecc_remember('decision', ?)", p.newer)
	if err := errors.Join(olderErr, newerErr); err != nil {
		return "", err
	}
	var result struct {
		Duplicate bool
		Conflicts []any
	}
	switch err := json.Unmarshal([]byte(text), &result); {
	case err != nil:
		return "", err
	case result.Duplicate:
		return "duplicate", nil
	case len(result.Conflicts) > 0:
		return "contradiction", nil
	}
	return "distinct", nil
}

func readPairs(path string) ([]pair, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma, reader.Comment, reader.FieldsPerRecord, reader.LazyQuotes = '\t', '#', 3, true
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	pairs := make([]pair, len(rows))
	for i, row := range rows {
		if !slices.Contains(labels, row[0]) {
			return nil, fmt.Errorf("%s: the label %q is not one of %s", path, row[0], strings.Join(labels, ", "))
		}
		pairs[i] = pair{row[0], row[1], row[2]}
	}
	return pairs, nil
}
