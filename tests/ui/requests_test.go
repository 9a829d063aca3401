//go:build ui

package ui

import (
	_ "embed"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed requests.js
var requests string

// watchRequests lets a test wait for the page's requests and hold them back, so that none needs to sleep.
func (p page) watchRequests() {
	p.t.Helper()
	_, err := chromedp.Call(p.tab, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: requests})
	must(p.t, err)
}

// settle waits until the page has had its answers and drawn them.
func (p page) settle() {
	p.t.Helper()
	p.until("await requests.areAnswered()")
}

// stopFollowing keeps the page from learning of changes until it acts, as when one comes just before the act.
func (p page) stopFollowing() {
	p.t.Helper()
	p.eval("requests.holdUntilAnAct()")
	p.settle()
}

// setServerClock has the brief made for an RFC 3339 time, with no change to the database and no word to the page.
func (p page) setServerClock(now string) {
	p.t.Helper()
	p.eval("requests.now = %s", now)
}
