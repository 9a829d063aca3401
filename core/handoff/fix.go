package handoff

import (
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
	failure := check.Judge(check.Run{Command: command, Exit: exit, Output: output}).Failure
	if failure == nil {
		return "", nil
	}
	if ready, err := db.Ready(); !ready {
		return "", err
	}
	for _, cause := range failure.Causes {
		f, found, err := store.One[fix](db, queries.Named("fix"), store.Args{"signature": cause.Signature, "session": session})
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
func (r *Reader) settleElsewhere(s *state) ([]fault, error) {
	faults := slices.Clone(s.Errors)
	for i := range faults {
		f := &faults[i]
		if f.Status == Resolved {
			continue
		}
		pass, found, err := r.passElsewhere(s, *f)
		if err != nil {
			return nil, err
		}
		if found {
			f.Status, f.Fresh, f.Events = Resolved, 0, append(slices.Clip(f.Events), pass.Event)
			f.Origin = Origin{Event: pass.Event, Session: pass.Session, Time: pass.Time}
		}
	}
	return faults, nil
}

// passElsewhere finds the pass that cleared every cause of a fault.
func (r *Reader) passElsewhere(s *state, f fault) (pass fix, found bool, err error) {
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
