package tests

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rogpeppe/go-internal/testscript"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// scriptCommands are what scripts can do beyond testscript's own commands.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	// project sets ecc up in the current folder, for no assistant.
	"project": func(ts *testscript.TestScript, _ bool, _ []string) {
		db, err := eccsql.Create(&project.Project{Root: ts.MkAbs(".")})
		ts.Check(err)
		ts.Check(db.Close())
	},
	// keep NAME PATTERN sets a variable to the pattern's last group in stdout, or its whole match.
	"keep": func(ts *testscript.TestScript, _ bool, args []string) {
		match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
		if match == nil {
			ts.Fatalf("no match for %q in stdout", args[1])
		}
		ts.Setenv(args[0], match[len(match)-1])
	},
	// holds TEXT FOLDER passes if some file below the folder has those bytes.
	"holds": func(ts *testscript.TestScript, negated bool, args []string) {
		holder := ""
		ts.Check(filepath.WalkDir(ts.MkAbs(args[1]), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			data, err := os.ReadFile(path)
			if bytes.Contains(data, []byte(args[0])) {
				holder = path
			}
			return err
		}))
		if (holder != "") == negated {
			ts.Fatalf("%q is held by %q", args[0], holder)
		}
	},
}
