//go:build ui

package ui

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var (
	screenshots = flag.String("screenshots", "", "a folder in which to save a picture of every view")
	transcripts = flag.String("transcripts", "", "a folder of transcripts to import before TestEveryView")
)

// unlabelled lists the controls that a screen reader could not name.
const unlabelled = `[...document.querySelectorAll("a, button, input, select, textarea")]
	.filter((e) => !e.ariaLabel && !e.labels?.length && !(e.matches("a, button") && e.textContent.trim())).map((e) => e.outerHTML)`

// overflowing lists the parts of the page that need scrolling sideways.
const overflowing = `[...document.querySelectorAll("html, main, .pane, .rail:not(aside), dialog")].filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.cloneNode().outerHTML)`

// TestEveryView checks that each view draws without an error, labels its controls and fits its window.
func TestEveryView(t *testing.T) {
	b := newSite(t).bookshop()
	if *transcripts != "" {
		if out, err := b.ecc("import", "transcript", *transcripts).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	largest := b.sql("SELECT id FROM ecc_sessions ORDER BY events DESC")
	failure := b.sql("SELECT id FROM ecc_events WHERE exit ORDER BY seq DESC")
	mostEdited := b.sql("SELECT path FROM ecc_events WHERE kind = 'edit' GROUP BY path ORDER BY count(*) DESC")
	views := []struct{ name, place, click, keys, ready string }{
		{name: "conflict", place: "#review", click: "Do not use Redis", ready: ".evidence li"},
		{name: "change", place: "#review", click: "prices and refunds", ready: ".versions"},
		{name: "stale", place: "#review", click: "orders table", ready: ".staleness .event"},
		{name: "proposal", place: "#review", click: "Claim a webhook", ready: ".links"},
		{name: "editor", place: "#review", click: "Claim a webhook", keys: "e", ready: ".editor"},
		{name: "notes", place: "#search", ready: ".hits"},
		{name: "search", place: "#search?q=webhook+test+fails", ready: ".verdict .badge"},
		{name: "note", place: "#note?id=" + b.cents, ready: ".audit"},
		{name: "event", place: "#event?id=" + failure, ready: ".sought"},
		{name: "starts", place: "#graph", ready: ".node"},
		{name: "graph", place: "#graph?start=session:" + largest, ready: "canvas"},
		{name: "session", place: "#sessions?id=" + largest, ready: ".said"},
		{name: "why", place: "#why?path=" + mostEdited, ready: ".answer .card"},
		{name: "brief", place: "#brief", ready: ".brief"},
		{name: "help", place: "#brief", keys: "?", ready: ".keys"},
	}
	p := b.open("")
	backgrounds := map[string]bool{}
	for _, look := range []struct {
		name, scheme string
		width        int64
	}{{"light", "light", 1280}, {"dark", "dark", 1280}, {"narrow", "light", 390}} {
		p.do(chromedp.EmulateViewport(look.width, 800))
		_, err := chromedp.Call(p.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		must(t, err)
		backgrounds[p.eval("getComputedStyle(document.body).backgroundColor")] = true
		for _, view := range views {
			p.visit(view.place)
			if view.click != "" {
				p.click(".queue button", view.click)
			}
			p.until(`!document.querySelector(".loading")`)
			p.press(view.keys)
			p.until(`document.querySelector("` + view.ready + `") && !document.querySelector(".loading")`)
			p.settle()
			p.screenshot(view.name + "-" + look.name)
			for _, faults := range []string{p.text(".error, .banner"), p.eval(unlabelled), p.eval(overflowing)} {
				if faults != "" {
					t.Errorf("%s, %s: %s", view.name, look.name, faults)
				}
			}
			if view.keys != "" {
				p.click("dialog button", "Esc")
			}
		}
	}
	if len(backgrounds) != 2 {
		t.Errorf("want a light and a dark background, got %v", backgrounds)
	}
}

func (p page) screenshot(name string) {
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(p.tab, chromedp.CaptureScreenshot())
	must(p.t, err)
	must(p.t, os.MkdirAll(*screenshots, 0o700))
	must(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600))
}

func TestEmptyViewsSayWhatWillFillThem(t *testing.T) {
	p := newSite(t).open("")
	for _, view := range [][2]string{
		{"1", "ecc import memory"}, {"3", "ecc import transcript"}, {"5", "ecc doctor"}, {"4", "No sessions yet"}, {"6", "No edits yet"}, {"2", "ecc remember"},
	} {
		p.press(view[0])
		p.see(".empty", view[1])
	}
	p.visit("#note?id=n-missing")
	p.see(".error", "n-missing")
	p.visit("#event?id=e-missing")
	p.see(".empty", "No such event")
	p.visit("#sessions?id=missing")
	p.see(".empty", "No such session")
}
