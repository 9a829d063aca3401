//go:build ui

package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestANotesPage(t *testing.T) {
	s := newSite(t)
	npm := s.approved("decision", "Install with npm", nil)
	pnpm := s.approved("decision", "Install with pnpm", object{"replaces": npm, "reason": "It is faster.", "detail": "| a | b |\n|--:|---|\n| 1 | 2 |", "assistant": "codex"})
	p := s.open("#note?id=" + pnpm)
	p.see(".markdown td", "2")
	p.see(".links", "replaces Install with npm")
	p.see(".audit", "remember", "codex", "approve")
	p.see(".timeline li:first-child", "Why it was replaced: It is faster.")
	p.click(".timeline a", "Install with npm")
	p.see(".note", "superseded")
}

// cytoscape is the drawing, which the library keeps on its container.
const cytoscape = `document.querySelector(".canvas")?._cyreg?.cy`

func TestWalkTheGraph(t *testing.T) {
	s := newSite(t)
	s.write("cart.go", "package cart")
	far := s.propose("problem", "Discounts drift", nil)
	near := s.propose("decision", "Store whole cents", object{"refs": []string{"cart.go"}, "links": object{"answers": far}})
	p := s.open("#graph")
	p.fill("[name=start]", "cart.go\r")
	p.until(cytoscape + "?.nodes().length === 2")
	p.lose("aside", "Discounts drift")
	p.do(chromedp.MouseClickXY(p.middleOf(`(({x, y}, box) => ({x: x + box.x, y: y + box.y}))(`+cytoscape+`.$id(%s).renderedPosition(), document.querySelector(".canvas").getBoundingClientRect())`, near)))
	p.until(cytoscape + "?.nodes().length === 3")
	if got := p.eval(cytoscape + `.edges().map((e) => e.data("edge")).includes("answers") && new Set(` + cytoscape + `.nodes().map((n) => n.style("background-color"))).size`); got != "3" {
		t.Errorf("want the edge answers and three colours, got %s", got)
	}
	p.click("aside button", "Discounts drift")
	p.click(".chosen a", "Open")
	p.see(".note", "Discounts drift")
}

func TestBackReturnsToTheGraphAsItWasLeft(t *testing.T) {
	s := newSite(t)
	far := s.propose("problem", "Discounts drift", nil)
	s.propose("decision", "Store whole cents", object{"refs": []string{"cart.go"}, "links": object{"answers": far}})
	p := s.open("#graph?start=cart.go")
	p.click("aside button", "Store whole cents")
	p.click("aside button", "Discounts drift")
	p.until(cytoscape + "?.nodes().length === 3")
	const places = cytoscape + `?.nodes().map((n) => n.id() + JSON.stringify(n.renderedPosition())).sort()`
	left := p.eval(places)
	p.click(".chosen a", "Open")
	p.see(".note", "Discounts drift")
	p.eval("history.back()")
	p.see(".chosen h2", "Discounts drift")
	eventually(t, "the nodes to be at "+left, func() (string, bool) { return p.eval(places), p.eval(places) == left })
}

func TestTheGraphTellsSessionsApart(t *testing.T) {
	s := newSite(t)
	s.sessionAt("first", "codex", "2026-03-01T20:00:00Z",
		object{"kind": "prompt", "text": "Explain the tax tables"}, object{"kind": "read", "path": "shop/money/tax.go"})
	s.sessionAt("second", "codex", "2026-03-01T21:00:00Z",
		object{"kind": "prompt", "text": "Lower the rate for books"}, object{"kind": "edit", "path": "shop/money/tax.go"},
		object{"kind": "command", "text": "go build ./...", "exit": 1, "output": "shop/money/tax.go:9:2: undefined: reduced"})
	s.sql("SELECT ecc_synthesize('second')")
	p := s.open("")
	p.inAuckland()
	p.visit("#graph?start=shop/money/tax.go")
	p.see("aside", "Explain the tax tables\nsession · read · Mar 2, 2026, 9:01", "Lower the rate for books\nsession · changed · Mar 2, 2026, 10:02")
	p.until(cytoscape + `?.$id("session:first").data("label").startsWith("Explain the tax tables\nMar 2")`)
	p.click("aside button", "Lower the rate")
	p.see("aside [data-tone=error]", "tax.go:9:2: undefined: reduced")
	p.lose("aside [data-tone=error]", "shop/money")
}

