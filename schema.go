// Package ecc holds the database schema. To read the code, start at
// sql/function, the table of SQL functions, and follow a row into core.
package ecc

import (
	"embed"
	"io/fs"
)

//go:embed schema*.sql
var files embed.FS

// Schema returns the statements that create the current format in an empty database.
func Schema() string {
	names, _ := fs.Glob(files, "schema-*.sql")
	all := ""
	for _, name := range append([]string{"schema.sql"}, names...) {
		part, _ := files.ReadFile(name)
		all += string(part)
	}
	return all
}
