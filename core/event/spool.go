package event

import (
	"encoding/json"
	"fmt"
	"slices"

	"ecc/core/store"
	"ecc/internal/project"
)

// maxDrain bounds the files that one capture takes on, so that a hook stays quick.
const maxDrain = 200

// A spool is redacted events that wait in files. They already have their ids, so
// storing one twice, after a kill or by two processes, is harmless.
type spool struct {
	files  []string
	events []Event
}

// Spool leaves events for a later Capture to store. It needs no database.
func Spool(p *project.Project, inputs []Input, now store.Time) error {
	if err := validateAll(inputs); err != nil {
		return err
	}
	db := store.Unopened(p, now)
	events, _, err := cleanAll(db, inputs)
	if err != nil {
		return err
	}
	return writeSpool(db, events)
}

func writeSpool(db *store.DB, events []Event) error {
	if len(events) == 0 {
		return nil
	}
	records := make([]Portable, len(events))
	for i, e := range events {
		records[i] = e.Portable()
	}
	data, err := json.Marshal(records)
	if err == nil {
		name := fmt.Sprintf("%s/%d-%s.json", project.SpoolFolder, int64(db.Now), events[0].ID)
		err = db.Project().Private().Replace(name, data)
	}
	if err != nil {
		return fmt.Errorf("spool the event: %w", err)
	}
	return nil
}

// Spooled returns the files that wait to be stored, oldest first.
func Spooled(db *store.DB) []string {
	if db.Project() == nil {
		return nil
	}
	return db.Project().Private().Glob(project.SpoolFolder + "/*.json")
}

// readSpool passes over a file that it cannot read; ecc_status goes on counting it.
// Inside the caller's transaction it takes nothing, since that may be rolled back.
func readSpool(db *store.DB) (s spool) {
	names := Spooled(db)
	if len(names) == 0 || db.Alone() != nil {
		return s
	}
	files, err := db.Project().Private().Files()
	if err != nil {
		return s
	}
	defer files.Close()
	for _, name := range names {
		if len(s.files) == maxDrain {
			break
		}
		var records []Portable
		if data, err := files.ReadFile(name); err != nil || json.Unmarshal(data, &records) != nil {
			continue
		}
		s.files = append(s.files, name)
		for _, r := range records {
			if r.Time = store.Time(r.Millis); slices.Contains(inputKinds, r.Kind) {
				s.events = append(s.events, r.Event)
			}
		}
	}
	return s
}

// remove deletes the files once their events are committed. One that stays is only read again.
func (s spool) remove(db *store.DB) {
	for _, name := range s.files {
		_ = db.Project().Private().Remove(name)
	}
}
