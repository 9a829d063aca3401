//go:build ui

package ui

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestApproveWritesTheMarkdownFile(t *testing.T) {
	s := newSite(t)
	sign := s.session("one", "codex", 0, object{"kind": "prompt", "text": "Why did the discount drift?"})
	id := s.propose("decision", "Store prices as whole cents", sign(object{"detail": "Round **once**."}, 0))
	p := s.open("")
	p.see(".note strong", "once")
	p.see(".evidence", "Why did the discount drift?")
	p.click(".actions button", "Approve")
	s.expect(id, "status", "approved")
	if _, text := s.noteFile(); !strings.Contains(text, id) || !strings.Contains(text, "Round **once**.") {
		t.Errorf("the note's file holds:\n%s", text)
	}
	p.see(".empty", "Nothing waits for you")
}

func TestClearTheQueueByKeyboard(t *testing.T) {
	s := newSite(t)
	ids := map[string]string{}
	for _, summary := range []string{"Zebra crossing", "Yellow submarine", "Walnut desk", "Violin lesson", "Umbrella stand", "Tidal chart", "Salt mine"} {
		ids[summary] = s.propose("fact", summary, nil)
	}
	p := s.open("")
	p.see(".queue", "Zebra crossing")
	var queue []string
	for summary := range strings.SplitSeq(p.text(".queue .title"), "\n") {
		queue = append(queue, ids[summary])
	}
	p.press("aa") // The second does not wait for the first.
	p.press("rnot so\r")
	p.press("e")
	p.fill("dialog [name=summary]", "Viola lesson\r")
	p.lose(".queue", "lesson")
	p.press("xx")
	p.see(".actions", "Approve 2 proposals")
	p.press("a")
	p.see(".pane .note", "Zebra crossing")
	p.press("*r\r")
	for i, status := range []string{"approved", "approved", "rejected", "approved", "approved", "approved", "rejected"} {
		s.expect(queue[i], "status", status)
	}
	s.expect(queue[2], "archive_reason", "not so")
	s.expect(queue[3], "summary", "Viola lesson")
}

func TestResolveAConflict(t *testing.T) {
	for _, c := range []struct{ key, older, edge string }{{"n", "superseded", "replaces"}, {"c", "approved", "conflicts-with"}, {"d", "approved", ""}} {
		t.Run(c.key, func(t *testing.T) {
			s := newSite(t)
			older := s.approved("decision", "Use Redis for the session cache", nil)
			newer := s.approved("decision", "Do not use Redis for the session cache", nil)
			p := s.open("")
			p.see(".pane .columns > :first-child", "Use Redis")
			p.see(".pane .columns > :last-child", "Do not use Redis")
			p.press(c.key)
			p.see(".empty", "Nothing waits for you")
			s.expect(older, "status", c.older)
			s.expect(newer, "coalesce(links ->> '$[0].edge', '')", c.edge)
		})
	}
}

func TestAProposedChangeAndStaleNotes(t *testing.T) {
	s := newSite(t)
	s.write("a.go", "one")
	s.write("b.go", "two")
	changed := s.approved("fact", "The parser is in one file", object{"refs": []string{"a.go"}})
	gone := s.approved("caution", "Never sort the tokens", object{"refs": []string{"b.go"}})
	edited := s.approved("rule", "Wrap at 80 columns", nil)
	s.sql("SELECT ecc_update(?, ?)", edited, object{"summary": "Wrap at 120 columns"})
	s.write("a.go", "one, and more")
	s.sql("SELECT ecc_capture(?)", object{"kind": "edit", "path": "a.go", "text": "func more()", "assistant": "codex"})
	must(t, os.Remove(s.dir+"/b.go"))

	p := s.open("")
	p.see(".versions", "Wrap at 80 columns", "Wrap at 120 columns")
	p.press("a")
	s.expect(edited, "summary", "Wrap at 120 columns")
	p.click(".queue button", "Never sort")
	p.see(".staleness", "b.go is gone")
	p.press("rremoved\r")
	s.expect(gone, "status", "retired")
	p.see(".staleness", "a.go has changed", "func more()")
	p.press("a")
	eventually(t, "the note to be confirmed", func() (string, bool) {
		stale := s.sql("SELECT ecc_get(?) -> 'stale'", changed)
		return stale, stale == ""
	})
}

func TestAnEditOfAChangedNoteIsRefused(t *testing.T) {
	for name, interfere := range map[string]func(s site, id string){
		"by an assistant": func(s site, id string) {
			s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Deploy on Tuesdays", "detail": "Theirs."})
		},
		"in its file": func(s site, id string) {
			s.sql("SELECT ecc_approve(?)", id)
			path, text := s.noteFile()
			must(s.t, os.WriteFile(path, []byte(strings.ReplaceAll(text, "Mondays", "Tuesdays")+"\nTheirs.\n"), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			id := s.propose("rule", "Deploy on Mondays", nil)
			p := s.open("#note?id=" + id)
			p.click(".actions button", "Edit")
			interfere(s, id)
			p.fill("dialog [name=summary]", "Deploy on Fridays\r")
			p.see("dialog", "Not saved")
			p.see("dialog .versions", "Deploy on Tuesdays", "Deploy on Fridays")
			s.expect(id, "summary", "Deploy on Tuesdays")
			p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
			s.expect(id, "summary || ' ' || detail", "Deploy on Fridays Theirs.")
		})
	}
}

func TestADecisionOnAChangedNoteIsRefused(t *testing.T) {
	s := newSite(t)
	id := s.propose("rule", "Deploy on Mondays", nil)
	p := s.open("")
	p.click(".actions button", "Reject")
	s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Deploy on Tuesdays"})
	p.press("\r")
	p.see(".notices", "It changed after it was shown")
	p.see(".queue", "Deploy on Tuesdays")
	s.expect(id, "status", "proposed")
}

func TestStrictApprovalHidesAProposalOnlyFromTheBrief(t *testing.T) {
	s := newSite(t)
	s.write(".engram-cc/config.yaml", "approval: strict\n")
	s.approved("rule", "Wrap at 80 columns", nil)
	s.propose("rule", "Deploy on Mondays", nil)
	p := s.open("")
	p.see(".queue", "Deploy on Mondays")
	p.press("5")
	p.see(".brief", "Wrap at 80 columns")
	p.lose(".brief", "Deploy on Mondays")
}
