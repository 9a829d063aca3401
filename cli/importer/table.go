package importer

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"ecc/internal/date"
)

// tableSections are those in which a table is about the record itself, and not about the options that it weighs.
var tableSections = []string{"status", "metadata", "meta", "details", "summary", "overview"}

// readTable takes a status and a date from a table of names and values, laid out in rows or in columns.
func readTable(table ast.Node, body []byte, fields map[string]string) {
	var rows [][]string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, strings.Trim(string(cell.Lines().Value(body)), "*_`: "))
		}
		rows = append(rows, cells)
	}
	// A table of two by two reads both ways, so a value counts only if it fits its name.
	offer := func(name, value string) {
		name = strings.ToLower(name)
		if name == "status" && retiredBy(value) != "" {
			fields[name] = value
		}
		if name == "date" && isDate(value) {
			fields[name] = value
		}
	}
	for _, row := range rows {
		if len(row) == 2 {
			offer(row[0], row[1])
		}
	}
	if len(rows) == 2 && len(rows[0]) == len(rows[1]) { // With more rows it lists other records.
		for i, name := range rows[0] {
			offer(name, rows[1][i])
		}
	}
}

func isDate(value string) bool {
	_, err := date.Parse(value)
	return err == nil
}
