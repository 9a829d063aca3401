package checkout

import (
	"errors"
	"strings"

	"ecc/core/note"
	"ecc/core/note/notefile"
	"ecc/core/store"
)

// An arrival is a change to a file that a sync took for a person's. A hook reports a command only
// when it ends, so one that changes a file and then runs ecc sync is known too late, and must be taken back.
type arrival struct {
	Seq      int64
	ID, Path string
	Stamp    string     // "" if the file was deleted.
	Changed  store.Time // By the file system's clock.
	Earlier  file       // If the note had no file, Path is "", and Note is its row, if it had one.
}

// arrived records that old, or the note before if it had no file, has become f.
func (c *Checkout) arrived(old, f file, before note.Note) error {
	id, name := f.ID, f.Path
	if f.ID == "" {
		id, name = old.ID, old.Path
	}
	if old.ID == "" {
		old.Note = before
	}
	changed := store.At(c.folder.Changed(name))
	if changed < c.db.Now-longestCall {
		return nil
	}
	return c.db.Exec(queries.Named("add-arrival"), store.Args{
		"checkout": c.name, "id": id, "path": name, "stamp": f.Stamp, "changed": changed, "earlier": old,
	})
}

// mistaken returns the arrivals that an assistant's call has turned out to have caused, newest first.
func (c *Checkout) mistaken(entries []notefile.Entry) ([]arrival, error) {
	if ready, err := c.db.Ready(); !ready {
		return nil, err
	}
	arrivals, err := store.All[arrival](c.db, queries.Named("arrivals"), store.Args{"checkout": c.name, "since": c.db.Now - longestCall})
	if len(arrivals) == 0 {
		return nil, err
	}
	a, err := c.loadAuthors()
	if err != nil {
		return nil, err
	}
	stamps := map[string]string{}
	for _, entry := range entries {
		stamps[entry.Path] = entry.Stamp()
	}
	var found []arrival
	stands := map[string]bool{} // A later arrival of the note was a person's.
	for _, r := range arrivals {
		if stands[r.ID] {
			continue
		}
		isCurrent := stamps[r.Path] == r.Stamp
		author, err := a.find(r.Path, r.Changed, func(c call, _ grade, began start) bool {
			ranEcc := strings.Contains(c.Text, "ecc")
			if began.Previous == 0 {
				return ranEcc && isCurrent
			}
			return began.Previous <= r.Changed && (ranEcc || isCurrent)
		})
		if err != nil {
			return nil, err
		}
		if stands[r.ID] = author == nil; author != nil {
			found = append(found, r)
		}
	}
	return found, nil
}

// takeBack returns the database to what it knew before the arrivals, so that the files are read afresh.
func (c *Checkout) takeBack(arrivals []arrival) error {
	for _, r := range arrivals {
		if err := errors.Join(c.revert(r), c.db.Exec(queries.Named("drop-arrival"), store.Args{"seq": r.Seq})); err != nil {
			return err
		}
	}
	return nil
}

func (c *Checkout) revert(r arrival) error {
	row, _, err := note.Stored(c.db, r.ID)
	if err != nil {
		return err
	}
	if r.Earlier.Path != "" {
		return errors.Join(c.record(r.Earlier, true), note.Journal(c.db, note.Actor{}, "sync", row, r.Earlier.served()))
	}
	if held, err := c.drop(r.ID); held || err != nil {
		return err
	}
	if earlier := r.Earlier.Note; earlier.ID != "" && earlier.Status != note.Approved {
		return restate(c.db, earlier, earlier.Status, earlier.ArchiveReason)
	}
	return restate(c.db, row, note.Proposed, "")
}
