package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"ecc/internal/project"
	"ecc/internal/projects"
	"ecc/internal/shell"
	"ecc/internal/text"
	eccsql "ecc/sql"
)

// usualHits is how many are shown without -k, as in one project.
const usualHits = 10

// A projectHit is a row of one project's result.
type projectHit struct {
	fields map[string]any // As ecc_recall gave them, and the project.
	place  int            // In that result.

	ID, Verdict string
	Score       float64
	Time        time.Time
	Personal    bool
}

// searchAll searches each of the user's projects in turn. One that fails is named, and the others still count.
func (a *app) searchAll(query string, options eccsql.Options) error {
	if err := shell.RequirePerson("search other projects", "ecc search --all-projects"); err != nil {
		return err
	}
	if here, _, err := a.project(); err == nil && here.HasDatabase() {
		projects.Enrol(here)
	}
	order := options["order"].(*string)
	if orders := []string{"relevance", "recent", "chronological"}; *order != "" && !slices.Contains(orders, *order) {
		return text.Unknown("order", *order, orders)
	}
	delete(options, "root")
	delete(options, "order") // Each project must give its best first.
	known := projects.Known()
	if len(known) == 0 {
		return errors.New("no project is set up (run ecc setup in each project's folder)")
	}
	var hits []projectHit
	var failures []error
	for _, database := range known {
		found, err := a.searchIn(database, query, options)
		if hits = append(hits, found...); err != nil {
			failures = append(failures, err)
		}
	}
	if len(failures) == len(known) {
		return failures[0] // It is most likely the question's fault.
	}
	limit := usualHits
	if k, given := options["k"].(*int); given {
		limit = *k
	}
	return errors.Join(a.printHits(mergeHits(hits, limit, *order)), errors.Join(failures...))
}

func (a *app) searchIn(database, query string, options eccsql.Options) (hits []projectHit, err error) {
	p := project.OfDatabase(database)
	if p == nil {
		return nil, nil
	}
	db, err := eccsql.OpenFound(p, eccsql.DefaultWait)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Root, err)
	}
	defer db.Close()
	// A personal note is a note that is in no view.
	const statement = `SELECT json_group_array(json_set(value, '$.personal',
		json(iif(value ->> 'source' = 'note' AND value ->> 'id' NOT IN (SELECT id FROM ecc_notes), 'true', 'false'))))
		FROM json_each(ecc_recall(?, ?), '$.hits')`
	result, err := eccsql.Text(a.ctx, db, statement, query, options.String())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Root, err)
	}
	var fields []map[string]any
	if err := errors.Join(json.Unmarshal([]byte(result), &hits), json.Unmarshal([]byte(result), &fields)); err != nil {
		return nil, err
	}
	for i := range hits {
		if fields[i]["project"] = p.Root; hits[i].Personal {
			fields[i]["project"] = "personal"
		}
		delete(fields[i], "personal")
		hits[i].fields, hits[i].place = fields[i], i
	}
	return hits, nil
}

// mergeHits takes from each project in turn, since scores compare only within one. Those with a strong match go first.
func mergeHits(hits []projectHit, limit int, order string) []projectHit {
	slices.SortStableFunc(hits, func(a, b projectHit) int {
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), a.place-b.place, cmp.Compare(b.Score, a.Score)) // "strong" sorts before "weak".
	})
	seen := map[string]bool{} // Each project has the personal notes, and two clones have the same approved ones.
	hits = slices.DeleteFunc(hits, func(hit projectHit) bool {
		isRepeat := seen[fmt.Sprint(hit.ID, hit.fields["text"])]
		seen[fmt.Sprint(hit.ID, hit.fields["text"])] = true
		return isRepeat
	})
	hits = hits[:min(len(hits), limit)]
	if direction, byTime := map[string]int{"chronological": 1, "recent": -1}[order]; byTime {
		slices.SortStableFunc(hits, func(a, b projectHit) int { return direction * a.Time.Compare(b.Time) })
	}
	return hits
}

func (a *app) printHits(hits []projectHit) error {
	verdict, rows := "none", []map[string]any{}
	for _, hit := range hits {
		if rows = append(rows, hit.fields); verdict != "strong" {
			verdict = hit.Verdict
		}
	}
	merged := map[string]any{"verdict": verdict, "hits": rows}
	if a.json {
		return printJSON(merged)
	}
	var result searchResult
	encoded, _ := json.Marshal(merged) // It came from JSON.
	err := json.Unmarshal(encoded, &result)
	printSearch(result)
	return err
}
