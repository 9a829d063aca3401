package redaction

import (
	"encoding/json"
	"fmt"
	"strings"

	"ecc/core/event/redact"
	"ecc/core/handoff"
	"ecc/core/store"
	"ecc/internal/text"
)

// A column holds text that quotes notes or events. It can outlive them, as a handoff does its pruned events.
type column struct {
	table, name string
	key         string // an indexed column to go through the table by
	redact      func(string) string
}

var columns = []column{
	{"ecc_note_file", "note", "rowid", redactJSON},
	{"ecc_note_original", "text", "rowid", redactFile},
	{"ecc_note_arrival", "earlier", "rowid", redactJSON},
	{"ecc_note_change", "patch", "rowid", redactJSON},
	{"ecc_note_change", "base", "rowid", redactJSON},
	{"ecc_note_audit", `"before"`, "rowid", redactJSON},
	{"ecc_note_audit", `"after"`, "rowid", redactJSON},
	{"ecc_handoff", "state", "rowid", redactJSON},
	{"ecc_handoff", "settled", "rowid", redactJSON},
	{"ecc_wording", "headline", "rowid", redact.Text},
	{"ecc_wording", "wording", "rowid", redactJSON},
	{"ecc_fix", "commands", "signature", redactJSON},
	{"ecc_node", "label", "id", redact.Text},
}

// The statements for a column, whose table, name and key fill them in.
const (
	selectCopies = `SELECT CAST(%[3]s AS TEXT) AS key, %[2]s AS text FROM %[1]s
		WHERE %[3]s IN (SELECT %[3]s FROM %[1]s WHERE %[3]s > :after ORDER BY %[3]s LIMIT :limit) ORDER BY %[3]s`
	// A row that another process has changed meanwhile was written under today's rules, and is left alone.
	updateCopy = `UPDATE %[1]s SET %[2]s = :new WHERE %[3]s = :key AND %[2]s = :old`
)

func (p *pass) copies() error {
	for _, c := range columns {
		if err := p.column(c); err != nil {
			return fmt.Errorf("redact %s: %w", c.table, err)
		}
	}
	return nil
}

func (p *pass) column(c column) error {
	after := ""
	if c.key == "rowid" {
		after = "0"
	}
	for {
		query := fmt.Sprintf(selectCopies, c.table, c.name, c.key)
		rows, err := store.All[struct{ Key, Text string }](p.db, query, store.Args{"after": after, "limit": batch})
		if err != nil || len(rows) == 0 {
			return err
		}
		after = rows[len(rows)-1].Key
		var changes []store.Args
		for _, row := range rows {
			if redacted := c.redact(row.Text); redacted != row.Text {
				changes = append(changes, store.Args{"key": row.Key, "old": row.Text, "new": redacted})
			}
		}
		if len(changes) == 0 {
			continue
		}
		if err := p.write(func() error { return p.update(c, changes) }); err != nil {
			return err
		}
		p.Copies += len(changes)
	}
}

func (p *pass) update(c column, changes []store.Args) error {
	for _, change := range changes {
		if err := p.db.Exec(fmt.Sprintf(updateCopy, c.table, c.name, c.key), change); err != nil {
			return err
		}
	}
	return p.removeHandoffFile()
}

// removeHandoffFile deletes what may be one more copy. The end of the next turn writes it again.
func (p *pass) removeHandoffFile() error {
	if p.db.Project() == nil {
		return nil
	}
	files, err := p.db.Project().Main().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	return files.RemoveAll(handoff.File)
}

// redactFile leaves a file without secrets byte for byte as it is, with its line ends.
func redactFile(content string) string {
	typed := strings.ReplaceAll(text.Decode([]byte(content)), "\r\n", "\n")
	if redacted := redact.Text(typed); redacted != typed {
		return redacted
	}
	return content
}

// redactJSON redacts each string of a JSON text, and leaves every other byte as it is.
func redactJSON(document string) string {
	var out strings.Builder
	decoder := json.NewDecoder(strings.NewReader(document))
	done := 0
	for {
		before := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return out.String() + document[done:]
		}
		s, isString := token.(string)
		if redacted := redact.Text(s); isString && redacted != s {
			quoted, _ := text.JSON(redacted) // A string always encodes.
			out.WriteString(document[done:before+strings.IndexByte(document[before:], '"')] + quoted)
			done = int(decoder.InputOffset())
		}
	}
}
