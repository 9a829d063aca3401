package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

type fileReport struct {
	OK                                  bool
	Added, Changed, Removed, Unapproved []string
	Broken                              []struct {
		Path, Message string
		Line          int
	}
}

func syncCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "sync",
		Short: "Read the note files into the database",
		Long: "Read the note files into the database, as every session start does, and follow Git's renames of the\n" +
			"files that notes refer to. It exits with 1 if a file had to be skipped; the others are still read.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report, err := a.reportFiles("SELECT ecc_sync(?)")
			if len(report.Broken) > 0 {
				return fmt.Errorf("skipped %s", count(len(report.Broken), "file"))
			}
			return err
		},
	})
}

func verifyCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "verify",
		Short: "List the note files that changed outside ecc",
		Long:  "List the note files whose hash is not the one ecc last read or wrote. It changes nothing, and exits\nwith 1 if there are any.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report, err := a.reportFiles("SELECT ecc_verify(?)")
			if err == nil && !report.OK {
				return errors.New("the files differ from the database (ecc sync reads them; what is unapproved waits for a person)")
			}
			return err
		},
	})
}

func (a *app) reportFiles(query string) (r fileReport, err error) {
	raw, err := fetch[json.RawMessage](a, query, eccsql.Options{"root": a.checkout()}.String())
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(raw, &r); err != nil || a.json {
		return r, errors.Join(err, printJSON(raw))
	}
	for i, paths := range [][]string{r.Added, r.Changed, r.Removed, r.Unapproved} {
		for _, path := range paths {
			say("%-10s  %s", []string{"added", "changed", "removed", "unapproved"}[i], path)
		}
	}
	for _, file := range r.Broken {
		warn("%s:%d: %s", file.Path, file.Line, file.Message)
	}
	if r.OK {
		say("The note files and the database agree.")
	}
	return r, nil
}
