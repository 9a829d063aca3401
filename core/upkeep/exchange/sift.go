package exchange

import (
	"errors"

	"ecc/core/event/forgotten"
	"ecc/core/note"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/text"
)

// SiftOptions are those of ecc_sift.
type SiftOptions struct {
	Redact option.Flag `json:"redact"` // also put the events through today's redaction
}

// Sift returns a pack without what has been erased, or nil if that leaves it as it is.
func Sift(db *store.DB, p Pack, o SiftOptions) (*Pack, error) {
	clean, err := p.clean()
	if err == nil && o.Redact {
		err = clean.redactEvents(db)
	}
	if err != nil {
		return nil, err
	}
	if ready, err := db.Ready(); !ready {
		return nil, err
	}
	sifted := Pack{Format: p.Format, Erased: p.Erased}
	if err := errors.Join(sifted.keepEvents(db, clean), sifted.keepProposals(db, clean), sifted.keepChanges(db, clean)); err != nil {
		return nil, err
	}
	before, beforeErr := text.JSON(p)
	after, afterErr := text.JSON(sifted)
	if err := errors.Join(beforeErr, afterErr); err != nil || before == after {
		return nil, err
	}
	return &sifted, nil
}

func (p *Pack) keepEvents(db *store.DB, from Pack) error {
	for _, e := range from.Events {
		isErased, err := e.IsErased(db)
		if err != nil {
			return err
		}
		if !isErased {
			p.Events = append(p.Events, e)
		}
	}
	return nil
}

func (p *Pack) keepProposals(db *store.DB, from Pack) error {
	for _, proposal := range from.Proposals {
		isErased, err := proposal.IsErased(db)
		if err != nil {
			return err
		}
		if isErased {
			continue
		}
		// Erasing a note takes its reason out of the notes that it replaced.
		ours, _, err := note.Stored(db, proposal.ID)
		if err != nil {
			return err
		}
		if ours.Status == note.Superseded && ours.ArchiveReason == "" {
			proposal.ArchiveReason = ""
		}
		p.Proposals = append(p.Proposals, proposal)
	}
	return nil
}

func (p *Pack) keepChanges(db *store.DB, from Pack) error {
	for _, c := range from.Changes {
		isErased, err := forgotten.Has(db, c.Note)
		if err != nil {
			return err
		}
		if !isErased {
			p.Changes = append(p.Changes, c)
		}
	}
	return nil
}
