// Package eccsql opens ecc for Go programs, which link the functions statically
// because two Go runtimes cannot share a process. Build with -tags sqlite_fts5.
package eccsql

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/mattn/go-sqlite3"

	"ecc/internal/project"
	"ecc/sql/bridge"
	"ecc/sql/function"
)

// DefaultWait is how long a command waits for another writer. A hook waits far less.
const DefaultWait = 10 * time.Second

// ErrNotSetUp means that a project has no memory yet.
var ErrNotSetUp = errors.New("ecc is not set up here (run ecc setup in the project's folder)")

var register = sync.OnceFunc(func() {
	bridge.Serve(function.All())
	bridge.Auto()
})

// Open returns any SQLite database, ":memory:" included, with ecc's functions.
// It has one connection, so close each query's rows before the next query.
// A write waits at most wait for the lock.
func Open(path string, wait time.Duration) *sql.DB {
	register()
	db := sql.OpenDB(connector{path, wait})
	db.SetMaxOpenConns(1)
	return db
}

type connector struct {
	path string
	wait time.Duration
}

func (c connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	path := (&url.URL{Path: filepath.ToSlash(c.path)}).EscapedPath()
	if strings.HasPrefix(path, "//") {
		path = "//" + path // A network share, not a host name.
	}
	conn, err := c.Driver().Open(fmt.Sprintf("file:%s?_busy_timeout=%d", path, c.wait.Milliseconds()))
	if cause, _ := errors.AsType[sqlite3.Error](err); cause.Code == sqlite3.ErrCantOpen || cause.Code == sqlite3.ErrReadonly {
		// In a read-only folder SQLite cannot make its log. While there is none, the file alone is the database.
		if _, logErr := os.Stat(c.path + "-wal"); errors.Is(logErr, fs.ErrNotExist) {
			return c.Driver().Open("file:" + path + "?mode=ro&immutable=1")
		}
	}
	return conn, err
}

// OpenProject returns a project's own database, and makes the file again if it is gone.
func OpenProject(p *project.Project, wait time.Duration) (*sql.DB, error) {
	if !p.HasFolder() {
		return nil, ErrNotSetUp
	}
	if err := p.RefuseLinks(); err != nil {
		return nil, err
	}
	path := p.Path(project.DatabaseFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createDatabase(path); err != nil {
			return nil, fmt.Errorf("create the database: %w", err)
		}
	}
	return Open(path, wait), nil
}

// Create sets a project up, keeping whatever is there, and returns its database.
func Create(p *project.Project) (*sql.DB, error) {
	if err := p.Create(); err != nil {
		return nil, fmt.Errorf("set up %s: %w", p.Root, err)
	}
	return OpenProject(p, DefaultWait)
}

// createDatabase builds the file under another name and then moves it in, one
// process at a time, because processes that switch a new file to WAL together fail.
func createDatabase(path string) error {
	lock := flock.New(path+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR|noFollow))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	draft := path + ".new"
	// A log left by a deleted database must not be replayed into this one.
	for _, stale := range []string{draft, draft + "-wal", draft + "-shm", path + "-wal", path + "-shm"} {
		if err := os.Remove(stale); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	db := Open(draft, DefaultWait)
	_, err := db.ExecContext(context.Background(), "PRAGMA journal_mode = WAL")
	if err == nil {
		var ids string // Capturing no events creates the schema.
		err = db.QueryRowContext(context.Background(), "SELECT ecc_capture('[]')").Scan(&ids)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
