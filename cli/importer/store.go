package importer

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/internal/date"
	"ecc/internal/foreign"
	"ecc/internal/text"
)

// Store is another memory tool, whose database can be imported.
type Store struct {
	Name  string
	Usual string // Where it keeps its database.

	// signature is a table, and then columns of it, that only this tool has.
	signature []string
	// projects are the tables whose rows say which project they belong to.
	projects []string
	read     func(*storeReader) error
}

// Stores lists the tools.
var Stores = []Store{
	{"engrim", "~/.engrim/memory.db", []string{"memories", "summary", "ts"}, []string{"memories", "log"}, readEngrim},
	{"engram-cc", ".engram-cc/sessions/*.db", []string{"session_events", "category", "data"}, []string{"session_meta"}, readEngramCC},
	{
		"claude-mem", "~/.claude-mem/claude-mem.db", []string{"sdk_sessions", "project"},
		[]string{"sdk_sessions", "observations"}, readClaudeMem,
	},
	{
		"gentleman-engram", "~/.engram/engram.db", []string{"observations", "content", "session_id"},
		[]string{"sessions", "observations"}, readGentleman,
	},
}

type storeReader struct {
	*Importer
	source  *foreign.DB
	project string
}

// Store imports one project from a tool's database. The project may be left
// out if the database holds only one, or one that is named like this checkout.
func (im *Importer) Store(store Store, path, project string) (Result, error) {
	result := Result{Path: path, Format: store.Name}
	im.result = &result
	source, err := foreign.Open(path)
	if err != nil {
		return result, err
	}
	defer source.Close()
	r := &storeReader{Importer: im, source: source}
	if err := r.check(store); err != nil {
		return result, err
	}
	if r.project, err = r.choose(store, project); err != nil {
		return result, err
	}
	err = errors.Join(store.read(r), im.flush())
	return result, err
}

func (r *storeReader) check(store Store) error {
	matches := func(s Store) bool { return r.source.Has(r.ctx, s.signature[0], s.signature[1:]...) }
	if matches(store) {
		return nil
	}
	if i := slices.IndexFunc(Stores, matches); i >= 0 {
		return fmt.Errorf("this is a database of %s, not of %s (run ecc import %[1]s)", Stores[i].Name, store.Name)
	}
	return fmt.Errorf("this is not a database of %s (it usually keeps one at %s)", store.Name, store.Usual)
}

func (r *storeReader) choose(store Store, wanted string) (string, error) {
	found := map[string]bool{}
	for _, table := range store.projects {
		err := r.source.Table(r.ctx, table, func(row foreign.Row) error {
			found[projectOf(row)] = true
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	delete(found, "")
	if wanted != engrimGlobal {
		delete(found, engrimGlobal)
	}
	names := slices.Sorted(maps.Keys(found))
	for _, name := range []string{wanted, r.root, filepath.Base(r.root)} {
		if found[name] && (wanted == "" || name == wanted) {
			return name, nil
		}
	}
	byFolder := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return path.Base(activity.Slashed(name)) != wanted })
	switch {
	case len(byFolder) == 1:
		return byFolder[0], nil
	case wanted != "":
		return "", text.Unknown("project", wanted, names)
	case len(names) > 1:
		return "", fmt.Errorf("it holds several projects (choose one with --from-project: %s)", strings.Join(names, ", "))
	}
	return strings.Join(names, ""), nil
}

func projectOf(row foreign.Row) string {
	for _, column := range []string{"merged_into_project", "project", "project_dir"} {
		if row[column] != "" {
			return row[column]
		}
	}
	return ""
}

// rows visits a table's rows that belong to the chosen project. A row that does
// not say belongs to its session's, which sessionOf finds if it is not nil.
func (r *storeReader) rows(table string, sessionOf func(foreign.Row) foreign.Row, visit func(foreign.Row) error) error {
	return r.source.Table(r.ctx, table, func(row foreign.Row) error {
		project := projectOf(row)
		if project == "" && sessionOf != nil {
			project = projectOf(sessionOf(row))
		}
		if project != r.project && project != "" {
			return nil
		}
		return visit(row)
	})
}

// index returns a lookup of a table's rows by a column that other tables share
// under the name reference.
func (r *storeReader) index(table, column, reference string) (func(foreign.Row) foreign.Row, error) {
	rows := map[string]foreign.Row{}
	err := r.source.Table(r.ctx, table, func(row foreign.Row) error {
		if row[column] != "" {
			rows[row[column]] = row
		}
		return nil
	})
	return func(row foreign.Row) foreign.Row { return rows[row[reference]] }, err
}

// when reads a stored time. One with no zone is in UTC, as SQLite writes them.
func when(value string) time.Time {
	t, _ := date.Parse(value) // A record with no date is dated by the import.
	return t
}

// list reads a JSON array of text.
func list(value string) []string {
	var items []string
	for _, item := range gjson.Parse(value).Array() {
		if item.Str != "" {
			items = append(items, item.Str)
		}
	}
	return items
}

// assistantNamed gives ecc's name for an assistant that another tool recorded.
func assistantNamed(name string) string {
	for _, known := range hooks.Names() {
		if name == known || strings.HasPrefix(known, name+"-") {
			return known
		}
	}
	if name == "unknown" {
		return ""
	}
	return name
}
