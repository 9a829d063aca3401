package brief

import (
	"ecc/core/handoff"
	"ecc/core/store"
)

func (p *page) addNotes(*store.DB, Options, handoff.Handoff, bool) error { return nil }
