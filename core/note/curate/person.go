package curate

import (
	"cmp"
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

// A person is who is acting. Either part may be unknown.
type person struct {
	name    string // The one that their commits carry.
	account string
}

func currentPerson(db *store.DB) (p person) {
	if current, err := user.Current(); err == nil {
		p.account = oneLine(current.Username)
	}
	if db.Project() != nil {
		name, _ := db.Project().Main().Git("config", "user.name") // It need not be set.
		p.name = oneLine(strings.TrimSpace(name))
	}
	return p
}

// inJournal returns both parts.
func (p person) inJournal() string {
	if p.name == "" || p.account == "" {
		return p.name + p.account
	}
	return p.name + " (" + p.account + ")"
}

// inFile keeps the account out of Git, unless there is nothing else.
func (p person) inFile() string { return cmp.Or(p.name, p.account) }
