package eccsql

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"ecc/internal/project"
)

// Merged adds up what ecc_merge reports.
type Merged struct {
	Events    int    `json:"events"`
	Proposals int    `json:"proposals"`
	Updated   int    `json:"updated"`
	Known     int    `json:"known"`
	Skipped   int    `json:"skipped"`
	Erased    Erased `json:"erased"`
}

// Erased is what a merge erased, because the other database had.
type Erased struct {
	Events int `json:"events"`
	Notes  int `json:"notes"`
	// Kept are the approved notes that rest on the erased events.
	Kept    []string `json:"kept,omitempty"`
	Warning string   `json:"warning,omitempty"`
}

// Add merges one pack into db, and counts it. The options are those of ecc_merge.
func (m *Merged) Add(ctx context.Context, db *sql.DB, pack string, options Options) error {
	answer, err := Text(ctx, db, "SELECT ecc_merge(?, ?)", pack, options.String())
	if err != nil {
		return err
	}
	var one struct {
		Merged
		Erased struct {
			Erased
			SetAside []string `json:"set_aside"`
		} `json:"erased"`
	}
	if err := json.Unmarshal([]byte(answer), &one); err != nil {
		return err
	}
	m.Events += one.Events
	m.Proposals += one.Proposals
	m.Updated += one.Updated
	m.Known += one.Known
	m.Skipped += one.Skipped
	m.Erased.Events += one.Erased.Events
	m.Erased.Notes += one.Erased.Notes
	m.Erased.Kept = append(m.Erased.Kept, one.Erased.Kept...)
	if one.Erased.Warning != "" {
		m.Erased.Warning = one.Erased.Warning
	}
	for _, path := range one.Erased.SetAside {
		if err := eraseSetAside(ctx, path, pack); err != nil {
			m.Erased.Warning = fmt.Sprintf("a copy may be left in %s: %v", path, err)
		}
	}
	return nil
}

// eraseSetAside gives a pack of erasures to a database that went out of use.
func eraseSetAside(ctx context.Context, path, pack string) error {
	if strings.HasPrefix(filepath.Base(path), project.DamagedPrefix) {
		return errors.New("its repair did not save all it could (delete it if you miss nothing)")
	}
	db := Open(path, DefaultWait)
	_, err := Text(ctx, db, "SELECT ecc_merge(?)", pack)
	return errors.Join(err, db.Close())
}

// Merge gives into all the history of from, which loses its record of what it has pushed.
// Doing it again, as after a kill, adds nothing twice. The options are those of ecc_merge.
func Merge(ctx context.Context, from, into *sql.DB, options Options) (Merged, error) {
	var merged Merged
	held := any("[]")
	for number := 1; ; number++ {
		pack, err := Text(ctx, from, "SELECT ecc_pack(?, ?)", strconv.Itoa(number), held)
		if err != nil || pack == "" {
			return merged, err
		}
		if err := merged.Add(ctx, into, pack, options); err != nil {
			return merged, err
		}
		held = nil
	}
}
