package handoff

import (
	"path"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/core/handoff/check"
	"ecc/core/index/graph"
	"ecc/core/store"
)

// effects is what a fold learns that outlives its state. Storing any of it twice changes nothing.
// A nil *effects ignores everything.
type effects struct {
	edges  map[edge]store.Time
	labels map[string]string // of error nodes
	fixes  map[[2]string]fix // by signature and session
}

type edge struct{ source, name, target string }

func (fx *effects) link(source, name, target string, at store.Time) {
	if fx.edges == nil {
		fx.edges, fx.labels, fx.fixes = map[edge]store.Time{}, map[string]string{}, map[[2]string]fix{}
	}
	fx.edges[edge{source, name, target}] = at
}

// about links the event that made a decision to a changed file that the decision names.
func (fx *effects) about(r Choice, file Item) {
	name := path.Base(file.Text)
	if fx == nil || !strings.Contains(r.Text, name) {
		return
	}
	for word := range strings.FieldsSeq(r.Text) {
		word = strings.TrimPrefix(strings.TrimRight(strings.TrimLeft(word, "`'\"(@"), "`'\").,;:!?"), "./")
		if strings.ContainsAny(word, "./") && strings.HasSuffix("/"+file.Text, "/"+word) {
			fx.link(r.Event, "about", graph.File(file.Text), r.Time)
		}
	}
}

func (fx *effects) failed(failed *check.Failure, e event.Event) {
	if fx == nil {
		return
	}
	for _, cause := range failed.Causes {
		node := graph.Error(cause.Signature)
		fx.link(e.ID, "raised", node, e.Time)
		if e.Session != "" {
			fx.link(graph.Session(e.Session), "hit", node, e.Time)
		}
		fx.labels[node] = cause.Text
	}
}

// resolved links the last causes to the edits since the check last failed. A fix names every edit since it
// first failed, since a partial fix is part of the fix.
func (fx *effects) resolved(f failure, pass event.Event) {
	if fx == nil {
		return
	}
	for _, signature := range f.Seen {
		node := graph.Error(signature)
		if slices.ContainsFunc(f.Failure.Causes, func(c check.Cause) bool { return c.Signature == signature }) {
			for _, edit := range tail(f.Edits, f.Fresh) {
				fx.link(edit.Event, "resolved", node, pass.Time)
				fx.link(node, "fixed-in", graph.File(edit.Text), pass.Time)
			}
		}
		fx.link(pass.ID, "cleared", node, pass.Time)
		fx.fixes[[2]string{signature, pass.Session}] = fix{pass.Session, pass.Worktree, pass.ID, pass.Time, texts(f.Edits), f.Ran}
	}
}

func (fx *effects) save(db *store.DB) error {
	for e, at := range fx.edges {
		if err := graph.Link(db, e.source, e.name, e.target, at); err != nil {
			return err
		}
	}
	for node, label := range fx.labels {
		if err := graph.Name(db, node, "error", label); err != nil {
			return err
		}
	}
	for key, f := range fx.fixes {
		args := store.Args{"signature": key[0], "session": f.Session, "worktree": f.Worktree, "event": f.Event, "time": f.Time, "files": f.Files, "commands": f.Commands}
		if err := db.Exec(queries.Named("save-fix"), args); err != nil {
			return err
		}
	}
	*fx = effects{}
	return nil
}
