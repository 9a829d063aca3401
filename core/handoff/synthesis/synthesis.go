// Package synthesis builds and stores a session's handoff: first by the rules, then, if a tier asks for it,
// with a model. No lock is held while a model runs, and when one fails the next tier down answers.
package synthesis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"ecc/core/event"
	"ecc/core/handoff"
	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/internal/config"
)

// Models is how tiers 3 and 4 are reached. A program that links a language model's client sets it at start.
// ecc-hook does not, since no hook waits for a model.
var Models struct {
	// Auto returns the best local tier that is installed, or "".
	Auto func(config.Config) string
	// Run returns what a tier makes of a handoff and the events behind it.
	Run func(cfg config.Config, tier string, h handoff.Handoff, events []event.Event) (handoff.Wording, error)
}

const (
	auto  = "auto"
	tier2 = "tier2"
	tier4 = "tier4"
)

// Options are those of ecc_synthesize.
type Options struct {
	Tier string `json:"tier"`
	Root string `json:"root"`
}

// Synthesize folds a session, or with "" the worktree's latest, and returns its handoff.
func Synthesize(db *store.DB, session string, o Options) (handoff.Handoff, error) {
	if err := option.OneOf("tier", o.Tier, config.Tiers...); err != nil {
		return handoff.Handoff{}, err
	}
	r, session, err := open(db, session, o.Root)
	if err != nil || r == nil {
		return handoff.Empty(session), err
	}
	plain, err := r.Plain(session)
	if err == nil && r.Unsaved() {
		err = db.Write(r.Save)
	}
	if err != nil || plain.Status == handoff.Idle {
		return plain, err
	}
	tier, fallback, err := improve(db, r, plain, cmp.Or(o.Tier, db.Config().Tier, auto))
	if err != nil {
		return plain, err
	}
	if tier != handoff.Tier1 || fallback != "" { // the session may have gone on while a model ran
		if r, err = handoff.NewReader(db); err != nil {
			return plain, err
		}
	}
	h, err := r.Handoff(session)
	if err != nil {
		return h, err
	}
	h.Tier, h.Fallback = tier, fallback
	return h, r.Publish(h)
}

// open finds the session. The Reader is nil if there is none to fold.
func open(db *store.DB, session, root string) (*handoff.Reader, string, error) {
	r, err := handoff.NewReader(db)
	if err != nil {
		return nil, session, err
	}
	if session == "" {
		session, found, err := r.Latest(handoff.Worktree(db, root), nil)
		if !found {
			r = nil
		}
		return r, session, err
	}
	s, err := r.Session(session)
	if err == nil && !s.Known {
		err = fmt.Errorf("no session has the id %q (the view ecc_sessions lists them; leave it out for the latest)", session)
	}
	return r, session, err
}

// improve tries each tier from the wanted one down, and stores the first wording it gets.
func improve(db *store.DB, r *handoff.Reader, h handoff.Handoff, wanted string) (tier, fallback string, err error) {
	var reasons []string
	for _, tier := range ladder(db.Config(), wanted) {
		wording, err := run(db, tier, h)
		if err == nil {
			return tier, strings.Join(reasons, "; "), db.Write(func() error { return r.Reword(h, tier, wording) })
		}
		if wanted != auto || tier != tier2 { // having no embeddings is no failure unless they were asked for
			reasons = append(reasons, tier+": "+err.Error())
		}
	}
	return handoff.Tier1, strings.Join(reasons, "; "), nil
}

// ladder lists the tiers with a model to try. Tier 4 sends data away, so it is there only when named.
func ladder(cfg config.Config, wanted string) []string {
	var tiers []string
	switch wanted {
	case handoff.Tier1:
		return nil
	case auto, tier2:
	default:
		tiers = append(tiers, wanted)
	}
	if (wanted == auto || wanted == tier4) && Models.Auto != nil {
		if local := Models.Auto(cfg); local != "" {
			tiers = append(tiers, local)
		}
	}
	return append(tiers, tier2)
}

func run(db *store.DB, tier string, h handoff.Handoff) (handoff.Wording, error) {
	if db.Alone() != nil {
		return handoff.Wording{}, errors.New("a model never runs while a transaction holds the lock (COMMIT first)")
	}
	if tier == tier2 {
		return group(db.Config(), h)
	}
	if Models.Run == nil {
		return handoff.Wording{}, errors.New("this program runs no language model (use ecc synthesize)")
	}
	events, err := event.Since(db, h.Session, 0, math.MaxInt32)
	if err != nil {
		return handoff.Wording{}, err
	}
	return Models.Run(db.Config(), tier, h, events)
}
