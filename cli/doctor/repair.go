package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// rebuild sets the damaged database aside and fills a new one: events and
// proposals from what can still be read, approved notes from their Markdown.
func rebuild(ctx context.Context, p *project.Project) Check {
	const name = "repair"
	kept, err := setAside(p, time.Now())
	if err != nil {
		return failed(name, err, "close the assistants, make "+p.Private().Path("")+" writable, and try again")
	}
	saved, err := refill(ctx, p, kept)
	if err != nil {
		return failed(name, fmt.Errorf("the damaged file is kept as %s, but: %w", kept, err),
			"mend that, move the file back to "+p.DatabasePath()+", and try again")
	}
	return passed(name, fmt.Sprintf("saved %d events and %d proposals, and read the approved notes again; "+
		"the damaged file is kept as %s, for you to delete", saved.events, saved.proposals, kept))
}

// setAside renames the database, its log and the failures that it caused, and returns its new path.
func setAside(p *project.Project, now time.Time) (string, error) {
	path := p.DatabasePath()
	kept := path + ".damaged-" + now.UTC().Format("20060102T150405.000Z")
	// The log goes first: a hook that finds no database deletes it.
	for _, move := range [][2]string{
		{path + "-wal", kept + "-wal"}, {path, kept}, {p.Private().Path(project.Failures), kept + ".log"},
	} {
		if err := os.Rename(move[0], move[1]); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}

func refill(ctx context.Context, p *project.Project, damaged string) (salvaged, error) {
	db, err := eccsql.Create(p)
	if err != nil {
		return salvaged{}, err
	}
	defer db.Close()
	old, discard, err := openCopy(ctx, damaged)
	if err != nil {
		return salvaged{}, err
	}
	defer discard()
	if err := lendViews(ctx, db, old); err != nil {
		return salvaged{}, err
	}
	s := salvage{from: old, to: db, roots: worktreeRoots(p)}
	return s.run(ctx)
}
