package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	eccsql "ecc/sql"
)

// scale puts all groups into one database of size events, and measures what recall's
// short cuts lose there against an exhaustive search.
func (e *evaluation) scale(sets []set, size, perSet int) error {
	if err := os.RemoveAll(e.path("all", "")); err != nil {
		return err
	}
	m := e.open("all", "")
	defer m.Close()
	if err := e.fill(m, sets, size); err != nil {
		return err
	}
	var queries []query
	for _, s := range sets {
		queries = append(queries, sample(answerable(s), perSet)...)
	}
	if len(queries) == 0 {
		return errors.New("there is no answerable query to ask")
	}
	results := table{title: fmt.Sprintf("recall@10, %d events, %d queries", size, len(queries))}
	for _, mode := range e.modes {
		if err := m.compare(queries, mode, &results); err != nil {
			return err
		}
	}
	results.print()
	return nil
}

func answerable(s set) (queries []query) {
	for _, g := range s.groups {
		queries = append(queries, g.queries...)
	}
	return slices.DeleteFunc(queries, func(q query) bool { return len(q.Gold) == 0 })
}

func (m memory) compare(queries []query, mode string, results *table) error {
	for _, q := range queries {
		// Any filter makes the search exhaustive, and this one lets everything through.
		exhaustive, exhaustiveErr := m.recall(q, eccsql.Options{"mode": mode, "type": "message"})
		served, servedErr := m.recall(q, eccsql.Options{"mode": mode})
		if err := errors.Join(exhaustiveErr, servedErr); err != nil {
			return err
		}
		results.add(mode, "As served", served.found(q.Gold, 10))
		results.add(mode, "Exhaustive", exhaustive.found(q.Gold, 10))
		results.add(mode, "Loss", exhaustive.found(q.Gold, 10)-served.found(q.Gold, 10))
	}
	return nil
}
