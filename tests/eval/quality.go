package main

import (
	"fmt"

	eccsql "ecc/sql"
)

// foreignQueries is how many questions of the other family each set is asked.
const foreignQueries = 300

// quality measures recall@10 and the verdict, each group in its own database.
func (e *evaluation) quality(sets []set) error {
	q := quality{
		evaluation: e,
		recall:     table{title: "recall@10"},
		verdict:    table{title: "Verdict, pooled"},
		unanswered: table{title: "Strong on a set's own unanswerable queries"},
	}
	for _, s := range sets {
		foreign := foreignTo(s, sets)
		for i, g := range s.groups {
			share := foreign[i*len(foreign)/len(s.groups) : (i+1)*len(foreign)/len(s.groups)]
			if err := q.measure(g, share); err != nil {
				return fmt.Errorf("%s, group %s: %w", s.name, g.name, err)
			}
		}
	}
	q.recall.print()
	q.verdict.print()
	q.unanswered.print()
	return nil
}

type quality struct {
	*evaluation
	recall, verdict, unanswered table
}

// foreignTo returns an even sample of the questions of the sets that are not of s's family.
func foreignTo(s set, sets []set) []query {
	var all []query
	for _, other := range sets {
		for _, g := range other.groups {
			if other.conversational() != s.conversational() {
				all = append(all, g.queries...)
			}
		}
	}
	return sample(all, foreignQueries)
}

// sample returns at most n of all, evenly spread.
func sample(all []query, n int) []query {
	some := make([]query, min(len(all), n))
	for i := range some {
		some[i] = all[i*len(all)/len(some)]
	}
	return some
}

func (q *quality) measure(g *group, foreign []query) error {
	m := q.open(g.set, g.name)
	defer m.Close()
	if err := m.capture(g.records); err != nil {
		return err
	}
	if err := q.index(m); err != nil {
		return err
	}
	if err := m.indexPlainly(); err != nil {
		return err
	}
	for _, query := range g.queries {
		if len(query.Gold) > 0 {
			a, err := m.plain(query)
			if err != nil {
				return err
			}
			q.recall.add("plain BM25", g.set, a.found(query.Gold, 10))
		}
	}
	for _, mode := range q.modes {
		if err := q.ask(m, g, foreign, mode); err != nil {
			return err
		}
	}
	return nil
}

func (q *quality) ask(m memory, g *group, foreign []query, mode string) error {
	for _, query := range g.queries {
		a, err := m.recall(query, eccsql.Options{"mode": mode})
		if err != nil {
			return err
		}
		if len(query.Gold) == 0 {
			q.unanswered.add(mode, g.set, oneIf(a.strong))
			continue
		}
		q.recall.add(mode, g.set, a.found(query.Gold, 10))
		q.verdict.add(mode, "Answerable queries that are strong", oneIf(a.strong))
		if a.strong {
			q.verdict.add(mode, "Of those, gold in the top five", oneIf(a.found(query.Gold, 5) > 0))
		}
	}
	for _, query := range foreign {
		a, err := m.recall(query, eccsql.Options{"mode": mode})
		if err != nil {
			return err
		}
		q.verdict.add(mode, "Strong on the other family's questions", oneIf(a.strong))
	}
	return nil
}
