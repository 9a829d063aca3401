package cli

import (
	"context"
	"database/sql"
	"encoding/json"

	"ecc/internal/project"
	"ecc/internal/projects"
	eccsql "ecc/sql"
)

// app is what the commands share.
type app struct {
	ctx    context.Context
	dir    string // --project-dir
	json   bool   // --json
	opened *sql.DB
}

// project returns the project, set up or not, and the checkout that the command runs in.
func (a *app) project() (*project.Project, project.Checkout, error) { return project.Find(a.dir) }

// checkout returns the folder to pass as a function's root option.
func (a *app) checkout() string {
	_, checkout, _ := a.project() // db reports a folder that cannot be found.
	return checkout.Dir
}

// db returns the project's database, which Main closes.
func (a *app) db() (*sql.DB, error) {
	if a.opened != nil {
		return a.opened, nil
	}
	p, _, err := a.project()
	if err != nil {
		return nil, err
	}
	if a.opened, err = eccsql.OpenProject(a.dir, eccsql.DefaultWait); err == nil {
		projects.Enrol(p) // It may have moved, or have been set up by an older ecc.
	}
	return a.opened, err
}

// text returns the one value that a query selects; NULL is "".
func (a *app) text(query string, args ...any) (string, error) {
	db, err := a.db()
	if err != nil {
		return "", err
	}
	return eccsql.Text(a.ctx, db, query, args...)
}

// fetch returns the JSON value that a query selects, whether or not --json was given.
func fetch[T any](a *app, query string, args ...any) (value T, err error) {
	result, err := a.text(query, args...)
	if err == nil {
		err = json.Unmarshal([]byte(result), &value)
	}
	return value, err
}
