package main

import (
	"fmt"
	"slices"
	"strings"

	eccsql "ecc/sql"
)

// replacements loads each set's records as notes and its links as replacements,
// and measures how often a query in the old words puts the current note first.
func (e *evaluation) replacements(sets []set) error {
	first := table{title: "Current note first"}
	for _, s := range sets {
		for _, g := range s.groups {
			if err := e.replaceIn(g, s.links, &first); err != nil {
				return fmt.Errorf("%s, group %s: %w", s.name, g.name, err)
			}
		}
	}
	first.print()
	return nil
}

func (e *evaluation) replaceIn(g *group, links []link, first *table) error {
	m := memory{eccsql.Open(":memory:", 0), e.ctx}
	defer m.Close()
	ids, err := m.remember(g.records)
	if err != nil {
		return err
	}
	for _, l := range links {
		if l.Group != g.name {
			continue
		}
		if _, err := m.text("SELECT ecc_link(?, 'replaces', ?)", ids[l.New], ids[l.Old]); err != nil {
			return err
		}
	}
	if err := e.index(m); err != nil {
		return err
	}
	for _, mode := range e.modes {
		for _, q := range g.queries {
			a, err := m.recall(q, eccsql.Options{"mode": mode})
			if err != nil {
				return err
			}
			current := func(gold string) bool { return len(a.top) > 0 && a.top[0] == ids[gold] }
			first.add(mode, g.set, oneIf(slices.ContainsFunc(q.Gold, current)))
		}
	}
	return nil
}

// remember stores each record as a note, its first line the summary, and returns the notes' ids.
func (m memory) remember(records []record) (map[string]string, error) {
	ids := map[string]string{}
	for _, r := range records {
		summary, detail, _ := strings.Cut(r.Text, "\n")
		id, err := m.text("SELECT ecc_remember('decision', ?, ?) ->> 'id'", summary, eccsql.Options{"detail": detail}.String())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.ID, err)
		}
		ids[r.ID] = id
	}
	return ids, nil
}
