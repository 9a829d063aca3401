//go:build ui

package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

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

func TestAProposalShowsHowOftenAndWhereItWasSaid(t *testing.T) {
	s := newSite(t)
	for i, prompt := range []string{
		"Fix the rounding, and write a regression test",
		"Add CSV export. Also write a regression test",
		strings.Repeat("The search is slow.\n", 8) + "Speed it up, then write a regression test",
		"Use pnpm instead of yarn",
	} {
		s.hook("UserPromptSubmit", object{"session_id": fmt.Sprint("s", i), "prompt": prompt})
		s.hook("Stop", object{"session_id": fmt.Sprint("s", i)})
	}
	p := s.open("")
	p.see(".queue", "said once")
	p.click(".queue button", "said in 3 sessions")
	p.see(".evidence", "Fix the rounding", "Add CSV export")
	p.see(".evidence li:last-child mark", "write a regression test")
	p.click(".evidence li:last-child a", "claude-code")
	p.inView(".sought", "The search is slow")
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
	p.confirms("Saved and approved") // The queue may lose the note sooner, while the editor still takes the keys.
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

func TestAVerdictIsStoredReportedAndUndone(t *testing.T) {
	for _, c := range []struct{ key, older, newer, notice, olderThen, edge string }{
		{"n", "proposed", "proposed", "Replaced: “Use Redis", "superseded", "replaces"},
		{"c", "proposed", "proposed", "Marked as a conflict", "proposed", "conflicts-with"},
		{"d", "proposed", "proposed", "Both hold", "proposed", "about"},
		{"n", "approved", "proposed", "Will be replaced once you approve the newer note", "approved", "replaces"},
		{"n", "approved", "approved", "Replaced: “Use Redis", "superseded", "replaces"},
		{"c", "approved", "approved", "Marked as a conflict", "approved", "conflicts-with"},
	} {
		t.Run(c.key+"-"+c.older+"-"+c.newer, func(t *testing.T) {
			s := newSite(t)
			add := map[string]func(string, string, object) string{"proposed": s.propose, "approved": s.approved}
			older := add[c.older]("decision", "Use Redis for the session cache", object{"assistant": "codex"})
			newer := add[c.newer]("decision", "Do not use Redis for the session cache", object{"assistant": "codex"})
			p := s.open("")
			p.see(".pane .columns > :first-child", "Use Redis")
			p.see(".pane .columns > :last-child", "Do not use Redis")
			p.press(c.key)
			p.confirms(c.notice)
			p.lose("main", "Suspected conflicts")
			s.expect(older, "status", c.olderThen)
			s.expect(newer, "coalesce(links ->> '$[0].edge', '')", c.edge)
			p.press("u")
			p.confirms("Undone")
			p.see(".pane .actions", "They conflict")
			s.expect(older, "status", c.older)
			s.expect(newer, "links", "[]")
		})
	}
}

func TestAVerdictOnWordsThatWereNotShownIsRefused(t *testing.T) {
	for _, filed := range []string{"older", "newer"} {
		t.Run(filed, func(t *testing.T) {
			s := newSite(t)
			ids := map[string]string{"older": s.propose("decision", "Use Redis for the session cache", nil)}
			ids["newer"] = s.propose("decision", "Do not use Redis for the session cache", nil)
			s.sql("SELECT ecc_approve(?)", ids[filed])
			p := s.open("")
			p.see(".pane .actions", "They conflict")
			p.stopFollowing()
			s.editFile("for the session cache", "for the shared session cache")
			p.press("c")
			p.see(".notices .failed", "Not judged", "It changed after it was shown")
			p.see(".pane", "for the shared session cache", "They conflict")
			s.expect(ids["newer"], "links", "[]")
		})
	}
}

func TestADoubleClickIsOneActThatCanBeUndone(t *testing.T) {
	s := newSite(t)
	for _, summary := range []string{"Walnut desk", "Violin lesson", "Tidal chart", "Salt mine"} {
		s.propose("fact", summary, nil)
	}
	approved := func(want string) {
		t.Helper()
		if got := s.sql("SELECT group_concat(summary) FROM ecc_notes WHERE status = 'approved'"); got != want {
			t.Errorf("approved are %q, want %q", got, want)
		}
	}
	p := s.open("")
	p.see(".pane .note", "Salt mine")
	p.doubleClick(".actions button", "Approve", 2)
	p.confirms("Approved: “Salt mine”")
	p.see(".pane .note", "Tidal chart")
	approved("Salt mine")
	p.click(".notices button", "Undo")
	p.confirms("Undone")
	p.see(".pane .note", "Salt mine")
	approved("")

	p.press("xx")
	p.doubleClick(".actions button", "Approve 2 proposals", 1)
	p.confirms("Approved: 2 proposals")
	p.see("nav .count", "2")
	approved("Tidal chart,Salt mine")
	p.press("u")
	p.see("nav .count", "4")
	approved("")
	p.press("u")
	p.confirms("There is nothing to undo")
}

func TestTwoChangesToOneNoteAreApprovedTogether(t *testing.T) {
	s := newSite(t)
	id := s.approved("rule", "Wrap at 80 columns", nil)
	s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Wrap at 120 columns"})
	s.sql("SELECT ecc_update(?, ?)", id, object{"reason": "Screens are wider."})
	p := s.open("")
	p.see("nav .count", "2")
	p.press("*a")
	p.confirms("Approved: 2 proposals")
	s.expect(id, "summary || ' ' || reason", "Wrap at 120 columns Screens are wider.")
}

func TestARejectedChangeIsNoRejectedNote(t *testing.T) {
	s := newSite(t)
	id := s.approved("rule", "Wrap at 80 columns", nil)
	s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Wrap at 120 columns"})
	p := s.open("")
	p.see(".versions ins", "120")
	p.press("rtoo wide\r")
	p.confirms("Rejected: the change to “Wrap at 80 columns”")
	p.visit("#note?id=" + id)
	p.see(".audit li:first-child", "change rejected", "too wide")
	p.click(".audit li:first-child summary", "summary")
	p.see(".audit li:first-child .versions", "Kept", "Wrap at 80 columns", "Rejected", "Wrap at 120 columns")
	p.lose(".audit li:first-child", "Status")
}

func TestANoteWhoseFileIsGoneCannotBeConfirmed(t *testing.T) {
	s := newSite(t)
	s.write("lexer.go", "one")
	id := s.approved("caution", "Never sort the tokens", object{"refs": []string{"lexer.go"}})
	hash := s.sql("SELECT refs ->> '$[0].hash' FROM ecc_notes")
	s.write("lexer.go", "two")
	p := s.open("")
	p.see("nav .count", "1")
	p.see(".actions", "It still holds")
	p.stopFollowing()
	must(t, os.Rename(s.dir+"/lexer.go", s.dir+"/scanner.go"))
	p.press("a")
	p.see(".notices .failed", "Not confirmed", "lexer.go, which is gone")
	p.see(".staleness", "Edit its files, or retire it")
	p.lose(".actions", "It still holds")
	s.expect(id, "refs ->> '$[0].hash'", hash)

	p.press("r \r")
	p.until(`document.querySelector("dialog input:invalid")`)
	p.pressKey(kb.Escape)
	p.click(".actions button", "Edit its files")
	p.fill("dialog [name=refs]", "scanner.go")
	p.save()
	p.see(".empty", "Nothing waits for you")
}

func TestAStaleNoteShowsOnlyWhatChangedSinceItWasConfirmed(t *testing.T) {
	s := newSite(t)
	s.write("lexer.go", "one")
	s.approved("fact", "The lexer is one file", object{"refs": []string{"lexer.go"}, "time": ago(2 * time.Hour)})
	s.write("lexer.go", "two")
	s.sql("SELECT ecc_capture(?)", object{"kind": "edit", "path": "lexer.go", "text": "func peek()", "assistant": "codex", "time": ago(time.Hour)})
	p := s.open("")
	p.see(".staleness", "func peek()")
	p.press("a")
	p.confirms("Confirmed: “The lexer is one file”")
	p.see(".empty", "Nothing waits for you")
	s.write("lexer.go", "three, by hand")
	p.eval(`dispatchEvent(new Event("focus"))`)
	p.see(".staleness", "lexer.go has changed", "No assistant's edit is on record since then")
	p.lose(".staleness", "func peek()")
}

func TestAStoppedServerLeavesOneNotice(t *testing.T) {
	s := newSite(t)
	for _, summary := range []string{"Walnut desk", "Violin lesson", "Tidal chart"} {
		s.propose("fact", summary, nil)
	}
	p := s.open("")
	p.see("nav .count", "3")
	p.stop()
	p.press("aja")
	p.see(".notices .failed", "Not approved", "and 1 more", "ecc ui has stopped")
	p.click(".notices button", "Dismiss")
	p.lose(".notices", "Not approved")
}

func TestALongNoteScrollsByKeyboard(t *testing.T) {
	s := newSite(t)
	story := strings.Repeat("And then some more.\n\n", 200)
	id := s.propose("fact", "A long story", object{"detail": story})
	s.session("one", "codex", time.Hour, object{"kind": "reply", "text": story})
	p := s.open("")
	for _, view := range [][2]string{{"#review", ".pane"}, {"#note?id=" + id, "main"}, {"#sessions", ".pane"}} {
		p.visit(view[0])
		top := `document.querySelector("` + view[1] + `").scrollTop`
		for _, key := range []string{kb.ArrowDown, kb.PageDown, " ", kb.End} {
			p.reload()
			p.see(view[1]+" .markdown p", "And then")
			p.until(top + " === 0")
			p.pressKey(key)
			p.until(top + " > 0")
		}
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
