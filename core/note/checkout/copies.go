package checkout

import (
	"os"
	"path"
	"slices"

	"ecc/core/store"
	"ecc/internal/config"
	"ecc/internal/project"
)

// copiesFolder, in the user's data folder, has a file for each database that holds copies of personal notes.
// The file's text is the database's path.
const copiesFolder = "copies"

// enrol lists this database among those that hold copies. A sandbox may forbid that, and then
// an erased note leaves this database at its own next sync.
func (c *Checkout) enrol() {
	if !c.personal() {
		return
	}
	data := project.Checkout{Dir: c.folder.Base}
	name := path.Join(copiesFolder, store.DerivedID("db", c.db.Filename()))
	if _, err := data.ReadText(name); err != nil {
		_ = data.Replace(name, []byte(c.db.Filename()), 0o600)
	}
}

// OtherCopies returns the databases of the user's other projects that hold copies of personal notes.
func OtherCopies(db *store.DB) []string {
	data := project.Checkout{Dir: config.DataDir()}
	entries, _ := os.ReadDir(path.Join(data.Dir, copiesFolder)) // Without the folder there are none.
	var paths []string
	for _, entry := range entries {
		database, err := data.ReadText(path.Join(copiesFolder, entry.Name()))
		if err != nil || database == db.Filename() {
			continue
		}
		if _, err := os.Stat(database); err == nil {
			paths = append(paths, database)
		}
	}
	slices.Sort(paths)
	return paths
}
