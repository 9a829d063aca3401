package checkout

import (
	"strings"
	"unicode/utf8"

	"ecc/core/event/redact"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
	"ecc/core/store"
	"ecc/internal/text"
)

// keepOriginal stores a file's text, so that it can be put back after an assistant has changed or deleted it.
// Like all that is stored it is redacted.
func (c *Checkout) keepOriginal(id string, data []byte) error {
	typed := strings.ReplaceAll(text.Decode(data), "\r\n", "\n")
	kept := redact.Text(typed)
	if kept == typed && utf8.Valid(data) {
		kept = string(data)
	}
	return c.db.Exec(queries.Named("keep-original"), store.Args{"id": id, "hash": digest(data), "text": kept})
}

// original returns the last version of a file that counted, and whether these are its very bytes.
// They are not if it had words that ecc redacts, and Git does not have it either.
func (c *Checkout) original(f file) (data []byte, exact bool, err error) {
	kept, found, err := store.One[string](c.db, queries.Named("original"), store.Args{"id": f.ID, "hash": f.Counted})
	if err != nil {
		return nil, false, err
	}
	anew, err := notefile.Format(f.Note)
	if err != nil {
		return nil, false, err
	}
	versions := []string{kept, string(anew)}
	if digest([]byte(kept)) != f.Counted && !c.personal() {
		versions = append(versions, coderef.Versions(c.Dir(), c.show(f.Path))...)
	}
	for _, version := range versions {
		// Git may have checked it out with other line endings than it stores.
		for _, data := range []string{version, strings.ReplaceAll(version, "\n", "\r\n")} {
			if digest([]byte(data)) == f.Counted {
				return []byte(data), true, nil
			}
		}
	}
	if _, fault := notefile.Parse(f.Path, []byte(kept)); found && fault == nil {
		return []byte(kept), false, nil
	}
	return anew, false, nil
}
