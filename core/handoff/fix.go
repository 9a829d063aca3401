package handoff

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/event/markup"
	"ecc/core/handoff/check"
	"ecc/core/store"
)

// A fix is what happened between a failure and the next pass of its check.
type fix struct {
	Session, Worktree, Event string
	Time                     store.Time
	Files, Commands          []string
}

// Fix returns one line that says what was changed or run before the same failure went away in another session,
// or "" if it is new. The command is one that may have failed: with exit nil, only its output tells.
func Fix(db *store.DB, session, command string, exit *int, output string) (string, error) {
	failed := check.Judge(check.Run{Command: command, Exit: exit, Output: output}).Failure
	if failed == nil {
		return "", nil
	}
	if ready, err := db.Ready(); !ready {
		return "", err
	}
	for _, cause := range failed.Causes {
		f, found, err := store.One[fix](db, queries.Named("fix"), store.Args{"signature": cause.Signature, "session": session, "user": db.User})
		if err != nil {
			return "", err
		}
		if found {
			const maxFix = 600 // characters
			return markup.Line(fmt.Sprintf("This failure was seen before (%s). It passed %s %s.",
				markup.Line(cause.Text, maxFix/5), markup.Age(db.Now.Sub(f.Time)), f.describe()), maxFix), nil
		}
	}
	return "", nil
}

func (f fix) describe() string {
	var acts []string
	if len(f.Files) > 0 {
		acts = append(acts, "changing "+strings.Join(f.Files, ", "))
	}
	if len(f.Commands) > 0 {
		acts = append(acts, "running `"+strings.Join(f.Commands, "`, `")+"`")
	}
	if len(acts) == 0 {
		return "with no recorded change, so it may be flaky"
	}
	return "after " + strings.Join(acts, " and ")
}

// settleElsewhere resolves the errors whose check another session in the same worktree has since seen pass.
func (r *Reader) settleElsewhere(s *state) error {
	open := slices.IndexFunc(s.Errors, func(f failure) bool { return f.Status != Resolved && !f.isProgram() })
	if open < 0 {
		return nil
	}
	// Sessions that worked since may have seen it pass, and may not have been folded.
	const limit = 2
	args := store.Args{"worktree": s.Worktree, "since": s.Errors[open].At, "except": append(slices.Clone(s.Lineage), s.Session), "limit": limit, "rules": Rules}
	behind, err := store.All[string](r.db, queries.Named("behind"), args)
	if err != nil {
		return err
	}
	for _, session := range behind {
		if _, err := r.load(session, 0); err != nil && !errors.Is(err, errUnfinished) {
			return err
		}
	}
	for i := range s.Errors {
		f := &s.Errors[i]
		if f.Status == Resolved || f.isProgram() {
			continue
		}
		pass, found, err := r.passElsewhere(s, *f)
		if err != nil {
			return err
		}
		if found {
			f.Item = Item{Event: pass.Event, Session: pass.Session, Time: pass.Time}
			f.Status = Resolved
			f.Events = append(slices.Clip(f.Events), pass.Event)
		}
	}
	return nil
}

// passElsewhere finds the pass that cleared every cause of a failure.
func (r *Reader) passElsewhere(s *state, f failure) (pass fix, found bool, err error) {
	for _, cause := range f.Failure.Causes {
		args := store.Args{"signature": cause.Signature, "session": s.Session, "worktree": s.Worktree, "time": f.At}
		if pass, found, err = store.One[fix](r.db, queries.Named("fixed-elsewhere"), args); err != nil {
			return pass, false, err
		}
		for key, unsaved := range r.effects.fixes {
			elsewhere := unsaved.Session != s.Session && unsaved.Worktree == s.Worktree
			if key[0] == cause.Signature && elsewhere && int64(unsaved.Time) > f.At && unsaved.Time > pass.Time {
				pass, found = unsaved, true
			}
		}
		if !found {
			break
		}
	}
	return pass, found, nil
}
