// Package ecc holds the database schema. To read the code, start at
// sql/function/table.go, the table of SQL functions, and follow a row into core.
package ecc

import _ "embed" // For the schema.

// Schema creates the current format in an empty database.
//
//go:embed schema.sql
var Schema string

// ToFormat2 migrates a database of format 1.
//
//go:embed migrations/2.sql
var ToFormat2 string
