package curate

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/text"
)

var verdicts = []string{"conflict", "replaces", "dismiss"}

// A Suspect is a pair of notes that may contradict each other. Its verdict is "" until it is judged.
type Suspect struct {
	ID      string     `json:"id"`
	Newer   string     `json:"newer"`
	Older   string     `json:"older"`
	Verdict string     `json:"verdict,omitempty"`
	Time    store.Time `json:"time"`
}

// A Judgement holds the options of Judge. IfRevision is the newer note's.
type Judgement struct {
	Act
	// Approve makes it a person's act, which holds at once even for approved notes.
	Approve option.Flag `json:"approve"`
}

// Judge settles a suspect: the two notes "conflict", the newer "replaces" the older, or
// "dismiss" finds that they agree. It returns the newer note's id or, if the verdict bears on an
// approved note, the id of the proposal that applies it.
func Judge(db *store.DB, suspect, verdict string, j Judgement) (result string, err error) {
	judge := func(ed *editor) (err error) {
		result, err = ed.judge(strings.TrimSpace(suspect), strings.ToLower(strings.TrimSpace(verdict)), j.IfRevision)
		return err
	}
	if !j.Approve {
		err = work(db, j.Options, false, func(ed *editor) error {
			if err := ed.checkRevisions(j.IfRevisions); err != nil {
				return err
			}
			return judge(ed)
		})
		return result, err
	}
	if err := cmp.Or(RequirePerson(db, "approve a verdict", "ecc judge"), db.Alone()); err != nil {
		return "", err
	}
	err = act(db, j.Act, []string{suspect}, judge)
	return result, err
}

func (ed *editor) judge(id, verdict string, revision *int) (string, error) {
	// A dismissal too becomes a link, so that other clones do not raise the pair again.
	edge, known := map[string]string{"conflict": note.ConflictsWith, "replaces": note.Replaces, "dismiss": note.About}[verdict]
	if !known {
		return "", text.Unknown("verdict", verdict, verdicts)
	}
	s, found, err := store.One[Suspect](ed.db, queries.Named("suspect"), store.Args{"id": id})
	switch {
	case err != nil:
		return "", err
	case !found:
		return "", fmt.Errorf("no suspect has the id %.60q (review lists them)", id)
	case s.Verdict != "":
		return "", fmt.Errorf("suspect %s was already judged: %s", id, s.Verdict)
	}
	newer, newerErr := ed.live(s.Newer, revision)
	older, olderErr := ed.live(s.Older, nil)
	if err := errors.Join(newerErr, olderErr); err != nil {
		return "", err
	}
	switch patch := (note.Patch{Suspect: id, Verdict: verdict}); {
	case ed.person:
	case newer.Reviewed:
		return note.Propose(ed.db, ed.by, newer, patch)
	// An unapproved note that replaces an approved one is itself the proposal.
	case older.Reviewed && edge != note.Replaces:
		return note.Propose(ed.db, ed.by, older, patch)
	}
	if err := ed.db.Exec(queries.Named("set-verdict"), store.Args{"id": id, "verdict": verdict}); err != nil {
		return "", err
	}
	ed.trace.Judged = append(ed.trace.Judged, id)
	action := "judge"
	if verdict == "dismiss" {
		action = verdict
		if newer.Personal != older.Personal || newer.User != older.User { // Neither may name the other.
			return newer.ID, ed.journal(action, newer, newer)
		}
	}
	return ed.change(action, newer, note.Patch{Link: []note.Link{{Edge: edge, To: older.ID}}})
}
