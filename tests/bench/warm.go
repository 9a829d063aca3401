//go:build unix

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	eccsql "ecc/sql"
)

// The plain way: FTS5 with every word OR-ed, and a scan of one float vector a record.
// Its vectors are the static model's, since what a scan costs does not depend on the values.
const (
	plainSchema = `
		CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'porter unicode61');
		CREATE VIRTUAL TABLE vectors USING vec0 (embedding float[384]);
		INSERT INTO words (text) SELECT coalesce(path, '') || ' ' || coalesce(text, '') || ' ' || coalesce(output, '') FROM memory.ecc_events;
		INSERT INTO words (text) SELECT summary || ' ' || detail FROM memory.ecc_notes;
		INSERT INTO vectors (rowid, embedding) SELECT rowid, ecc_embed('a ' || substr(text, 1, 200), '{"mode":"static"}') FROM words;`
	plainQuery = `
		SELECT count(*) FROM (
			SELECT * FROM (SELECT rowid FROM words WHERE words MATCH ?1 ORDER BY rank LIMIT 50)
			UNION ALL SELECT rowid FROM vectors WHERE embedding MATCH ecc_embed(?2, json_object('mode', ?3)) AND k = 50)`
)

// timeWarmRecall compares ecc_recall on an open connection with the plain way, query by query.
func timeWarmRecall() error {
	s, err := loadSamples()
	if err != nil {
		return err
	}
	ctx, path := context.Background(), projectOf(usualEvents).DatabasePath()
	db, plain := eccsql.Open(path, eccsql.DefaultWait), eccsql.Open(filepath.Join(filepath.Dir(path), "plain.db"), eccsql.DefaultWait)
	defer db.Close()
	defer plain.Close()
	if _, err := eccsql.Text(ctx, plain, "SELECT count(*) FROM vectors"); err != nil {
		if _, err := plain.Exec("ATTACH ? AS memory; BEGIN;"+plainSchema+"COMMIT; DETACH memory", path); err != nil {
			return err
		}
	}
	began := time.Now()
	embedded, err := eccsql.Text(ctx, db, "SELECT ecc_index() ->> 'embedded'")
	if err != nil {
		return err
	}
	fmt.Printf("\nEmbedded %s records in %.0f s\n", embedded, time.Since(began).Seconds())
	word := regexp.MustCompile(`[\pL\pN]+`)
	var ours, theirs []cost
	var tier string
	for round := range warmUp + *rounds {
		query := pick(s.Queries, round)
		began := time.Now()
		if tier, err = eccsql.Text(ctx, db, "SELECT ecc_recall(?, '{\"k\":10}') ->> 'tier'", query); err != nil {
			return err
		}
		between := time.Now()
		if _, err := eccsql.Text(ctx, plain, plainQuery, `"`+strings.Join(word.FindAllString(query, -1), `" OR "`)+`"`, query, tier); err != nil {
			return err
		}
		ours, theirs = append(ours, cost{wall: between.Sub(began)}), append(theirs, cost{wall: time.Since(between)})
	}
	a, b := percentile(ours[warmUp:], 50), percentile(theirs[warmUp:], 50)
	fmt.Printf("Warm %s recall: %.1f ms; the plain way: %.1f ms; %.1f times faster\n", tier, a, b, b/a)
	return nil
}
