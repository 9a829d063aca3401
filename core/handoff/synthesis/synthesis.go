// Package synthesis builds and stores a session's handoff: first by the rules, then, if a tier asks for it,
// with a model. No lock is held while a model runs, and when one fails the next tier down answers.
package synthesis

import (
	"cmp"
	"errors"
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
	// Run returns what a tier makes of a session's work.
	Run func(cfg config.Config, tier string, work handoff.Work) (handoff.Wording, error)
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
	// Quick stores about a second's folding and returns, even if a huge session needs more.
	Quick option.Flag `json:"quick"`
}

// Synthesize folds a session, or with "" the latest, and returns its handoff and its decisions.
func Synthesize(db *store.DB, session string, o Options) (handoff.Handoff, []handoff.Choice, error) {
	if err := option.OneOf("tier", o.Tier, config.Tiers...); err != nil {
		return handoff.Handoff{}, nil, err
	}
	r, session, err := open(db, session, o.Root)
	if err != nil || r == nil {
		return handoff.Empty(session), nil, err
	}
	r, plain, err := fold(db, r, session, bool(o.Quick))
	if err != nil || plain.Status == handoff.Idle || plain.Incomplete {
		return plain.Handoff, nil, err
	}
	tier, fallback, err := improve(db, r, plain, cmp.Or(o.Tier, db.Config().Tier, auto))
	if err != nil {
		return plain.Handoff, nil, err
	}
	if tier != handoff.Tier1 || fallback != "" { // the session may have gone on while a model ran
		if r, err = handoff.NewReader(db); err != nil {
			return plain.Handoff, nil, err
		}
	}
	work, err := r.Work(session)
	if err != nil {
		return plain.Handoff, nil, err
	}
	work.Tier, work.Fallback = tier, fallback
	choices, err := r.Choices(session)
	return work.Handoff, choices, errors.Join(err, r.Publish(work.Handoff))
}

// fold commits after each Reader's share of the work, so that an interruption loses little.
func fold(db *store.DB, r *handoff.Reader, session string, quick bool) (*handoff.Reader, handoff.Work, error) {
	for {
		work, err := r.Plain(session)
		if err == nil && r.Unsaved() {
			err = db.Write(r.Save)
		}
		if err != nil || quick || !work.Incomplete {
			return r, work, err
		}
		if r, err = handoff.NewReader(db); err != nil {
			return r, work, err
		}
	}
}

// open finds the session. The Reader is nil if there is none to fold.
func open(db *store.DB, session, root string) (*handoff.Reader, string, error) {
	r, err := handoff.NewReader(db)
	if err != nil {
		return nil, session, err
	}
	if session != "" {
		return r, session, event.RequireSession(db, session)
	}
	session, found, err := r.LatestOnAnyBranch(handoff.ViewerAt(db, root))
	if !found {
		r = nil
	}
	return r, session, err
}

// improve tries each tier from the wanted one down, and stores the first wording it gets.
func improve(db *store.DB, r *handoff.Reader, work handoff.Work, wanted string) (tier, fallback string, err error) {
	var reasons []string
	for _, tier := range ladder(db.Config(), wanted) {
		wording, err := run(db, tier, work)
		if err == nil {
			return tier, strings.Join(reasons, "; "), db.Write(func() error { return r.Reword(work.Handoff, tier, wording) })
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

func run(db *store.DB, tier string, work handoff.Work) (handoff.Wording, error) {
	if db.Alone() != nil {
		return handoff.Wording{}, errors.New("a model never runs while a transaction holds the lock (COMMIT first)")
	}
	if tier == tier2 {
		return group(db.Config(), work.Handoff)
	}
	if Models.Run == nil {
		return handoff.Wording{}, errors.New("this program runs no language model (use ecc synthesize)")
	}
	return Models.Run(db.Config(), tier, work)
}
