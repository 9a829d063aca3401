package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"

	"ecc/hooks/activity"
	"ecc/internal/refusal"
	eccsql "ecc/sql"
)

// maxSummaryBytes keeps a summary that is cut from a text within a line of the brief.
const maxSummaryBytes = 300

// A record is something that another tool remembered.
type record struct {
	id              string // Within its source, for keys and warnings.
	noteType        string // In the tool's own words.
	summary, detail string
	tags            []string
	assistant       string // Who wrote it, if the tool knows.
	session         string
	time            time.Time
	isUndated       bool // Its time is that of a file which holds other records too, and so does not identify it.
}

// archive keeps a record as an event: it can be found, but is not offered as current.
func (im *Importer) archive(r record) error {
	return im.event(r, activity.Event{Kind: activity.Message, Text: paragraphs(r.summary, r.detail)})
}

// event stores an event with a record's origin and date. The key names the tool.
func (im *Importer) event(r record, e activity.Event) error {
	if e.Text+e.Path == "" {
		im.result.Skipped++
		return nil
	}
	e = e.Named(im.result.Format + ":" + r.id)
	e.Session, e.Assistant, e.Time = r.session, cmp.Or(r.assistant, im.result.Format), r.time
	e.Root = cmp.Or(e.Root, im.root)
	return im.add(e)
}

// propose offers a record as a note, tagged with the tool it came from. One
// that an earlier import proposed is left as the person has since judged it.
func (im *Importer) propose(r record) error {
	if err := im.loadNotes(); err != nil {
		return err
	}
	if strings.TrimSpace(r.summary) == "" {
		r.summary, r.detail = headline(r.detail)
	}
	key := noteKey(r.summary, r.time.UTC().Format(time.RFC3339))
	if r.isUndated {
		key = noteKey(r.summary, "")
	}
	if im.proposed[key] {
		im.result.Known++
		return nil
	}
	options := eccsql.Options{
		"detail": r.detail, "tags": append(r.tags, im.result.Format), "root": im.root,
		"assistant": cmp.Or(r.assistant, im.result.Format), "session": r.session,
	}
	options["time"] = cmp.Or(r.time, time.Now()) // A time tells history from what is remembered anew.
	const remember = "SELECT ecc_remember(?, ?, ?)"
	answer, err := eccsql.Text(im.ctx, im.db, remember, r.noteType, r.summary, options.String())
	if eccsql.IsRefusal(err, refusal.UnknownType) { // Some tools allow any word.
		answer, err = eccsql.Text(im.ctx, im.db, remember, "fact", r.summary, options.String())
	}
	if isRefusal(err) {
		im.unreadable(r.id, err)
		return nil
	} else if err != nil {
		return err
	}
	var outcome struct {
		Duplicate bool
		Status    string
	}
	if err := json.Unmarshal([]byte(answer), &outcome); err != nil {
		return err
	}
	switch {
	case outcome.Status == "forgotten":
		im.result.Skipped++
	case outcome.Duplicate:
		im.result.Known++
	default:
		im.result.Notes++
	}
	return nil
}

// isRefusal tells an error about the note from one about the database.
func isRefusal(err error) bool {
	cause, ok := errors.AsType[sqlite3.Error](err)
	return ok && cause.Code == sqlite3.ErrError
}

func (im *Importer) unreadable(what string, cause error) {
	im.result.Bad++
	im.result.Warnings = append(im.result.Warnings, fmt.Sprintf("%s: %s", what, strings.TrimPrefix(cause.Error(), "ecc_remember: ")))
}

func (im *Importer) loadNotes() error {
	if im.proposed != nil {
		return nil
	}
	_, rows, err := eccsql.Rows(im.ctx, im.db, "SELECT summary, time FROM ecc_notes")
	im.proposed = map[string]bool{}
	for _, row := range rows {
		im.proposed[noteKey(fmt.Sprint(row[0]), fmt.Sprint(row[1]))] = true
		im.proposed[noteKey(fmt.Sprint(row[0]), "")] = true
	}
	return err
}

func noteKey(summary, time string) string {
	return time + " " + strings.Join(strings.Fields(summary), " ")
}

// headline makes a summary of a text that has none: its first line, cut at a
// word if that is long. The detail is the whole text unless the summary is.
func headline(text string) (summary, detail string) {
	text = strings.TrimSpace(text)
	line, _, _ := strings.Cut(text, "\n")
	if summary = activity.Excerpt(line, maxSummaryBytes); summary == text {
		return summary, ""
	}
	return summary, text
}

func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n")
}
