package checkout

import (
	"cmp"
	"errors"

	"ecc/core/note"
	"ecc/core/store"
)

// changed takes in a file that is new, or no longer as old knew it.
func (c *Checkout) changed(old, f file) error {
	before, after := old.served(), f.served()
	if old.ID == "" {
		var err error
		if before, _, err = note.Stored(c.db, f.ID); err != nil {
			return err
		}
	}
	edited := !note.Same(before, after)
	if err := c.record(f, edited); err != nil {
		return err
	}
	if old.ID != "" && f.Hash != old.Hash {
		if err := c.db.Exec(queries.Named("withdraw"), store.Args{"id": f.ID}); err != nil {
			return err
		}
	}
	if f.author == nil && f.Hash != old.Hash {
		if err := c.arrived(old, f, before); err != nil {
			return err
		}
	}
	if after.Live() && (edited || old.ID == "") {
		if err := c.db.Exec(queries.Named("add-uncompared"), store.Args{"checkout": c.name, "id": f.ID}); err != nil {
			return err
		}
	}
	author := *cmp.Or(f.author, &note.Actor{})
	if edited {
		if err := errors.Join(note.Journal(c.db, author, "sync", before, after), replaceProposals(c.db, after)); err != nil {
			return err
		}
	}
	if f.author != nil && f.Hash != "" {
		args := store.Args{"hash": f.Hash, "assistant": author.Assistant, "session": author.Session}
		if err := c.db.Exec(queries.Named("add-unapproved"), args); err != nil {
			return err
		}
	}
	if f.pending == nil {
		return nil
	}
	f.pending.InFile = true
	_, err := note.Propose(c.db, author, after, *f.pending)
	return err
}

// replaceProposals supersedes the proposals, which have no file, that an approved file replaces.
func replaceProposals(db *store.DB, n note.Note) error {
	for _, id := range n.Targets(note.Replaces) {
		old, _, err := note.Stored(db, id)
		if err == nil && n.Status == note.Approved && old.Status == note.Proposed && !old.Filed {
			err = restate(db, old, note.Superseded, n.Reason)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removed takes in a file's deletion. The note is retired only once no worktree has it.
func (c *Checkout) removed(old file) error {
	if err := c.arrived(old, file{}, note.Note{}); err != nil {
		return err
	}
	held, err := c.drop(old.ID)
	if held || err != nil {
		return err
	}
	row, _, err := note.Stored(c.db, old.ID)
	switch {
	case err != nil:
		return err
	case c.personal():
		// The row was only a copy, and the user may have asked to forget it.
		return errors.Join(note.Erase(c.db, row), c.db.OweScrub())
	case row.Live():
		return restate(c.db, row, note.Retired, "its file was removed")
	}
	return restate(c.db, row, row.Status, row.ArchiveReason)
}

// restate gives a note that has no file a new status.
func restate(db *store.DB, before note.Note, status, reason string) error {
	after := before
	after.Status, after.ArchiveReason, after.Filed = status, reason, false
	after, err := note.Put(db, after)
	if err != nil {
		return err
	}
	return note.Journal(db, note.Actor{}, "sync", before, after)
}
