package event

import (
	"slices"
	"strings"
	"time"

	"ecc/core/index/graph"
	"ecc/core/store"
)

const (
	// A command's time may be its start or its end, and a Git hook or the rest of the line can take long.
	hashWindow = time.Hour
	// Unlike a hash, a subject may be used again, so it must be closer.
	subjectWindow = 10 * time.Minute
	// ShortHash is the least of a hash that Git prints.
	ShortHash = 7
)

// Subject returns the first line of a commit's message.
func (e Event) Subject() string {
	subject, _, _ := strings.Cut(e.Text, "\n")
	return strings.TrimSpace(subject)
}

// Maker returns the command of a session that made a commit, if one shows that it did. The commit need not be stored.
// It is known by its hash in Git's output or, since a rebase changes that and --quiet hides it, by its subject and time.
func Maker(db *store.DB, commit Event) (maker Event, found bool, err error) {
	commands, err := near(db, "commands-near", commit.Time)
	if err != nil {
		return maker, false, err
	}
	commands = slices.DeleteFunc(commands, func(command Event) bool { return !command.mayCommit() })
	for _, shows := range []func(command, commit Event) bool{showsHash, showsSubject} {
		for _, command := range commands {
			if shows(command, commit) {
				return command, true, nil
			}
		}
	}
	return maker, false, nil
}

// near returns the events that a query finds around a time.
func near(db *store.DB, query string, at store.Time) ([]Event, error) {
	return store.All[Event](db, queries.Named(query), store.Args{"time": at, "window": hashWindow.Milliseconds()})
}

func (e Event) mayCommit() bool {
	return e.Kind == Command && e.Session != "" && strings.Contains(e.Text, "git") && strings.Contains(e.Text, " commit")
}

// showsHash looks for Git's own report, such as "[main 1a2b3c4] Subject".
func showsHash(command, commit Event) bool {
	for line := range strings.Lines(command.Output) {
		report, _, isClosed := strings.Cut(line, "] ")
		hash := report[strings.LastIndexByte(report, ' ')+1:]
		if isClosed && strings.Contains(report, "[") && len(hash) >= ShortHash && strings.HasPrefix(commit.Key, hash) {
			return true
		}
	}
	return false
}

// showsSubject looks for the whole subject in Git's report, or as a line or a quoted word of the command.
func showsSubject(command, commit Event) bool {
	subject := commit.Subject()
	if subject == "" || command.Time.Sub(commit.Time).Abs() > subjectWindow {
		return false
	}
	if strings.Contains(command.Output+"\n", "] "+subject+"\n") {
		return true
	}
	if command.Exit != nil && *command.Exit != 0 {
		return false // The person may have made the commit that the assistant could not.
	}
	asLines := strings.NewReplacer(`\"`, "\n", `"`, "\n", "'", "\n")
	return strings.Contains(asLines.Replace(command.Text), "\n"+asLines.Replace(subject)+"\n")
}

// linkCommit ties a commit to its files, and to the session that made it.
func linkCommit(db *store.DB, commit Event) error {
	for line := range strings.Lines(commit.Output) {
		if err := graph.Link(db, commit.ID, "changed", graph.File(strings.TrimSuffix(line, "\n")), commit.Time); err != nil {
			return err
		}
	}
	return linkMaker(db, commit)
}

// linkMade ties a command's session to the commits that it made, if they were stored before it.
func linkMade(db *store.DB, command Event) error {
	commits, err := near(db, "commits-near", command.Time)
	if err != nil {
		return err
	}
	for _, commit := range commits {
		if !showsHash(command, commit) && !showsSubject(command, commit) {
			continue
		}
		if err := linkMaker(db, commit); err != nil {
			return err
		}
	}
	return nil
}

func linkMaker(db *store.DB, commit Event) error {
	maker, found, err := Maker(db, commit)
	if !found {
		return err
	}
	return graph.Link(db, graph.Session(maker.Session), "committed", commit.ID, commit.Time)
}

// changedFiles returns a commit's list of files without the ignored ones, in as many whole lines as an output may have.
func (at place) changedFiles(list string) string {
	var kept []string
	size := 0
	for line := range strings.Lines(list) {
		path := at.relative(strings.TrimSpace(line))
		if path == "" || at.ignore.Matches(path) {
			continue
		}
		if size += len(path) + 1; size > maxOutputBytes {
			break
		}
		kept = append(kept, path)
	}
	return strings.Join(kept, "\n")
}
