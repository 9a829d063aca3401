package eccsql

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"time"

	"ecc/internal/project"
)

// maxHurriedBytes is what a hook can copy, on a slow disk too, well within its deadline.
// A larger database waits for the MCP server's start, or for any command.
const maxHurriedBytes = 32 << 20

// A move takes the databases that lie in a Git project's worktree into its private folder.
// It has three steps, each of which ends with a rename, so the next process can go on after a kill:
//
//	.engram-cc/ecc.db → .engram-cc/ecc.db.leaving → ecc.db.arrived → ecc.db
//
// The second step copies. A program that has opened the file and not yet read it would otherwise
// go on to write the same file with a log of its own. As it is, SQLite tells it that the file has moved.
type move struct {
	project   *project.Project
	private   project.Private
	isHurried bool
}

// run returns an error only if the project is left without a database that can be used.
func (m move) run() error {
	for _, path := range m.project.Strays() { // What a kill interrupted comes first.
		stray, isLeaving := strings.CutSuffix(path, project.LeavingSuffix)
		if !isLeaving {
			continue
		}
		if err := m.carry(stray); err != nil {
			return m.postpone(stray, err)
		}
	}
	if err := m.admit(); err != nil {
		return m.postpone(m.private.Path(project.Arrived), err)
	}
	for _, stray := range m.project.Strays() {
		if err := m.take(stray); err != nil {
			return m.postpone(stray, err)
		}
	}
	return nil
}

func (m move) take(stray string) error {
	if m.isTooLarge(stray) {
		return errUnderway
	}
	if err := detach(stray); err != nil {
		return err
	}
	if err := m.carry(stray); err != nil {
		return err
	}
	return m.admit()
}

// postpone decides what a failed step means. A project's only database is used where it is.
// A second one is out of use until it can be taken in, which the user must be told.
func (m move) postpone(file string, cause error) error {
	switch path := m.project.DatabasePath(); {
	case !exists(path):
		return fmt.Errorf("move %s into %s: %w", file, m.private.Path(""), cause)
	case path != file:
		const advice = "close the programs that have it open and run ecc doctor, or move it away"
		_ = LogFailure(m.project, "take in "+file, fmt.Errorf("%w (%s)", cause, advice)) // There is nowhere else to report to.
	}
	return nil
}

func (m move) isTooLarge(path string) bool {
	info, err := os.Stat(path)
	return m.isHurried && err == nil && info.Size() > maxHurriedBytes
}

// detach is the first step. It fails while another connection has the database open.
func detach(stray string) error {
	if err := os.Chmod(stray, 0o600); err != nil {
		return err
	}
	db := Open(stray, 0)
	defer db.Close()
	// Leaving WAL mode puts the log into the file, and only the sole connection may. The lock is then kept.
	_, err := db.ExecContext(context.Background(), "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; ROLLBACK")
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // There no open file can be renamed, which keeps the others out as well.
		db.Close()
	}
	if err := os.Rename(stray, stray+project.LeavingSuffix); err != nil {
		db.Close()
		return errors.Join(err, useLog(stray))
	}
	return errors.Join(removeLog(stray), remove(stray+".lock"))
}

// carry is the second step. If the copy fails, as on a full disk, it undoes the first.
func (m move) carry(stray string) error {
	leaving := stray + project.LeavingSuffix
	if m.isTooLarge(leaving) {
		return errUnderway
	}
	source, err := os.Open(leaving)
	if err != nil {
		return err
	}
	err = errors.Join(removeLog(m.private.Path(project.Arrived)), m.private.Copy(project.Arrived, source), source.Close())
	if err == nil {
		return os.Remove(leaving)
	}
	if exists(stray) {
		return err
	}
	if undoErr := os.Rename(leaving, stray); undoErr != nil {
		return errors.Join(err, undoErr)
	}
	return errors.Join(err, useLog(stray))
}

// admit is the third step. If the project has a database already, a copy of that database is a
// restored backup, and takes its place. Of two that were begun apart, the larger takes in the
// other's records. The one that goes out of use is kept.
func (m move) admit() error {
	arrived, own := m.private.Path(project.Arrived), m.private.Path(project.Database)
	info, err := os.Stat(arrived)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Size() == 0: // SQLite makes such a file when it is asked to open one that is missing.
		return os.Remove(arrived)
	case !exists(own):
		return install(arrived, own)
	}
	prevails, err := reconcile(arrived, own, m.isHurried)
	if err != nil {
		return err
	}
	if !prevails {
		return m.setAside(arrived)
	}
	if err := m.setAside(own); err != nil {
		return err
	}
	return install(arrived, own)
}

// setAside renames a database, and then its log, which until then must stay with the name.
func (m move) setAside(path string) error {
	kept := m.private.Path(project.ReplacedPrefix + time.Now().UTC().Format("20060102T150405.000Z"))
	if err := os.Rename(path, kept); err != nil {
		return err
	}
	if err := os.Rename(path+"-wal", kept+"-wal"); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
