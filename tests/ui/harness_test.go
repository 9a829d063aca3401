//go:build ui

package ui

import (
	_ "embed"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed harness.js
var harness string

// addHarness lets a test wait for the page's requests and hold them back, and gives clicks a clock of their own.
// No test then depends on how fast it runs.
func (p page) addHarness() {
	p.t.Helper()
	_, err := chromedp.Call(p.tab, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: harness})
	must(p.t, err)
}

// settle waits until the page has had its answers and drawn them.
func (p page) settle() {
	p.t.Helper()
	p.until("await harness.areAnswered()")
}

// stopFollowing keeps the page from learning of changes until it acts, as when one comes just before the act.
func (p page) stopFollowing() {
	p.t.Helper()
	p.eval("harness.holdUntilAnAct()")
	p.settle()
}

// setServerClock has the brief made for an RFC 3339 time, with no change to the database and no word to the page.
func (p page) setServerClock(now string) {
	p.t.Helper()
	p.eval("harness.now = %s", now)
}
