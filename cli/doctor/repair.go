package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ecc/cli/doctor/salvage"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

// rebuild sets the damaged database aside and fills a new one with all that can still be read.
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
	loss := "nothing was lost"
	if len(saved.incomplete) > 0 {
		loss = "rows may be lost from " + strings.Join(saved.incomplete, ", ")
	}
	return passed(name, fmt.Sprintf("saved %d events and %d notes; %s; the damaged file is kept as %s until you delete it, or erase or redact something",
		saved.Events, saved.Notes, loss, kept))
}

// setAside renames the database, its log and the failures that it caused, and returns its new path.
func setAside(p *project.Project, now time.Time) (string, error) {
	path := p.DatabasePath()
	kept := filepath.Join(filepath.Dir(path), project.DamagedPrefix+now.UTC().Format("20060102T150405.000Z"))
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

type salvaged struct {
	Events, Notes int
	incomplete    []string // tables
}

func refill(ctx context.Context, p *project.Project, damaged string) (saved salvaged, err error) {
	db, err := eccsql.Create(p)
	if err != nil {
		return saved, err
	}
	defer db.Close()
	if saved.incomplete, err = salvage.Run(ctx, damaged, db); err != nil {
		return saved, err
	}
	counts, err := eccsql.Text(ctx, db, "SELECT ecc_rebuild()")
	if err != nil {
		return saved, err
	}
	if _, err := eccsql.Text(ctx, db, "SELECT ecc_sync()"); err != nil {
		return saved, err
	}
	// From now on an erasure deletes the damaged file, since it cannot reach into it.
	if _, err := db.ExecContext(ctx, "INSERT INTO ecc_meta VALUES ('salvaged:' || ?1, ?1)", filepath.Base(damaged)); err != nil {
		return saved, err
	}
	err = json.Unmarshal([]byte(counts), &saved)
	return saved, err
}
