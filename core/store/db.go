package store

import (
	_ "embed"
	"sync"

	"ecc/internal/config"
	"ecc/internal/project"
)

//go:embed store.sql
var queries Queries

// DB is one SQL call's view of the database and of the project around it.
type DB struct {
	// Now is the time of the call. A function with a "now" option overwrites it.
	Now Time
	// Project returns nil unless the database is a project's own.
	Project func() *project.Project
	// Config returns the user's settings, with the project's on top.
	Config func() config.Config
	// User, unless nil, is the one whose records the call may read; "" stands for those of no user. See event.Scope.
	User *string

	conn    Conn
	current bool // the schema is known to be there, in today's format
	writing bool
}

// New begins a call on conn.
func New(conn Conn, now Time) *DB {
	db := &DB{Now: now, conn: conn}
	db.Project = sync.OnceValue(func() *project.Project { return project.OfDatabase(conn.Filename()) })
	db.Config = sync.OnceValue(func() config.Config { return config.Load(db.Project()) })
	return db
}

// Unopened begins a call that has the project and its settings, but must run no query.
func Unopened(p *project.Project, now Time) *DB {
	return &DB{Now: now, Project: func() *project.Project { return p }, Config: sync.OnceValue(func() config.Config { return config.Load(p) })}
}

// Filename is the database's path, or "" if it has no file. Never open it as a
// plain file: closing that would drop SQLite's locks.
func (db *DB) Filename() string { return db.conn.Filename() }

// Interrupted returns an error once the host has called sqlite3_interrupt. Every
// query does the same, so only long work between queries needs to ask.
func (db *DB) Interrupted() error {
	if db.conn == nil {
		return nil
	}
	return db.Exec(queries.Named("ping"), nil)
}

// Meta returns a single stored value, or T's zero value if there is none.
func Meta[T any](db *DB, key string) (T, error) {
	value, _, err := One[T](db, queries.Named("meta"), Args{"key": key})
	return value, err
}

// SetMeta stores a single value. Call it inside Write.
func (db *DB) SetMeta(key string, value any) error {
	return db.Exec(queries.Named("set-meta"), Args{"key": key, "value": value})
}
