//go:build ui

package ui

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const overtaken = "Not saved yet: the note changed while you were editing"

func (s site) expectInFile(want string) {
	s.t.Helper()
	if _, text := s.noteFile(); !strings.Contains(text, want) {
		s.t.Errorf("the note's file lacks %q:\n%s", want, text)
	}
}

func TestChangesToDifferentLinesAreMerged(t *testing.T) {
	s := newSite(t)
	s.approved("workflow", "Release", object{"detail": "Tag it.\nBuild it.\nShip it."})
	p := s.open("#note?id=" + s.sql("SELECT id FROM ecc_notes"))
	p.click(".actions button", "Edit")
	p.fill("dialog [name=detail]", "Tag it.\rBuild it.\rShip it at noon.")
	s.editFile("Build it.\nShip it.", "Build it twice.\nShip it.\n\nTell the shop.")
	p.save()
	p.see("dialog .error", overtaken)
	p.see(".meanwhile ins", "twice", "Tell the shop.")
	const both = "Tag it.\nBuild it twice.\nShip it at noon.\n\nTell the shop."
	p.seeDetail(both)
	p.save()
	p.confirms("Saved: “Release”")
	s.expectInFile(both)
}

func TestAClashWaitsForAChoiceOnEachLine(t *testing.T) {
	s := newSite(t)
	id := s.propose("rule", "Deploy on Mondays", object{"detail": "Ask Ops.\nWarn Sales."})
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=summary]", "Deploy on Fridays")
	p.fill("dialog [name=detail]", "Ask Support.\rWarn Legal.")
	s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Deploy on Tuesdays", "detail": "Ask Finance.\nWarn nobody.", "tags": "deploy"})
	p.save()
	p.see(".clash del", "Tuesdays", "Finance", "nobody")
	p.see(".clash ins", "Fridays", "Support", "Legal")
	p.save()
	for _, choice := range [][2]string{{"Keep yours", "Tuesdays"}, {"Keep both", "Finance"}, {"Keep the stored", "nobody"}} {
		s.expect(id, "status", "proposed")
		p.click(".clash button", choice[0])
		p.lose(".clash", choice[1])
	}
	p.click("dialog button", "Save and approve")
	p.confirms("Saved and approved: “Deploy on Fridays”")
	s.expect(id, "detail || tags", "Ask Finance.\nAsk Support.\nWarn nobody."+`["deploy"]`)
}

func TestEditingAChangeKeepsWhatTheFileGained(t *testing.T) {
	s := newSite(t)
	id := s.approved("rule", "Wrap at 80 columns", object{"detail": "Comments too."})
	s.sql("SELECT ecc_update(?, ?, ?)", id, object{"detail": "Comments and strings too."}, object{"assistant": "codex"})
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=summary]", "Wrap at 100 columns")
	s.editFile("Comments too.", "Comments too.\n\nTables may be wider.")
	p.save()
	p.see(".meanwhile ins", "Tables may be wider.")
	p.save()
	p.confirms("Saved and approved: “Wrap at 100 columns”")
	s.expectInFile("# Wrap at 100 columns\n\nComments and strings too.\n\nTables may be wider.")
	p.see(".empty", "Nothing waits for you")
}

func TestAHookChangesTheFileWhileThePersonEdits(t *testing.T) {
	s := newSite(t)
	id := s.approved("workflow", "Release", object{"detail": "Tag it.\nShip it."})
	p := s.open("#note?id=" + id)
	p.click(".actions button", "Edit")
	p.fill("dialog [name=detail]", "Tag it on main.\rShip it.")
	path, _ := s.noteFile()
	s.editFile("Ship it.", "Ship it by courier.")
	s.hook("PostToolUse", object{
		"tool_name": "Edit", "tool_use_id": "one", "tool_response": object{},
		"tool_input": object{"file_path": path, "old_string": "Ship it.", "new_string": "Ship it by courier."},
	})
	p.see("main", "1 proposed change to review")
	p.save()
	p.confirms("Saved: “Release”")
	s.expect(id, "detail", "Tag it on main.\nShip it.")

	p.press("1")
	p.see(".pane", "claude-code", "The note has changed since this was proposed")
	p.see(".pane ins", "by courier", "on main")
	p.click(".actions button", "Merge and edit")
	p.seeDetail("Tag it on main.\nShip it by courier.")
	p.save()
	p.confirms("Saved and approved")
	s.expectInFile("Tag it on main.\nShip it by courier.")
}

