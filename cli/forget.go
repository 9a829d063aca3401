package cli

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"ecc/internal/config"
	"ecc/internal/project"
	eccsql "ecc/sql"
)

func forgetCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "forget ID",
		Short: "Erase an event, a session or a note for good",
		Long: "Erase an event, a session or a note for good, with all that was derived from it. It cannot be undone.\n" +
			"To take a note out of use and keep its history, use ecc retire.",
		Args: cobra.ExactArgs(1),
	}
	options := a.changeFlags(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		result, err := fetch[forgotten](a, "SELECT ecc_forget(?, ?)", args[0], options().String())
		if err != nil {
			return err
		}
		var failures []error
		for _, path := range result.Projects {
			failures = append(failures, a.eraseInProject(path))
		}
		for _, path := range result.SetAside {
			failures = append(failures, a.eraseSetAside(path, args[0]))
		}
		if a.json {
			failures = append(failures, printJSON(result.forgottenHere))
		} else {
			result.print()
			if config.Load(nil).Remote != "" {
				say("Run ecc push to erase it from your remote and your other machines.")
			}
		}
		return errors.Join(failures...)
	}
	return c
}

type forgotten struct {
	forgottenHere
	Projects []string `json:"projects"`
	SetAside []string `json:"set_aside"`
}

type forgottenHere struct {
	Events  int      `json:"events"`
	Notes   int      `json:"notes"`
	Kept    []string `json:"kept"`
	Warning string   `json:"warning,omitempty"`
}

func (f forgottenHere) print() {
	say("Erased %s and %s.", count(f.Events, "event"), count(f.Notes, "note"))
	if len(f.Kept) > 0 {
		warn("these approved notes rest on what was erased, and stay until you forget them too: %s", strings.Join(f.Kept, ", "))
	}
	if f.Warning != "" {
		warn("%s", f.Warning)
	}
}

// eraseInProject has another project notice that a personal note's file is gone.
func (a *app) eraseInProject(path string) error {
	p := project.OfDatabase(path)
	if p == nil {
		return nil
	}
	db, err := eccsql.OpenFound(p, eccsql.DefaultWait)
	if err != nil {
		return fmt.Errorf("a copy may be left in %s: %w", path, err)
	}
	return a.eraseCopy(db, path, "SELECT ecc_sync()")
}

func (a *app) eraseSetAside(path, id string) error {
	if strings.HasPrefix(filepath.Base(path), project.DamagedPrefix) {
		return fmt.Errorf("a copy may be left in %s, whose repair did not save all it could (delete it if you miss nothing)", path)
	}
	// A personal note is in no view, and ecc_forget refuses an id that is not there.
	const isThere = `SELECT EXISTS (SELECT 1 FROM ecc_event WHERE ?1 IN (id, session)) OR EXISTS (SELECT 1 FROM ecc_note WHERE id = ?1)`
	db := eccsql.Open(path, eccsql.DefaultWait)
	found, err := eccsql.Text(a.ctx, db, isThere, id)
	if err = errors.Join(err, db.Close()); err == nil && found == "0" {
		return nil
	}
	return a.eraseCopy(eccsql.Open(path, eccsql.DefaultWait), path, "SELECT ecc_forget(?)", id)
}

// eraseCopy runs the statement that takes an erased record out of another database, and closes that.
func (a *app) eraseCopy(db *sql.DB, path, statement string, args ...any) error {
	defer db.Close()
	if _, err := eccsql.Text(a.ctx, db, statement, args...); err != nil {
		return fmt.Errorf("a copy may be left in %s: %w", path, err)
	}
	return nil
}
