package doctor

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"github.com/mattn/go-sqlite3"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

const (
	// maxGap bounds the search for the next readable event. Steps grow with the
	// gap, so the search is short and overshoots by at most one part in gapParts.
	maxGap   = 10_000_000
	gapParts = 200

	eventsQuery = `
		SELECT seq, worktree, json_object('kind', kind, 'text', text, 'session', session, 'assistant', assistant, 'time', time,
		  'key', key, 'path', path, 'exit', exit, 'output', output, 'item', item, 'status', status)
		FROM ecc_events WHERE seq > ? ORDER BY seq LIMIT 1000`
	proposalsQuery = `
		SELECT type, summary, json_patch('{}', json_object('detail', detail, 'tags', json(tags), 'reason', reason,
		  'assistant', assistant, 'session', session))
		FROM ecc_notes WHERE status = 'proposed'`
)

// refusals are the two private tables that no function can fill again. Without them an
// import would bring back what a person erased, and a note file that an assistant wrote would count as approved.
var refusals = []struct{ read, write string }{
	{"SELECT id FROM ecc_forgotten", "INSERT OR IGNORE INTO ecc_forgotten VALUES (?)"},
	{"SELECT hash, assistant, session FROM ecc_note_unapproved", "INSERT OR IGNORE INTO ecc_note_unapproved VALUES (?, ?, ?)"},
}

// A salvage copies what can be read from one database to another. An error in
// reading means that some rows are lost, and is no reason to stop.
type salvage struct {
	from, to *sql.DB
	roots    map[string]string
}

type salvaged struct{ events, proposals int }

func (s salvage) run(ctx context.Context) (saved salvaged, err error) {
	for _, table := range refusals {
		_, rows, _ := eccsql.Rows(ctx, s.from, table.read)
		for _, row := range rows {
			if _, err := s.write(ctx, table.write, row...); err != nil {
				return saved, err
			}
		}
	}
	if saved.events, err = s.events(ctx); err != nil {
		return saved, err
	}
	if _, err := s.write(ctx, "SELECT ecc_sync()"); err != nil {
		return saved, err
	}
	_, rows, _ := eccsql.Rows(ctx, s.from, proposalsQuery)
	for _, row := range rows {
		stored, err := s.write(ctx, "SELECT ecc_remember(?, ?, ?)", row...)
		if err != nil {
			return saved, err
		}
		if stored {
			saved.proposals++
		}
	}
	return saved, nil
}

// write reports whether the new database took a row. It refuses one that the
// damage garbled; only a fault of its own, such as a full disk, is an error.
func (s salvage) write(ctx context.Context, statement string, arguments ...any) (bool, error) {
	_, _, err := eccsql.Rows(ctx, s.to, statement, arguments...)
	if cause, ok := errors.AsType[sqlite3.Error](err); ok && (cause.Code == sqlite3.ErrError || cause.Code == sqlite3.ErrConstraint) {
		return false, nil
	}
	return err == nil, err
}

func (s salvage) events(ctx context.Context) (saved int, err error) {
	if _, err := s.from.ExecContext(ctx, "SELECT 1 FROM ecc_events LIMIT 0"); err != nil {
		return 0, ctx.Err() // Not even the table is left.
	}
	for after, gap := int64(0), int64(0); gap < maxGap; {
		batch, last, whole := s.readEvents(ctx, after+gap)
		switch {
		case ctx.Err() != nil:
			return saved, ctx.Err()
		case len(batch) > 0:
			stored, err := s.capture(ctx, batch)
			if err != nil {
				return saved, err
			}
			saved, after, gap = saved+stored, last, 0
		case whole:
			return saved, nil
		default:
			gap += 1 + gap/gapParts
		}
	}
	return saved, nil
}

// readEvents returns events that follow seq after, the seq of the last, and whether it met no damage.
func (s salvage) readEvents(ctx context.Context, after int64) (batch []eccsql.Options, last int64, whole bool) {
	rows, err := s.from.QueryContext(ctx, eventsQuery, after)
	if err != nil {
		return nil, after, false
	}
	defer rows.Close()
	for last = after; rows.Next(); {
		var (
			seq      int64
			worktree sql.NullString
			fields   []byte
			event    eccsql.Options
		)
		if rows.Scan(&seq, &worktree, &fields) != nil || seq <= last || json.Unmarshal(fields, &event) != nil {
			return batch, last, false
		}
		event["root"] = s.roots[worktree.String]
		batch, last = append(batch, event), seq
	}
	return batch, last, rows.Err() == nil
}

// capture stores a batch, halving it until the events that are refused stand alone.
func (s salvage) capture(ctx context.Context, batch []eccsql.Options) (int, error) {
	events := make([]string, len(batch))
	for i, event := range batch {
		events[i] = event.String()
	}
	stored, err := s.write(ctx, "SELECT ecc_capture(?)", "["+strings.Join(events, ",")+"]")
	switch {
	case stored:
		return len(batch), nil
	case err != nil || len(batch) == 1:
		return 0, err
	}
	first, err := s.capture(ctx, batch[:len(batch)/2])
	if err != nil {
		return first, err
	}
	second, err := s.capture(ctx, batch[len(batch)/2:])
	return first + second, err
}

// worktreeRoots maps Git's name for each linked worktree to its folder.
func worktreeRoots(p *project.Project) map[string]string {
	roots := map[string]string{}
	list, _ := p.Main().Git("worktree", "list", "--porcelain") // Outside Git there are none.
	for line := range strings.Lines(list) {
		if dir, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree "); ok {
			if checkout, err := p.Checkout(dir); err == nil {
				roots[checkout.Worktree] = checkout.Dir
			}
		}
	}
	return roots
}
