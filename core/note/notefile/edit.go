package notefile

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	textunicode "golang.org/x/text/encoding/unicode"

	"ecc/core/event/redact"
	"ecc/core/note"
	plaintext "ecc/internal/text"
)

var (
	errHidden = errors.New("the change would overwrite words that ecc redacts, and so did not show (make it in the file itself)")
	errLayout = errors.New("the change does not fit the way the file is written (make it in the file itself)")
)

// Edit returns a file, which ecc knows as the note before, changed to say after. Only the lines of
// what differs are written. All else stays as it was typed and saved, also what ecc redacts or does not read.
func Edit(file []byte, before, after note.Note) ([]byte, error) {
	if note.Same(before, after) {
		return file, nil
	}
	d, err := read(file)
	if err != nil {
		return nil, err
	}
	if overwritesHidden(d.written, before, after) {
		return nil, errHidden
	}
	want, err := note.Clean(d.written)
	if err != nil {
		return nil, err
	}
	if err := d.editFront(before, after); err != nil {
		return nil, err
	}
	if before.Summary != after.Summary && len(d.heading) > 0 {
		d.editHeading(after.Summary)
	}
	if before.Detail != after.Detail {
		if err := d.editDetail(before.Detail, after.Detail); err != nil {
			return nil, err
		}
	}
	edited, err := encode(slices.Concat(d.front, d.fence, d.above, d.heading, d.below), file)
	if err != nil {
		return nil, err
	}
	if !says(edited, note.Diff(before, after).Apply(want)) {
		return nil, errLayout
	}
	return edited, nil
}

// overwritesHidden reports whether a one-line text that changes has words that ecc left out of it.
func overwritesHidden(written, before, after note.Note) bool {
	hides := func(text string) bool { return redact.Text(text) != text }
	return before.Summary != after.Summary && hides(written.Summary) ||
		before.Reason != after.Reason && hides(written.Reason)
}

// says reports whether a file reads as the note, in all that a change can set but its status.
func says(file []byte, want note.Note) bool {
	got, parseErr := parse(file)
	want, cleanErr := note.Clean(want)
	got.ID, got.Status, got.ArchiveReason, got.Time = want.ID, want.Status, want.ArchiveReason, want.Time
	got.Assistant, got.Session, got.Events = want.Assistant, want.Session, want.Events
	got.ApprovedBy = want.ApprovedBy
	return parseErr == nil && cleanErr == nil && note.Same(got, want)
}

func (d *document) editHeading(summary string) {
	line := strings.Replace(d.heading[0], d.written.Summary, summary, 1)
	wasBare := !isHeading(d.heading[0])
	wouldBeMisread := isHeading(summary) || isEntry(summary) || isMergeMarker(summary)
	if wasBare && wouldBeMisread {
		d.heading = []string{"# " + summary}
		return
	}
	d.heading = slices.Concat([]string{line}, d.heading[1:])
}

// editDetail makes the edit from shown to wanted in the file's own lines, of which shown is the redacted form.
func (d *document) editDetail(shown, wanted string) error {
	shown += "\n"
	written := strings.TrimRight(d.written.Detail, " \t\n") + "\n"
	edits, apart := udiff.Merge(udiff.Lines(shown, written), udiff.Lines(shown, wanted+"\n"))
	if !apart {
		return errHidden
	}
	detail, err := udiff.Apply(shown, edits)
	if err != nil {
		return err
	}
	if strings.TrimSpace(redact.Text(detail)) != strings.TrimSpace(redact.Text(wanted)) {
		return errHidden
	}
	lines := detailLines(detail)
	keepsComments := len(d.comments) > 0 && len(lines) > len(d.comments) && slices.Equal(lines[:len(d.comments)], d.comments)
	switch {
	case keepsComments:
		d.below = lines[len(d.comments):]
		return nil
	case len(d.comments) > 0:
		d.above = nil
	}
	if wanted == "" {
		lines = nil
	}
	if len(d.heading) > 0 || wanted == "" {
		lines = slices.Concat([]string{""}, lines)
	}
	d.below = lines
	return nil
}

// encode joins lines with the line ending, the encoding and the byte order mark of another file.
func encode(lines []string, like []byte) ([]byte, error) {
	ending := "\n"
	if old := plaintext.Decode(like); strings.Contains(old, "\r\n") {
		ending = "\r\n"
	} else if !strings.Contains(old, "\n") && strings.Contains(old, "\r") {
		ending = "\r"
	}
	form := textunicode.UTF8
	switch {
	case bytes.HasPrefix(like, []byte("\xef\xbb\xbf")):
		form = textunicode.UTF8BOM
	case bytes.HasPrefix(like, []byte("\xff\xfe")):
		form = textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM)
	case bytes.HasPrefix(like, []byte("\xfe\xff")):
		form = textunicode.UTF16(textunicode.BigEndian, textunicode.UseBOM)
	}
	return form.NewEncoder().Bytes([]byte(strings.Join(lines, ending)))
}