func TestEditingARetirementSaysThatItRetires(t *testing.T) {
	s := newSite(t)
	id := s.approved("fact", "Staging sleeps at night", nil)
	s.sql("SELECT ecc_retire(?, 'it is always on now')", id)
	p := s.open("")
	p.click(".actions button", "Edit")
	p.see("dialog .warning", "This change retires the note (it is always on now)")
	p.fill("dialog [name=summary]", "Staging slept at night")
	p.click("dialog button", "Save and retire")
	p.confirms("Saved and retired: “Staging slept at night”")
	s.expect(id, "status", "retired")
}

func TestAnEditedChangeCanStayAProposal(t *testing.T) {
	s := newSite(t)
	id := s.approved("rule", "Wrap at 80 columns", nil)
	s.sql("SELECT ecc_update(?, ?)", id, object{"summary": "Wrap at 120 columns", "reason": "Screens are wider."})
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=summary]", "Wrap at 100 columns")
	p.click("dialog button", "Save as a proposal")
	p.confirms("Saved as a proposal")
	p.see(".versions ins", "100", "Screens are wider.")
	p.lose(".queue", "120")
	p.press("u")
	p.confirms("There is nothing to undo")
	s.expect(id, "summary", "Wrap at 80 columns")
}

func TestAnEditThatContradictsANoteIsSuspected(t *testing.T) {
	s := newSite(t)
	s.approved("decision", "Use Redis for the session cache", nil)
	s.propose("decision", "Keep the logs for a week", nil)
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=summary]", "Do not use Redis for the session cache\r")
	p.confirms("Saved and approved")
	p.see(".queue", "Suspected conflicts")
	p.press("u")
	p.see(".pane .note", "Keep the logs for a week")
	p.lose(".queue", "Suspected conflicts")
}

func TestADraftSurvivesEscapeAndAReload(t *testing.T) {
	s := newSite(t)
	id := s.propose("rule", "Deploy on Mondays", nil)
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=detail]", "Never after four.")
	p.pressKey(kb.Escape)
	p.see(".drafts", "Your edit of “Deploy on Mondays” is not saved")
	p.press("e")
	p.seeDetail("Never after four.")
	p.reload()
	p.click(".drafts button", "Continue")
	p.seeDetail("Never after four.")
	p.save()
	p.confirms("Saved and approved")
	p.lose("body", "is not saved")
	s.expect(id, "detail", "Never after four.")
}

func TestANoteThatIsRejectedWhileItIsEdited(t *testing.T) {
	s := newSite(t)
	id := s.propose("rule", "Deploy on Mondays", nil)
	p := s.open("")
	p.click(".actions button", "Edit")
	p.fill("dialog [name=detail]", "Never after four.")
	s.sql("SELECT ecc_reject(?, 'we deploy daily')", id)
	p.see("dialog .error", "This note is now rejected (we deploy daily)")
	p.lose("dialog .actions", "Save")
	p.seeDetail("Never after four.")
	p.pressKey(kb.Escape)
	p.click(".drafts button", "Discard")
	p.lose("body", "is not saved")
}

func TestASaveDoesNotOvertakeAnEarlierDecision(t *testing.T) {
	s := newSite(t)
	rejected := s.propose("fact", "Salt mine", nil)
	edited := s.propose("fact", "Violin lesson", nil)
	p := s.open("")
	p.click(".queue button", "Salt mine")
	p.see(".pane .note", "Salt mine")
	p.eval("void (harness.slowRejection = Promise.withResolvers())")
	p.press("r\r")
	p.see(".pane .note", "Violin lesson")
	p.press("e")
	p.fill("dialog [name=summary]", "Viola lesson\r")
	p.settle()
	p.eval("harness.slowRejection.resolve()")
	s.expect(rejected, "status", "rejected")
	p.settle()
	p.confirms("Saved and approved")
	p.press("u")
	s.expect(edited, "status", "proposed")
	s.expect(rejected, "status", "rejected")
}