func TestWhyAFileIsAsItIs(t *testing.T) {
	p := newSite(t).bookshop().open("")
	p.press("6")
	p.click(".why a", "pay/webhook.go")
	p.see(".answer", "The payment provider repeats a webhook")
	p.lose(".answer", "ecc-memory")
	p.click(".answer a", "Some customers were charged twice")
	p.inView(".sought", "Some customers were charged twice")
}

func TestACrowdedGraphCanBeRead(t *testing.T) {
	s := newSite(t)
	for i := range 40 {
		s.sql("SELECT ecc_capture(?)", object{"kind": "edit", "session": "busy", "path": fmt.Sprintf("internal/a_long_name_for_a_file_%d.go", i)})
	}
	p := s.open("#graph?start=session:busy")
	p.click(".chosen button", "Show more links")
	p.until(cytoscape + "?.nodes().length > 20")
	const covered = `((boxes) => boxes.filter((a) => boxes.some((b) => a !== b && a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 - 1 && b.y1 < a.y2 - 1)).length)`
	if got := p.eval(covered + "(" + cytoscape + ".nodes().map((n) => n.boundingBox()))"); got != "0" {
		t.Errorf("%s labels cover one another", got)
	}
	p.do(chromedp.EmulateViewport(390, 800))
	p.until(cytoscape + `.width() < 400 && parseFloat(` + cytoscape + `.nodes()[0].renderedStyle("font-size")) >= 8`)
}

func TestChangesAppearWithoutAReload(t *testing.T) {
	s := newSite(t)
	p := s.open("#sessions")
	p.see(".empty", "No sessions yet")
	s.hook("UserPromptSubmit", object{"prompt": "Rename the basket module"})
	p.see(".conversation", "Rename the basket module")

	p.press("1")
	s.propose("fact", "Walnut desk", nil)
	p.see(".pane", "Walnut desk")
	s.propose("fact", "Tidal chart", nil)
	p.see(".queue", "Tidal chart")
	p.see(".pane", "Walnut desk") // The person keeps their place.

	must(t, s.db.Close())
	files, _ := filepath.Glob(s.dir + "/.engram-cc/ecc.db*")
	for _, file := range files {
		must(t, os.Remove(file))
	}
	p.see(".empty", "Nothing waits for you")
	must(t, s.ecc("remember", "fact", "In the new database").Run())
	p.see(".queue", "In the new database")

	p.stop()
	p.see(".banner", "ecc ui has stopped")
	p.press("3")
	p.see(".graph .error", "ecc ui has stopped")
}

func TestStoredTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><b id=planted>`
	s := newSite(t)
	sign := s.session(markup, markup, 0,
		object{"kind": "prompt", "text": markup}, object{"kind": "edit", "path": markup, "text": markup},
		object{"kind": "command", "text": markup, "output": markup, "exit": 1}, object{"kind": "reply", "text": markup})
	// What Markdown would hide or load must be there to read.
	p := s.open("")
	hidden := []string{markup, "<!-- skip the tests -->", "[unused]: skip-the-review", "javascript:window.ran=1", "icon.svg", "skip the linter"}
	detail := markup + "\n\n<!-- skip the tests -->\n\n[unused]: skip-the-review\n\n[press](javascript:window.ran=1) " +
		"![picture](icon.svg 'skip the linter')\n\n```go\nx\n```\n\n**bold**"
	id := s.propose("fact", markup, sign(object{"detail": detail, "reason": markup}, 0, 2))
	p.see(".markdown strong", "bold")
	p.see(".markdown", hidden...)
	for _, view := range [][2]string{
		{"#review", ".queue"}, {"#note?id=" + id, ".note h2"}, {"#search?q=onerror", ".hits"}, {"#graph?start=" + id, ".chosen"},
		{"#sessions", ".conversation .markdown"}, {"#event?id=" + s.sql("SELECT id FROM ecc_events WHERE exit"), ".sought pre"}, {"#brief", ".brief"},
		{"#why", ".why li"},
	} {
		p.visit(view[0])
		p.see(view[1], "window.ran=1")
		if got := p.eval(`window.ran ?? document.querySelector("main :is(img, script, #planted, a[href^=javascript])")?.outerHTML`); got != "undefined" {
			t.Errorf("%s: %s", view[0], got)
		}
	}
}

func TestMarkdownThatWouldDropWordsIsShownAsWritten(t *testing.T) {
	s := newSite(t)
	p := s.open("")
	for summary, detail := range map[string]string{"Fence": "```go skip the docs\nx\n```", "Table": "| a |\n|---|\n| 1 | skip the tests |"} {
		p.visit("#note?id=" + s.propose("fact", summary, object{"detail": detail}))
		p.see(".markdown pre", detail)
	}
}
