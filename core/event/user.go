package event

import (
	"errors"
	"fmt"
	"strings"

	"ecc/core/store"
)

// A program may keep many users in a database of its own. Each user's events are stored as those of
// a worktree, since no handoff crosses from one to another. Git allows no colon in the name of a real one.
const userPrefix = "user:"

// Worktree returns the name under which a user's events are stored.
func Worktree(user string) string {
	if user == "" {
		return ""
	}
	return userPrefix + user
}

// Scope limits the rest of the call to one user: the one named, or else the session's, or else to
// the records of no user. A project's own database is one person's, and is not limited.
func Scope(db *store.DB, user, session string) error {
	user, err := UserOf(db, user, session)
	if err == nil && db.Project() == nil {
		db.User = &user
	}
	return err
}

// UserOf returns the user that is named, or else the session's. It is an error if the session is not that user's.
func UserOf(db *store.DB, user, session string) (string, error) {
	switch {
	case len(user) > maxNameBytes:
		return "", fmt.Errorf("user may have at most %d bytes", maxNameBytes)
	case db.Project() != nil && user != "":
		return "", errors.New("a project's own database is one person's (keep several users in a file of your own)")
	case db.Project() != nil || session == "":
		return user, nil
	}
	if ready, err := db.Ready(); !ready {
		return user, err
	}
	worktree, known, err := store.One[string](db, queries.Named("session-worktree"), store.Args{"session": session})
	if !known {
		return user, err
	}
	owner, isUsers := strings.CutPrefix(worktree, userPrefix)
	if !isUsers {
		owner = ""
	}
	if user != "" && user != owner {
		return "", fmt.Errorf("session %.80q is not this user's (give each user's sessions ids of their own)", session)
	}
	return owner, nil
}

// assignUsers gives each event the user of its session. Call it inside Write.
func assignUsers(db *store.DB, events []Event) error {
	owners := map[string]string{}
	for i, e := range events {
		named, isUsers := strings.CutPrefix(e.Worktree, userPrefix)
		if !isUsers {
			named = ""
		}
		owner, known := owners[e.Session]
		if !known {
			var err error
			if owner, err = UserOf(db, named, e.Session); err != nil {
				return err
			}
			owners[e.Session] = owner
		}
		if named != "" && (named != owner || e.Session == "") {
			return errors.New("a user's event needs a session that is that user's alone")
		}
		if owner != "" {
			events[i].Worktree = Worktree(owner)
		}
	}
	return nil
}

// HasUsers reports whether any event is a user's.
func HasUsers(db *store.DB) (bool, error) {
	has, _, err := store.One[bool](db, queries.Named("has-users"), nil)
	return has, err
}
