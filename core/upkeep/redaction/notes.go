package redaction

import (
	"encoding/json"

	"ecc/core/note"
	"ecc/core/store"
	"ecc/internal/text"
)

// notes redacts the rows of proposals and approved notes alike. A note file is redacted
// whenever it is read, so the row then says what a new reading would.
func (p *pass) notes() error {
	for after := ""; ; {
		ids, err := store.All[string](p.db, queries.Named("next-notes"), store.Args{"after": after, "limit": batch})
		if err != nil || len(ids) == 0 {
			return err
		}
		after = ids[len(ids)-1]
		for _, id := range ids {
			if err := p.note(id); err != nil {
				return err
			}
		}
	}
}

func (p *pass) note(id string) error {
	if _, isChanged, err := p.redactedNote(id); err != nil || !isChanged {
		return err
	}
	files, err := store.All[string](p.db, queries.Named("note-files"), store.Args{"id": id})
	if err != nil {
		return err
	}
	p.Notes++
	p.Files = append(p.Files, files...)
	return p.write(func() error {
		n, isChanged, err := p.redactedNote(id) // Again, now that no other process can change it.
		if err == nil && isChanged {
			_, err = note.Put(p.db, n)
		}
		return err
	})
}

// redactedNote goes through the note's JSON, so that its row and its copies in the journal come out the same.
func (p *pass) redactedNote(id string) (n note.Note, isChanged bool, err error) {
	n, found, err := note.Stored(p.db, id)
	if err != nil || !found {
		return n, false, err
	}
	stored, err := text.JSON(n)
	if err != nil {
		return n, false, err
	}
	redacted := redactJSON(stored)
	if redacted == stored {
		return n, false, nil
	}
	err = json.Unmarshal([]byte(redacted), &n)
	return n, true, err
}
