package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"
)

func pathCommand(a *app) *cobra.Command {
	var extension bool
	c := &cobra.Command{
		Use:     "path",
		Short:   "Print the path of the database, or of the loadable library",
		Example: `  sqlite3 -cmd ".load $(ecc path --extension)" "$(ecc path)"`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			find := a.databasePath
			if extension {
				find = libraryPath
			}
			path, err := find()
			switch {
			case err != nil:
				return err
			case a.json:
				return printJSON(map[string]string{"path": path})
			}
			say("%s", path)
			return nil
		},
	}
	c.Flags().BoolVar(&extension, "extension", false, "print the library's path")
	return a.withJSON(c)
}

// databasePath makes a missing database, which another program would make readable to all and without WAL.
func (a *app) databasePath() (string, error) {
	p, _, err := a.project()
	if err != nil {
		return "", err
	}
	_, err = a.db()
	return p.DatabasePath(), err
}

// libraryPath looks beside the program, then in the lib folder next to its own.
func libraryPath() (string, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return "", err
	}
	name := "ecc.so"
	switch runtime.GOOS {
	case "darwin":
		name = "ecc.dylib"
	case "windows":
		name = "ecc.dll"
	}
	for _, dir := range []string{".", "../lib"} {
		path := filepath.Join(filepath.Dir(program), dir, name)
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not beside %s or in ../lib (install ecc again)", name, program)
}
