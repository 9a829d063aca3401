package brief

import (
	"ecc/core/event/shown"
	"ecc/core/handoff"
)

// firstPrompts is how long a session has to take earlier work up. After that it has work of its own.
const firstPrompts = 3

// addTakenUp adds the whole of the earlier work that the prompt goes on with. A session that began long after
// that work was told only its headline.
func (w *writer) addTakenUp() error {
	if w.From != "" {
		return w.addNamed()
	}
	if ready, err := w.db.Ready(); !ready || w.session.Prompts >= firstPrompts {
		return err
	}
	if untold, err := shown.Fresh(w.db, w.Session, []string{handoffItem}); len(untold) == 0 {
		return err
	}
	work, err := w.takenUp()
	if work.Time == 0 {
		return err
	}
	w.addWhole(work)
	return nil
}

// addNamed adds the work that From names, unless that is what the session was told at its start.
func (w *writer) addNamed() error {
	untold, err := shown.Fresh(w.db, w.Session, []string{handoffItem})
	if err != nil {
		return err
	}
	latest, _, err := w.reader.Latest(w.viewer)
	wasTold := len(untold) == 0 && latest == w.From && w.session.Prompts == 0
	if err != nil || wasTold {
		return err
	}
	work, err := w.reader.Work(w.From)
	if work.Time != 0 {
		w.addWhole(work)
	}
	return err
}

func (w *writer) addWhole(work handoff.Work) {
	w.page.limit = w.limit(true)
	w.page.addWork(work, false, false)
	w.page.quote(work)
}

func (w *writer) takenUp() (handoff.Work, error) {
	id, found, err := w.reader.LatestOnAnyBranch(w.viewer)
	if !found {
		return handoff.Work{}, err
	}
	latest, err := w.reader.Work(id)
	if err != nil {
		return handoff.Work{}, err
	}
	takesUp := latest.IsTakenUpBy
	if w.session.Prompts > 0 {
		own, err := w.reader.Plain(w.Session)
		if err != nil {
			return handoff.Work{}, err
		}
		if own.HasOwnTask() {
			takesUp = latest.IsSubjectOf // "Go on" now means that task.
		}
	}
	if takesUp(w.Prompt) {
		return latest, nil
	}
	others, err := w.reader.Others(w.viewer, latest)
	for _, other := range others {
		if other.IsSubjectOf(w.Prompt) {
			return other, nil
		}
	}
	return handoff.Work{}, err
}
