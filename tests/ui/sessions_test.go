//go:build ui

package ui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestASessionReadsAsAConversation(t *testing.T) {
	s := newSite(t)
	s.session("one", "codex", time.Hour,
		object{"kind": "prompt", "text": "Make the search box faster"},
		object{"kind": "command", "text": "go test ./search/", "exit": 1, "output": "--- FAIL: TestPrefix (0.01s)"},
		object{"kind": "edit", "path": "search/index.go", "text": "var trie Trie"},
		object{"kind": "finding", "text": "The slow part is `scan`."},
		object{"kind": "reply", "text": "It uses a **trie** now."},
		object{"kind": "todo", "text": "- [ ] Measure it on the whole catalogue"})
	p := s.open("#sessions")
	p.see(".handoff", "Measure it on the whole catalogue", "Failed earlier, and may have been fixed since (1)")
	p.lose(".handoff", "Still failing")
	p.see(".said strong", "trie")
	p.see(".said[data-kind=finding]", "A subagent", "The slow part is scan.")
	p.lose(".conversation", "go test")
	p.click(".calls summary", "1 command, 1 edit · 1 failed · index.go")
	p.see(".conversation", "exit 1", "go test ./search/", "var trie Trie")
}

func TestASessionIsNotCreditedWithWhatItTookOver(t *testing.T) {
	s := newSite(t)
	s.session("work", "claude-code", 20*time.Minute,
		object{"kind": "prompt", "text": "Add gift cards to the checkout"},
		object{"kind": "edit", "path": "gift/card.go"},
		object{"kind": "command", "text": "go test ./gift/", "exit": 1, "output": "--- FAIL: TestBalance (0.01s)"})
	s.session("look", "codex", 10*time.Minute,
		object{"kind": "prompt", "text": "Review the uncommitted changes for races"},
		object{"kind": "read", "path": "gift/card.go"},
		object{"kind": "reply", "text": "The balance is read without the lock."})
	p := s.open("#sessions")
	p.see(".pane h1", "Review the uncommitted changes")
	p.click(".inherited summary", "Taken over from earlier work")
	p.click(".inherited .card summary", "Failed earlier")
	p.see(".inherited", "TestBalance", "Files changed (1)")
	for _, theirs := range []string{"gift cards", "TestBalance", "Files changed"} {
		p.lose(".handoff, .pane h1, .rail [aria-current]", theirs)
	}
	p.click(".inherited a", "Open the session")
	p.see(".handoff", "Add gift cards", "Still failing", "TestBalance")
}

func TestASubagentsSessionHasATitleAndItsConversation(t *testing.T) {
	s := newSite(t)
	s.session("019ed457-0000-7000-8000-000000000001", "codex", time.Hour,
		object{"kind": "message", "mode": "review", "text": "Check the branch against main."},
		object{"kind": "command", "mode": "review", "text": "git diff main", "exit": 0},
		object{"kind": "message", "mode": "review", "text": `{"findings":[],"verdict":"No faults were found."}`})
	p := s.open("#sessions?show=conversation")
	p.see(".rail .title", "Check the branch against main.")
	p.see(".pane h1", "Check the branch against main.")
	p.see(".conversation pre", "\n"+`  "verdict": "No faults were found."`)
}

func TestSessionsByDayBranchAndAssistant(t *testing.T) {
	s := newSite(t)
	s.sessionAt("long", "codex", "2026-03-01T20:00:00Z",
		object{"kind": "prompt", "branch": "covers", "text": "Resize the cover images"},
		object{"kind": "prompt", "branch": "covers", "text": "Now sharpen the thumbnails", "time": "2026-03-05T20:00:00Z"})
	s.sessionAt("short", "claude-code", "2026-03-03T20:00:00Z", object{"kind": "prompt", "branch": "main", "text": "Mend the footer links"})
	p := s.open("#sessions")
	p.inAuckland()
	p.see(".rail h3", "Friday, March 6, 2026\nWednesday, March 4, 2026\nMonday, March 2, 2026")
	p.see(".rail .row", "covers", "day 1 of 2", "day 2 of 2")
	p.see(".conversation .day", "Monday, March 2, 2026\nFriday, March 6, 2026")
	for _, c := range []struct{ label, value, kept, dropped string }{
		{"Branch", "main", "footer", "cover"}, {"Assistant", "codex", "cover", "footer"}, {"Day", "2026-03-02", "day 1 of 2", "footer"},
	} {
		p.choose(c.label, c.value)
		p.lose(".rail .row", c.dropped)
		p.see(".rail .row", c.kept)
		p.choose(c.label, "")
		p.see(".rail .row", c.dropped)
	}
}

