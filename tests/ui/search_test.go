//go:build ui

package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestSearchAsYouType(t *testing.T) {
	p := newSite(t).bookshop().open("")
	p.press("/")
	p.see(".hits", "Use Redis for the session cache\nReason: It was already running")
	p.press("whol")
	p.see(".verdict", "No whole word matches")
	p.see(".hits", "Store prices as whole cents")
	p.press("e cents")
	p.see(".verdict", "strong")
	p.see(".hits", "Store prices as whole cents", "Prices were floats")
	p.see(".hits .snippet b", "once")
	p.lose(".hits", "Redis")
	p.choose("Look in", "notes")
	p.lose(".hits", "Prices were floats")
	p.fill("#query", `sourdough "hydration`)
	p.see(".empty", "Nothing matches")
	p.fill("#query", "store prices")
	p.see(".results[aria-busy=false] li:first-child", "Store prices")
	p.press("\r\r")
	p.see(".note", "Round once")
}

func TestAHalfTypedWordInAnyCase(t *testing.T) {
	s := newSite(t)
	s.propose("rule", "Überprüfung der Preise [täglich]", nil)
	p := s.open("#search?q=überpr")
	p.see(".hits", "Überprüfung")
	p.fill("#query", "berp*")
	p.see(".empty", "Nothing matches")
	p.fill("#query", "[TÄ")
	p.see(".hits", "Überprüfung")
}

func TestFiltersAloneListEventsToo(t *testing.T) {
	s := newSite(t)
	s.sessionAt("one", "codex", "2026-03-01T20:00:00Z", object{"kind": "prompt", "text": "Resize the cover images"})
	s.sessionAt("two", "claude-code", "2026-03-01T21:00:00Z", object{"kind": "prompt", "text": "Mend the footer links"})
	s.sessionAt("three", "codex", "2026-03-02T20:00:00Z", object{"kind": "prompt", "text": "Sharpen the thumbnails"})
	p := s.open("#search")
	p.inAuckland()
	p.choose("Assistant", "codex")
	p.see(".hits", "Resize the cover images", "Sharpen the thumbnails")
	p.choose("Order", "chronological")
	p.see(".verdict", "The oldest notes and events")
	p.choose("From", "2026-03-02")
	p.choose("To", "2026-03-02")
	p.lose(".hits", "Sharpen the thumbnails")
	p.see(".hits", "Resize the cover images")
	p.lose(".hits", "footer")
}

func TestWeakerMatchesComeBelowAndBackReturnsToThem(t *testing.T) {
	s := newSite(t)
	var events []object
	for i := range 300 {
		text := fmt.Sprintf("%s parcel %s %s", strings.Repeat("courier ", i%3), word(i), strings.Repeat(word(i%7)+" ", i%11))
		events = append(events, object{"kind": "reply", "text": text, "session": fmt.Sprint(i / 4)})
	}
	s.sql("SELECT ecc_capture(?)", events)
	p := s.open("#search?q=courier+parcel")
	p.see(".hits", "parcel")
	first := p.text(".hits .snippet")
	p.pressKey(kb.ArrowDown)
	p.pressKey(kb.ArrowDown)
	p.see(".hits a:focus", strings.Split(first, "\n")[1])
	p.click(".results button", "Show weaker matches")
	p.see(".results", "Weaker matches")
	all := p.text(".hits .snippet")
	if !strings.HasPrefix(all, first+"\n") {
		t.Errorf("the first were:\n%s\nand now all are:\n%s", first, all)
	}
	far := strings.Split(all, "\n")[45]
	p.click(".hits a", far)
	p.inView(".sought", far)
	p.eval("history.back()")
	p.inView(".hits a:focus", far)
}
