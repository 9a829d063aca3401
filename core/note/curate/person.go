package curate

import (
	"os/user"
	"strings"

	"ecc/core/store"
	"ecc/internal/shell"
)

// RequirePerson refuses a person's act on a project's memory in an assistant's shell.
// Any other database is its program's own affair.
func RequirePerson(db *store.DB, act, command string) error {
	if db.Project() == nil {
		return nil
	}
	return shell.RequirePerson(act, command)
}

// personName returns who is acting, for the journal: the account, with the name that Git has for its owner.
func personName(db *store.DB) string {
	var account, name string
	if current, err := user.Current(); err == nil {
		account = current.Username
	}
	if db.Project() != nil {
		name, _ = db.Project().Main().Git("config", "user.name") // It need not be set.
		name = strings.TrimSpace(name)
	}
	if name == "" || account == "" {
		return name + account
	}
	return name + " (" + account + ")"
}
