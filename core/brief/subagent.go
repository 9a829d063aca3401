package brief

import (
	"math"

	"ecc/core/handoff"
	"ecc/core/handoff/quote"
	"ecc/core/note"
)

// subagentBytes is small, since a session may start many subagents and each has orders of its own.
const subagentBytes = 2000

// addForSubagent adds what binds a subagent although its parent may not pass it on: the session's
// task, the person's words that may last, and the approved rules.
func (w *writer) addForSubagent() error {
	w.page.limit = bytes(min(subagentBytes, w.db.Config().HotBudget))
	if w.Budget != nil {
		w.page.limit = characters(*w.Budget)
	}
	if w.session.Active != 0 {
		work, err := w.reader.Work(w.Session)
		if err != nil {
			return err
		}
		w.page.addBackground(work)
	}
	notes, _, err := note.Briefing(w.db, note.Reader{Root: w.Root}, maxNotes)
	for _, n := range notes {
		if n.Type == "rule" && n.Reviewed {
			w.page.add(record{heading: "The project's rules:", text: "- " + n.Line(w.db.Now), rank: lasting, note: n.ID})
		}
	}
	return err
}

func (p *page) addBackground(w handoff.Work) {
	if w.Request.Text == "" {
		return
	}
	p.add(record{text: "Background from the session that started you. Do only the part that you were given."})
	head{page: p, Work: w}.task()
	messages := w.Quotes.Messages
	w.Quotes.Keep(func(m, i int) bool { return messages[m].Kind == quote.Answer || messages[m].Passages[i].Lasting > 0 })
	w.Quotes.Exchange = math.MaxInt // No turn is quoted whole.
	p.quote(w)
}
