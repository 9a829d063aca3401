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
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"

	"ecc/sql/bridge"
	"ecc/sql/function"
)

// DefaultWait is how long a command waits for another writer. A hook waits far less.
const DefaultWait = 10 * time.Second

var serve = sync.OnceFunc(func() { bridge.Serve(function.All()) })

// Open returns any SQLite database, ":memory:" included, with ecc's functions.
// It has one connection, so close each query's rows before the next query.
// A write waits at most wait for the lock.
func Open(path string, wait time.Duration) *sql.DB { return connector{path: path, wait: wait}.open() }

// openOwn opens a project's database. Its log is emptied and not deleted at the end, because
// a program that cannot write in the folder can read the database only while the log is there.
func openOwn(path string, wait time.Duration) *sql.DB {
	return connector{path: path, wait: wait, keepsLog: true}.open()
}

type connector struct {
	path     string
	wait     time.Duration
	keepsLog bool
}

func (c connector) open() *sql.DB {
	serve()
	db := sql.OpenDB(c)
	db.SetMaxOpenConns(1)
	return db
}

func (c connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{ConnectHook: c.prepare} }

func (c connector) prepare(conn *sqlite3.SQLiteConn) error {
	if err := addFunctions(conn); err != nil || !c.keepsLog {
		return err
	}
	return keepLog(conn)
}

// addFunctions gives ecc's functions to this connection alone. The driver does not export its
// handle, and SQLite's other way, an automatic extension, would reach every connection of the program.
func addFunctions(conn *sqlite3.SQLiteConn) error {
	handle := reflect.ValueOf(conn).Elem().FieldByName("db")
	if handle.Kind() != reflect.Pointer {
		return errors.New("this version of go-sqlite3 does not suit ecc (use the one in ecc's go.mod)")
	}
	return bridge.Register(handle.UnsafePointer())
}

func keepLog(conn *sqlite3.SQLiteConn) error {
	// With any limit SQLite empties the log on closing. This one is what it grows to between checkpoints.
	if _, err := conn.Exec("PRAGMA journal_size_limit = 4194304", nil); err != nil {
		return err
	}
	return conn.SetFileControlInt("main", sqlite3.SQLITE_FCNTL_PERSIST_WAL, 1)
}

func (c connector) Connect(context.Context) (driver.Conn, error) {
	path := (&url.URL{Path: filepath.ToSlash(c.path)}).EscapedPath()
	if strings.HasPrefix(path, "//") {
		path = "//" + path // A network share, not a host name.
	}
	conn, err := c.Driver().Open(fmt.Sprintf("file:%s?_busy_timeout=%d", path, c.wait.Milliseconds()))
	cause, _ := errors.AsType[sqlite3.Error](err)
	isRefused := cause.Code == sqlite3.ErrCantOpen || cause.Code == sqlite3.ErrReadonly
	// In a read-only folder SQLite cannot make its log. While that holds nothing, the file alone is the database.
	if isRefused && hasEmptyLog(c.path) {
		return connector{}.Driver().Open("file:" + path + "?mode=ro&immutable=1")
	}
	return conn, err
}

func hasEmptyLog(database string) bool {
	target, err := filepath.EvalSymlinks(database) // The log is beside the file, not beside a link to it.
	if err != nil {
		return false
	}
	log, err := os.Stat(target + "-wal")
	return errors.Is(err, fs.ErrNotExist) || err == nil && log.Size() == 0
}
