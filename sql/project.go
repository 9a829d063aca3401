package eccsql

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/mattn/go-sqlite3"

	"ecc/internal/project"
)

// ErrNotSetUp means that a project has no memory yet.
var ErrNotSetUp = errors.New("ecc is not set up here (run ecc setup in the project's folder)")

var errUnderway = fmt.Errorf("the database is being made or moved (try again in a moment): %w", sqlite3.Error{Code: sqlite3.ErrBusy})

// OpenProject returns the database of the project that holds the folder dir, or ErrNotSetUp. In a fresh
// clone it makes the database, and reads the approved notes. Otherwise it is like Open.
//
// If dir is in a linked worktree, give it as the option root of each call.
func OpenProject(dir string, wait time.Duration) (*sql.DB, error) {
	p, checkout, err := project.Find(dir)
	if err != nil {
		return nil, err
	}
	isNew := !p.HasDatabase()
	db, err := OpenFound(p, wait)
	if err != nil || !isNew {
		return db, err
	}
	if _, err := Text(context.Background(), db, "SELECT ecc_sync(?)", Options{"root": checkout.Dir}.String()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// OpenFound returns a project's own database. It makes the file again if it is gone,
// and takes in one that lies in the worktree of a Git project.
func OpenFound(p *project.Project, wait time.Duration) (*sql.DB, error) {
	if !p.HasFolder() && !p.HasDatabase() {
		return nil, ErrNotSetUp
	}
	if err := p.RefuseLinks(); err != nil {
		return nil, err
	}
	if err := p.FollowRename(); err != nil {
		return nil, fmt.Errorf("follow the project's new name: %w", err)
	}
	defer p.Tend()
	private := p.Private()
	isSettled := len(p.Strays()) == 0 && !exists(private.Path(project.Arrived)) && exists(private.Path(project.Database))
	if isSettled {
		return openOwn(private.Path(project.Database), wait), nil
	}
	return settle(p, wait)
}

// Create sets a project up, keeping whatever is there, and returns its database.
func Create(p *project.Project) (*sql.DB, error) {
	if err := p.Create(); err != nil {
		return nil, fmt.Errorf("set up %s: %w", p.Root, err)
	}
	db, err := OpenFound(p, DefaultWait)
	if err != nil {
		return nil, err
	}
	if err := p.MarkSetUp(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// settle puts the database in its place, one process at a time, and opens it.
func settle(p *project.Project, wait time.Duration) (*sql.DB, error) {
	lock, err := lockPlace(p.Private(), wait)
	if err != nil && !IsBusy(err) && p.GitFolder() != "" {
		return openUnsettled(p, wait)
	}
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	m := move{project: p, private: p.Private(), isHurried: wait < DefaultWait}
	if err := m.run(); err != nil {
		return nil, err
	}
	path := p.DatabasePath()
	if !exists(path) {
		if err := createDatabase(path); err != nil {
			return nil, fmt.Errorf("create the database: %w", err)
		}
	}
	// Once read, a database is held open, and so cannot be moved from under this process. Capturing no
	// events also migrates it, which a reader in a sandbox could not. The caller will meet any error again.
	db := openOwn(path, wait)
	_, _ = Text(context.Background(), db, "SELECT ecc_capture('[]')")
	return db, nil
}

// openUnsettled serves a process that cannot write in Git's folder, as in an assistant's sandbox.
// It uses the database where it is, or makes one in the worktree for a later process to take in.
func openUnsettled(p *project.Project, wait time.Duration) (*sql.DB, error) {
	if path := p.DatabasePath(); exists(path) {
		return Open(path, wait), nil
	}
	path := p.Path(project.DatabaseFile)
	if p.HasDatabase() || exists(path) {
		return nil, fmt.Errorf("cannot write in %s (run ecc once outside the sandbox)", p.GitFolder())
	}
	lock, err := lockPlace(p.Main().InWorktree(), wait)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	if !exists(path) {
		if err := createDatabase(path); err != nil {
			return nil, fmt.Errorf("create the database: %w", err)
		}
	}
	return Open(path, wait), nil
}

// lockPlace takes the lock of whoever makes or moves the database in a folder.
func lockPlace(folder project.Private, wait time.Duration) (*flock.Flock, error) {
	const pollEvery = 5 * time.Millisecond
	files, err := folder.Files()
	if err != nil {
		return nil, err
	}
	files.Close()
	lock := flock.New(folder.Path(project.Database+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR|noFollow))
	ctx, cancel := context.WithTimeout(context.Background(), max(wait, pollEvery))
	defer cancel()
	if _, err = lock.TryLockContext(ctx, pollEvery); errors.Is(err, context.DeadlineExceeded) {
		err = errUnderway
	}
	return lock, err
}

// createDatabase builds the file under another name and then moves it in,
// because processes that switch a new file to WAL together fail.
func createDatabase(path string) error {
	draft := path + ".new"
	if err := errors.Join(remove(draft), removeLog(draft)); err != nil {
		return err
	}
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	db := Open(draft, DefaultWait)
	_, err := Text(context.Background(), db, "SELECT ecc_capture('[]')") // Capturing no events creates the schema.
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return install(draft, path)
}

// install makes a file that nobody has open the database at path, where there is none.
func install(file, path string) error {
	// A log left by a deleted database must not be replayed into this one.
	if err := errors.Join(useLog(file), removeLog(path)); err != nil {
		return err
	}
	return os.Rename(file, path)
}

// useLog puts a database in WAL mode.
func useLog(path string) error {
	db := Open(path, DefaultWait)
	_, err := db.ExecContext(context.Background(), "PRAGMA journal_mode = WAL")
	return errors.Join(err, db.Close())
}

func removeLog(database string) error {
	return errors.Join(remove(database+"-wal"), remove(database+"-shm"), remove(database+"-journal"))
}

// remove deletes a file if it is there.
func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
