package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	eccsql "ecc/sql"
)

// scale puts all groups into one database of size events, and compares recall as it is
// served there with an exhaustive search for quality, and with the plain way for speed.
func (e *evaluation) scale(sets []set, size, perSet int) error {
	if err := os.RemoveAll(e.path("all", "")); err != nil {
		return err
	}
	m := e.open("all", "")
	defer m.Close()
	if err := e.fill(m, sets, size); err != nil {
		return err
	}
	if err := m.indexPlainly(); err != nil {
		return err
	}
	var queries []query
	for _, s := range sets {
		queries = append(queries, sample(answerable(s), perSet)...)
	}
	if len(queries) == 0 {
		return errors.New("there is no answerable query to ask")
	}
	for _, mode := range e.modes {
		results := table{title: fmt.Sprintf("%d events, %d queries", size, len(queries))}
		if err := m.compare(queries, mode, &results); err != nil {
			return err
		}
		results.print()
	}
	return nil
}

func answerable(s set) (queries []query) {
	for _, g := range s.groups {
		queries = append(queries, g.queries...)
	}
	return slices.DeleteFunc(queries, func(q query) bool { return len(q.Gold) == 0 })
}

func (m memory) compare(queries []query, mode string, results *table) error {
	if err := m.indexFloats(mode); err != nil {
		return err
	}
	var ours, plain []time.Duration
	for _, q := range queries {
		// Any filter makes the search exhaustive, and this one lets everything through.
		exhaustive, err := m.recall(q, eccsql.Options{"mode": mode, "type": "message"})
		if err != nil {
			return err
		}
		start := time.Now()
		served, err := m.recall(q, eccsql.Options{"mode": mode})
		if err != nil {
			return err
		}
		ours, start = append(ours, time.Since(start)), time.Now()
		if _, err := m.plain(q); err != nil {
			return err
		}
		if err := m.scanFloats(mode); err != nil {
			return err
		}
		plain = append(plain, time.Since(start))
		results.add(mode, "recall@10", served.found(q.Gold, 10))
		results.add(mode, "Exhaustive", exhaustive.found(q.Gold, 10))
		results.add(mode, "Loss", exhaustive.found(q.Gold, 10)-served.found(q.Gold, 10))
	}
	results.add(mode, "Median ms", median(ours))
	results.add(mode, "Plain way, ms", median(plain))
	results.add(mode, "Times faster", median(plain)/median(ours))
	return nil
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// indexFloats gives the plain way a float vector for each event. A scan takes
// the same time whatever they hold, so they are all one vector.
func (m memory) indexFloats(mode string) error {
	if mode == "lexical" {
		return nil
	}
	_, err := m.ExecContext(m.ctx, `
		CREATE VIRTUAL TABLE IF NOT EXISTS floats USING vec0(embedding float[384]);
		INSERT INTO floats (rowid, embedding) SELECT seq, zeroblob(384 * 4) FROM ecc_events
		WHERE seq > (SELECT count(*) FROM floats_rowids)`)
	return err
}

func (m memory) scanFloats(mode string) error {
	if mode == "lexical" {
		return nil
	}
	_, err := m.text("SELECT count(*) FROM (SELECT rowid FROM floats WHERE embedding MATCH zeroblob(384 * 4) AND k = 50)")
	return err
}