func TestAnOldSessionOpensWithItsPlaceInTheList(t *testing.T) {
	s := newSite(t)
	var events []object
	for i := range 60 {
		at := time.Date(2026, 3, 1, 12, i, 0, 0, time.UTC).Format(time.RFC3339)
		events = append(events, object{"kind": "prompt", "session": fmt.Sprint("s", i), "text": fmt.Sprintf("Count the books on shelf %02d", i), "time": at})
	}
	s.sql("SELECT ecc_capture(?)", events)
	p := s.open("#sessions?id=s3")
	p.inView(".rail [aria-current]", "shelf 03")
	p.inView(".rail h3", "March")
}

// longSession has 700 numbered events, fifty in each second. The 333rd is the one about a lighthouse.
func (s site) longSession() {
	var events []object
	for i := range 700 {
		text := fmt.Sprintf("Step %03d of the stock count", i)
		if i == 333 {
			text += ", at the lighthouse"
		}
		at := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).Add(time.Duration(i) * 20 * time.Millisecond)
		events = append(events, object{"kind": []string{"prompt", "reply"}[i%2], "text": text, "session": "long", "time": at.Format(time.RFC3339Nano)})
	}
	events[332], events[334] = events[334], events[332] // They arrive out of order.
	s.sql("SELECT ecc_capture(?)", events)
}

func TestAHitOpensAtItsPlaceInTheTrueOrder(t *testing.T) {
	s := newSite(t)
	s.longSession()
	p := s.open("#search?q=lighthouse")
	p.click(".hits a", "lighthouse")
	p.inView(".sought", "Step 333")
	p.inView(".day", "2026")
	steps := regexp.MustCompile(`Step \d+`).FindAllString(p.text(".conversation"), -1)
	if order := strings.Join(steps, " "); !strings.Contains(order, "Step 331 Step 332 Step 333 Step 334 Step 335") {
		t.Errorf("the conversation goes: %s", order)
	}
	p.eval("history.back()")
	p.see(".hits", "lighthouse")
}

func TestEvidenceLeadsToItsPlaceInTheSession(t *testing.T) {
	s := newSite(t)
	s.longSession()
	s.propose("fact", "Stock is also kept by the sea", object{"events": s.sql("SELECT id FROM ecc_events WHERE text LIKE '%lighthouse'")})
	p := s.open("")
	p.click(".evidence a", "a session")
	p.inView(".sought", "Step 333")
}

func TestBackReturnsToThePlaceInASession(t *testing.T) {
	s := newSite(t)
	s.longSession()
	p := s.open("#sessions")
	p.choose("Show", "conversation")
	p.see(".conversation", "Step 199")
	p.click(".conversation button", "Show later")
	p.middle(".said", "Step 300")
	p.press("5")
	p.see("h1", "What the next session will be told")
	p.eval("history.back()")
	p.inView(".said", "Step 300")
	p.until(`document.querySelector(".pane select").value === "conversation"`)
}

func TestTheBriefIsShownWordForWordWithItsQuotes(t *testing.T) {
	s := newSite(t)
	s.sessionAt("one", "claude-code", "2026-03-01T20:00:00Z",
		object{"kind": "prompt", "text": "Rename the basket module"},
		object{"kind": "plan", "text": "Move the folder first, because the imports follow it."},
		object{"kind": "finding", "text": "Three packages import it, because they share its totals."},
		object{"kind": "reply", "text": "It is called <b>trolley</b> now."})
	const now = "2026-03-01T20:10:00Z"
	p := s.open("#brief")
	p.setServerClock(now)
	p.see(".brief .quote", "A subagent reported: Three packages", "Assistant: It is called")
	if shown, told := p.eval(`document.querySelector(".brief").textContent`), p.sql("SELECT ecc_brief(?)", object{"now": now}); shown != told {
		t.Errorf("the page shows:\n%s\nand a session is told:\n%s", shown, told)
	}
}

func TestTheBriefFollowsTheClock(t *testing.T) {
	s := newSite(t)
	s.sessionAt("one", "codex", "2026-03-01T20:00:00Z",
		object{"kind": "prompt", "text": "Rename the basket module"}, object{"kind": "reply", "text": "It is called trolley now."})
	p := s.open("#brief")
	p.setServerClock("2026-03-01T20:30:00Z")
	p.see(".brief", "It is called trolley now.")
	p.setServerClock("2026-03-01T20:32:00Z")
	p.lose(".brief", "It is called trolley now.")
	p.see(".brief", "Rename the basket module")
}
