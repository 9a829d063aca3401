package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

func backupCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database to a new file, safely even while assistants write",
		Long: "Copy the database to a new file, safely even while assistants write.\n" +
			"To restore it, close the assistants, delete .engram-cc/ecc.db* and copy the file to .engram-cc/ecc.db.\n" +
			"In a Git project, the database that it replaces is kept, and ecc doctor says where.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path, err := filepath.Abs(args[0])
			if err == nil {
				err = a.backup(path)
			}
			switch {
			case errors.Is(err, fs.ErrExist):
				return fmt.Errorf("%s is already there (name a new file)", path)
			case err != nil:
				return err
			case a.json:
				return printJSON(map[string]string{"path": path})
			}
			say("Saved to %s", path)
			return nil
		},
	})
}

func (a *app) backup(path string) error {
	db, err := a.db()
	if err != nil {
		return err
	}
	// Made here so that it is as private as the database, and never replaces anything.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err = file.Close(); err == nil {
		_, err = db.ExecContext(a.ctx, "VACUUM INTO ?", path)
	}
	if err == nil { // A restored copy must let hooks write side by side, as the original does.
		_, err = db.ExecContext(a.ctx, "ATTACH ? AS copy; PRAGMA copy.journal_mode = WAL; DETACH copy", path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
