package event

import (
	"cmp"
	"strings"

	"ecc/core/event/forgotten"
	"ecc/core/store"
)

// Marks returns what to record when e is erased, so that it is known again under any id.
func (e Event) Marks() []string {
	marks := append(e.sessionMarks(), e.ID)
	if words := e.words(); words != "" {
		marks = append(marks, forgotten.At(e.Time, words))
	}
	return marks
}

// wasErased reports whether e is another record of something that a person erased.
func (e Event) wasErased(db *store.DB) (bool, error) {
	return forgotten.Since(db, e.Time, append(e.wordMarks(), forgotten.Session(e.Session))...)
}

// IsErased reports whether a person erased e, which some database has stored, or another record of the same thing.
// Every machine that knows of the same erasures gives the same answer.
func (e Event) IsErased(db *store.DB) (bool, error) {
	if erased, err := forgotten.Has(db, e.ID); erased || err != nil {
		return erased, err
	}
	if erased, err := e.wasErased(db); !erased {
		return false, err
	}
	if isSpared, err := forgotten.Has(db, forgotten.Spared(e.ID)); !isSpared {
		return err == nil, err
	}
	return forgotten.Since(db, e.Time, forgotten.Session(e.Session))
}

func (e Event) wordMarks() []string {
	marks := e.sessionMarks()
	if words := e.words(); words != "" {
		marks = append(marks, forgotten.Around(e.Time, words)...)
	}
	return marks
}

// sessionMarks tell e from the other events of its session.
func (e Event) sessionMarks() []string {
	var marks []string
	if e.Session == "" || e.words() == "" {
		return nil
	}
	marks = append(marks, forgotten.Words("session "+e.Session, e.words()))
	if digest := e.keyDigest(); digest != "" {
		marks = append(marks, forgotten.Words("key "+e.Session, digest))
	}
	return marks
}

// words are the part of e on which all records of it agree. They do not agree on an output, or on the text of an edit.
func (e Event) words() string {
	if e.IsMoment() {
		return ""
	}
	return cmp.Or(e.Path, e.Text)
}

// keyDigest returns the digest in a key of the form "~DIGEST:…" or "…:DIGEST", as hooks and imports make them.
// It is of the text before redaction, and so stays the same when the rules of redaction change.
func (e Event) keyDigest() string {
	const digestLength = 8
	first, _, hasParts := strings.Cut(e.Key, ":")
	digest, isUnnamed := strings.CutPrefix(first, "~")
	if !isUnnamed {
		digest = e.Key[strings.LastIndex(e.Key, ":")+1:]
	}
	if !hasParts || len(digest) != digestLength {
		return ""
	}
	return digest
}
