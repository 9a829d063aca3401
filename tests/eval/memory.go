package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	eccsql "ecc/sql"
)

// A memory is one database, reached only through the public SQL.
type memory struct {
	*sql.DB
	ctx context.Context
}

// An answer is the verdict on a query and the keys of its first ten records.
type answer struct {
	strong bool
	top    []string
}

func (e *evaluation) path(set, group string) string {
	return filepath.Join(e.dir, url.QueryEscape(set+"-"+group)+".db")
}

func (e *evaluation) open(set, group string) memory {
	return memory{eccsql.Open(e.path(set, group), eccsql.DefaultWait), e.ctx}
}

func (m memory) text(query string, args ...any) (string, error) {
	return eccsql.Text(m.ctx, m.DB, query, args...)
}

// capture stores records as message events. A record that is there already is not stored again.
func (m memory) capture(records []record) error {
	for batch := range slices.Chunk(records, 1000) {
		events := make([]string, len(batch))
		for i, r := range batch {
			events[i] = eccsql.Options{"kind": "message", "key": r.ID, "text": r.Text, "time": r.Time, "session": r.Session}.String()
		}
		if _, err := m.text("SELECT ecc_capture(?)", "["+strings.Join(events, ",")+"]"); err != nil {
			return err
		}
	}
	return nil
}

// recall asks q. It fails unless the tier that the options name has served it.
func (m memory) recall(q query, options eccsql.Options) (answer, error) {
	options["k"], options["now"] = 10, q.Time
	text, err := m.text("SELECT ecc_recall(?, ?)", q.Text, options.String())
	if err != nil {
		return answer{}, err
	}
	var result struct {
		Verdict, Tier, Reason string
		Hits                  []struct{ ID, Key string }
	}
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		return answer{}, err
	}
	if result.Tier != options["mode"] {
		return answer{}, fmt.Errorf("asked for the %s tier and got %s: %s", options["mode"], result.Tier, result.Reason)
	}
	a := answer{strong: result.Verdict == "strong"}
	for _, hit := range result.Hits {
		if hit.Key == "" {
			hit.Key = hit.ID
		}
		a.top = append(a.top, hit.Key)
	}
	return a, nil
}

// indexPlainly builds the baseline: FTS5 with the Porter stemmer, in a temporary table.
func (m memory) indexPlainly() error {
	_, err := m.ExecContext(m.ctx, `
		CREATE VIRTUAL TABLE temp.plain USING fts5(key UNINDEXED, text, tokenize = 'porter unicode61');
		INSERT INTO plain SELECT key, text FROM ecc_events ORDER BY seq`)
	return err
}

// plain asks the baseline, with every word of q OR-ed.
func (m memory) plain(q query) (answer, error) {
	var words []string
	for _, word := range strings.FieldsFunc(strings.ToLower(q.Text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		if quoted := `"` + word + `"`; !slices.Contains(words, quoted) {
			words = append(words, quoted)
		}
	}
	var a answer
	if len(words) == 0 {
		return a, nil
	}
	keys, err := m.text(`SELECT json_group_array(key) FROM (
		SELECT key FROM plain WHERE plain MATCH ? ORDER BY bm25(plain), rowid LIMIT 10)`, strings.Join(words, " OR "))
	if err != nil {
		return a, err
	}
	return a, json.Unmarshal([]byte(keys), &a.top)
}

// found returns the share of gold among the first k records.
func (a answer) found(gold []string, k int) float64 {
	count := 0
	for _, key := range a.top[:min(k, len(a.top))] {
		if slices.Contains(gold, key) {
			count++
		}
	}
	return float64(count) / float64(len(gold))
}
