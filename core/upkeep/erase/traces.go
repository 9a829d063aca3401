package erase

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"ecc/core/index/lexical"
	"ecc/core/note/working"
	"ecc/core/store"
	"ecc/internal/config"
	"ecc/internal/project"
)

// Finish removes the last traces of an erasure that was cut short, that found the file in use,
// or that happened in another project. It does nothing if there is none, or if it cannot do it now.
func Finish(db *store.DB) error {
	isAlone := db.Alone() == nil
	if db.Project() == nil || !isAlone {
		return nil
	}
	if ready, err := db.Ready(); !ready {
		return err
	}
	if due, err := db.IsScrubDue(); !due {
		return err
	}
	_, err := db.Erase(func() error {
		return db.Write(func() error {
			return errors.Join(lexical.Purge(db), working.Remove(db), removeLeftovers(db, ""))
		})
	})
	working.Refresh(db)
	return err
}

// RemoveCopies deletes the files that may hold text which the database no longer does. Call it inside Write.
func RemoveCopies(db *store.DB) error { return errors.Join(removeLeftovers(db, ""), removeMirror(db)) }

// removeLeftovers deletes the files that may quote what is being erased, and that nothing needs:
// the drafts that killed writers left, and damaged databases from which a repair took all it could.
// id is what is being erased, if that is known. Call it inside Write, which keeps notes from being written.
func removeLeftovers(db *store.DB, id string) error {
	p := db.Project()
	if p == nil {
		return nil
	}
	salvaged, err := store.All[string](db, queries.Named("salvaged"), nil)
	if err != nil {
		return err
	}
	private := []string{"*.tmp"}
	for _, name := range salvaged {
		if strings.HasPrefix(name, project.DamagedPrefix) {
			private = append(private, name+"*")
		}
	}
	private = append(private, deadSpool(db, id)...)
	err = errors.Join(
		removeMatches(p.Private().Path(""), private...),
		removeMatches(p.Root, project.Folder+"/*.yaml.*.tmp", project.Folder+"/"+noteDrafts),
	)
	if data := config.DataDir(); data != "" {
		err = errors.Join(err, removeMatches(data, noteDrafts))
	}
	return err
}

// removeMirror deletes the copy of the person's remote, which the next push or pull fetches again.
func removeMirror(db *store.DB) error {
	if db.Project() == nil || config.MirrorDir(db.Project()) == "" {
		return nil
	}
	return os.RemoveAll(config.MirrorDir(db.Project()))
}

const noteDrafts = ".note-*"

// deadSpool returns the spool's files that will never be stored. A new draft may be a running hook's, so
// it goes only if it names what is being erased.
func deadSpool(db *store.DB, id string) []string {
	const longestHook = time.Minute
	private := db.Project().Private()
	var dead []string
	for _, name := range private.Glob(project.SpoolFolder + "/*") {
		text, err := private.ReadText(name)
		info, statErr := os.Stat(private.Path(name))
		if err != nil || statErr != nil {
			continue
		}
		isAbandoned := path.Ext(name) == ".tmp" && time.Since(info.ModTime()) > longestHook
		namesErased := id != "" && strings.Contains(text, `"`+id+`"`)
		if isAbandoned || namesErased {
			dead = append(dead, name)
		}
	}
	return dead
}

// removeMatches deletes what matches the patterns, and follows no link out of dir.
func removeMatches(dir string, patterns ...string) error {
	files, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer files.Close()
	for _, pattern := range patterns {
		names, _ := fs.Glob(files.FS(), pattern) // A bad pattern matches nothing.
		for _, name := range names {
			err = errors.Join(err, files.RemoveAll(name))
		}
	}
	return err
}

// setAside returns the databases that went out of use beside this one, and may hold what it lacks.
func setAside(db *store.DB) []string {
	if db.Project() == nil {
		return nil
	}
	private := db.Project().Private()
	var paths []string
	for _, prefix := range []string{project.ReplacedPrefix, project.DamagedPrefix} {
		for _, name := range private.Glob(prefix + "*Z") {
			paths = append(paths, private.Path(name))
		}
	}
	return paths
}
