package checkout

import (
	"path/filepath"
	"slices"

	"ecc/core/store"
	"ecc/internal/projects"
)

// enrol makes sure that OtherCopies will find this database. A sandbox may forbid that, and then
// an erased note leaves this database at its own next sync.
func (c *Checkout) enrol() {
	if c.personal() {
		projects.Enrol(c.db.Project())
	}
}

// OtherCopies returns the databases of the user's other projects, which may hold copies of personal notes.
func OtherCopies(db *store.DB) []string {
	own, _ := filepath.EvalSymlinks(db.Filename()) // It is open, and so it is there.
	return slices.DeleteFunc(projects.Known(), func(database string) bool { return database == own })
}
