// Package failure keeps failures.log: what went wrong where nobody was looking.
// It is a plain file, so that it works when the database does not.
package failure

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"ecc/core/event/redact"
	"ecc/core/store"
	"ecc/internal/project"
	"ecc/internal/text"
)

const (
	maxLogBytes = 64 << 10 // A full log starts again, so a fault that repeats cannot fill the disk.
	maxMessage  = 400
	recentFor   = 7 * 24 * time.Hour
)

// Failure is one line of the log.
type Failure struct {
	Time    store.Time `json:"time"`
	Step    string     `json:"step"`
	Message string     `json:"message"`
}

// Log appends a failure, with its secrets removed.
func Log(p *project.Project, now store.Time, step string, cause error) error {
	files, err := p.Private().Files()
	if err != nil {
		return err
	}
	defer files.Close()
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if info, err := files.Lstat(project.Failures); err == nil && (info.Size() > maxLogBytes || !info.Mode().IsRegular()) {
		if err := files.Remove(project.Failures); err != nil {
			return err
		}
	}
	log, err := files.OpenFile(project.Failures, flags, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(log, "%s\t%s\t%s\n", now, text.Line(redact.Text(step), maxMessage), text.Line(redact.Text(cause.Error()), maxMessage))
	return errors.Join(err, log.Close())
}

// Redact applies today's rules to the log.
func Redact(db *store.DB) error {
	if db.Project() == nil {
		return nil
	}
	log, err := db.Project().Private().ReadText(project.Failures)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var redacted strings.Builder
	for line := range strings.Lines(log) {
		redacted.WriteString(redact.Text(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return db.Project().Private().Replace(project.Failures, []byte(redacted.String()))
}

// Recent returns the last week's failures, oldest first. The slice is never nil.
func Recent(db *store.DB) ([]Failure, error) {
	recent := []Failure{}
	if db.Project() == nil {
		return recent, nil
	}
	log, err := db.Project().Private().ReadText(project.Failures)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return recent, err
	}
	for line := range strings.Lines(log) {
		var f Failure
		parts := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if len(parts) == 3 && f.Time.UnmarshalText([]byte(parts[0])) == nil && db.Now.Sub(f.Time) < recentFor {
			f.Step, f.Message = parts[1], parts[2]
			recent = append(recent, f)
		}
	}
	return recent, nil
}
