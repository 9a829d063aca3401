// Package importer brings history into a project's memory: assistants'
// transcripts, other memory tools' databases and folders of Markdown. What
// happened becomes events, and what should last becomes proposals.
//
// Importing is repeatable. Every event has a key, so a second run, or one that
// follows an interruption, adds only what is missing. Start at [New].
package importer

import (
	"context"
	"database/sql"
	_ "embed" // For the queries.
	"encoding/json"
	"errors"
	"hash/maphash"
	"strings"

	"ecc/hooks/activity"
	eccsql "ecc/sql"
)

// A batch is one transaction. It is small so that hooks seldom find the lock held.
const (
	batchEvents = 200
	batchBytes  = 1 << 20
)

//go:embed added.sql
var countAdded string

// Result says what became of one file's or folder's records.
type Result struct {
	Path   string `json:"path"`
	Format string `json:"format"`
	Events int    `json:"events"` // Added.
	Notes  int    `json:"notes"`  // Proposed.
	Known  int    `json:"known"`  // Already stored.
	// Skipped were left out by a rule: ignored, private, erased, deleted or sensitive.
	Skipped int `json:"skipped"`
	// Bad are lines or records that could not be read. Warnings say where.
	Bad      int      `json:"bad"`
	Warnings []string `json:"warnings,omitempty"`
}

// Importer writes to one project's database.
type Importer struct {
	ctx  context.Context
	db   *sql.DB
	root string

	// Stored events are known by a hash of session and key, which keeps a million small.
	seed   maphash.Seed
	stored map[uint64]struct{}
	// unnamed counts, by session and fingerprint, the events that hooks stored
	// without an id and that no transcript's event has been matched with yet.
	unnamed map[uint64]int
	// followed holds the sessions of which hooks have stored a start or the end of a turn.
	followed map[string]bool
	// proposed holds the time and summary of every note, once one is to be proposed.
	proposed map[string]bool

	batch  []byte
	queued int
	result *Result
}

// New reads which events the database already has. The root is the checkout.
func New(ctx context.Context, db *sql.DB, root string) (*Importer, error) {
	im := &Importer{
		ctx: ctx, db: db, root: root,
		seed: maphash.MakeSeed(), stored: map[uint64]struct{}{}, unnamed: map[uint64]int{}, followed: map[string]bool{},
	}
	rows, err := db.QueryContext(ctx, `SELECT coalesce(session, ''), key, kind = 'start' OR (kind = 'stop' AND coalesce(text, '') = '')
		FROM ecc_events WHERE key IS NOT NULL`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var session, key string
		var isHooks bool
		if err := rows.Scan(&session, &key, &isHooks); err != nil {
			return nil, err
		}
		if isHooks {
			im.followed[session] = true
		}
		im.stored[im.hash(session, key)] = struct{}{}
		if prefix, _, _ := strings.Cut(key, ":"); strings.HasPrefix(key, "~") {
			im.unnamed[im.hash(session, prefix)]++
		}
	}
	return im, rows.Err()
}

func (im *Importer) hash(session, key string) uint64 {
	return maphash.Comparable(im.seed, [2]string{session, key})
}

// add queues an event, unless a hook or an earlier import has stored it.
func (im *Importer) add(e activity.Event) error {
	if !e.Fits() {
		im.result.Bad++
		return nil
	}
	if e.Kind == activity.Rewind {
		return im.rewind(e)
	}
	key := im.hash(e.Session, e.Key)
	_, known := im.stored[key]
	im.stored[key] = struct{}{}
	if twin := im.hash(e.Session, e.UnnamedPrefix()); !known && im.unnamed[twin] > 0 {
		im.unnamed[twin]--
		known = true
	}
	if known {
		im.result.Known++
		return im.ctx.Err()
	}
	encoded, err := json.Marshal(e)
	if err != nil {
		return err
	}
	im.batch = append(append(im.batch, ','), encoded...)
	if im.queued++; im.queued < batchEvents && len(im.batch) < batchBytes {
		return nil
	}
	return im.flush()
}

// rewind is not stored, and so not counted. It needs the events before it.
func (im *Importer) rewind(e activity.Event) error {
	encoded, err := json.Marshal([]activity.Event{e})
	if err := errors.Join(err, im.flush()); err != nil {
		return err
	}
	_, err = eccsql.Text(im.ctx, im.db, "SELECT ecc_capture(?)", string(encoded))
	return err
}

func (im *Importer) flush() error {
	if im.queued == 0 {
		return nil
	}
	events, queued := "["+string(im.batch[1:])+"]", im.queued
	im.batch, im.queued = im.batch[:0], 0
	var before, added, kept int
	if err := im.db.QueryRowContext(im.ctx, "SELECT coalesce(max(seq), 0) FROM ecc_events").Scan(&before); err != nil {
		return err
	}
	ids, err := eccsql.Text(im.ctx, im.db, "SELECT ecc_capture(?)", events)
	if err != nil {
		return err
	}
	if err := im.db.QueryRowContext(im.ctx, countAdded, sql.Named("ids", ids), sql.Named("before", before)).Scan(&kept, &added); err != nil {
		return err
	}
	im.result.Events += added
	im.result.Known += kept - added
	im.result.Skipped += queued - kept
	return nil
}
