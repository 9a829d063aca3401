//go:build ui

package ui

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long because a busy machine must not fail a test. Nothing here is timed.
var patience = flag.Duration("patience", 90*time.Second, "how long to wait for the page to show something")

// browser is shared, since it takes longer to start than most tests do to run.
var browser context.Context

func TestMain(m *testing.M) {
	flag.Parse()
	path, err := exec.LookPath(cmp.Or(os.Getenv("ECC_CHROMIUM"), "chromium"))
	if err != nil {
		log.Fatalf("%v (install Chromium, or name it in ECC_CHROMIUM)", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(*patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // As root it does not start otherwise.
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	var quit func()
	browser, quit = chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(browser); err != nil {
		log.Panicf("start %s: %v", path, err)
	}
	m.Run()
}

// A page is a browser tab on a site's ecc ui.
type page struct {
	site
	tab     context.Context
	address string
	pid     int
	stop    func()
}

// open fails the test if the page throws, or tries anything that its content security policy forbids.
func (s site) open(place string) page {
	s.t.Helper()
	p := page{site: s}
	p.address, p.pid, p.stop = s.serve()
	var closeTab func()
	p.tab, closeTab = chromedp.NewContext(browser)
	p.do(chromedp.EmulateViewport(1280, 800))
	_, err := chromedp.Call(p.tab, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: "en-US"}) // Tests read dates.
	must(s.t, err)
	p.addHarness()
	messages, done := chromedp.Console(p.tab), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			// A refused act is logged as a network error, and some tests mean to cause one.
			if err == nil && (m.IsException() || m.Type == "error" && !strings.Contains(m.URL, "/api/")) {
				s.t.Errorf("the page logged: %s", m)
			}
		}
	}()
	s.t.Cleanup(func() { closeTab(); <-done })
	p.load(chromedp.Navigate(p.address + place))
	return p
}

// load waits until a navigation has drawn a new page. chromedp may return while the old one is still there, or is going.
func (p page) load(navigation chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.eval("window.isOld = true")
	p.do(navigation)
	eventually(p.t, "the page to load", func() (string, bool) {
		ctx, cancel := context.WithTimeout(p.tab, *patience)
		defer cancel()
		isDrawn, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`!window.isOld && document.querySelector("nav") !== null`))
		return fmt.Sprint(err), isDrawn
	})
}

func (p page) reload() { p.t.Helper(); p.load(chromedp.Reload()) }

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, *patience)
	if chromedp.FromContext(p.tab).Target == nil {
		ctx = p.tab // The first action opens the tab, which lives as long as its context.
	}
	defer cancel()
	must(p.t, chromedp.Do(ctx, actions...))
}

// eval returns a JavaScript expression's value as text. Each %s in it becomes an argument's literal.
func (p page) eval(expression string, args ...any) string {
	p.t.Helper()
	parts := strings.SplitAfterN(expression, "%s", len(args)+1)
	for i, arg := range args {
		literal, _ := json.Marshal(arg)
		parts[i] = strings.TrimSuffix(parts[i], "%s") + string(literal)
	}
	ctx, cancel := context.WithTimeout(p.tab, *patience) // A tab that has crashed never answers.
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string]("(async () => String(await ("+strings.Join(parts, "")+")))()", chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

func (p page) text(selector string) string {
	p.t.Helper()
	return p.eval(`[...document.querySelectorAll(%s)].map((e) => e.innerText).join("\n")`, selector)
}

// see waits until the elements that match a selector show every text.
func (p page) see(selector string, texts ...string) {
	p.t.Helper()
	for _, want := range texts {
		eventually(p.t, fmt.Sprintf("%s to show %q", selector, want), func() (string, bool) {
			return p.text("body"), strings.Contains(p.text(selector), want)
		})
	}
}

// lose waits until they no longer show a text.
func (p page) lose(selector, text string) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("%s to lose %q", selector, text), func() (string, bool) {
		got := p.text(selector)
		return got, !strings.Contains(got, text)
	})
}

// until waits for a JavaScript expression to be true.
func (p page) until(expression string) {
	p.t.Helper()
	eventually(p.t, expression, func() (string, bool) { return p.text("body"), p.eval("Boolean("+expression+")") == "true" })
}

// press types as a keyboard does. chromedp.KeyEvent would send each character even if the page had cancelled its key.
func (p page) press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = string(key)
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(p.tab, input.DispatchKeyEvent, *event)
			must(p.t, err)
		}
	}
}

func (p page) visit(place string) { p.t.Helper(); p.eval("location.hash = %s", place) }

// pressKey presses a key that types nothing, and leaves it its usual effect.
func (p page) pressKey(key string) { p.t.Helper(); p.do(chromedp.KeyEvent(key)) }

// save presses the editor's key for its main button.
func (p page) save() {
	p.t.Helper()
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// middle returns the middle of the first element that matches a selector and shows a text, after scrolling to it.
func (p page) middle(selector, text string) (x, y float64) {
	p.t.Helper()
	p.see(selector, text)
	return p.middleOf(`((e) => (e.scrollIntoView({block: "center"}), e.getClientRects()[0]))(
		[...document.querySelectorAll(%s)].find((e) => e.innerText.includes(%s)))`, selector, text)
}

// middleOf returns the middle of the rectangle that an expression gives.
func (p page) middleOf(rectangle string, args ...any) (x, y float64) {
	p.t.Helper()
	var r struct{ X, Y, Width, Height float64 }
	must(p.t, json.Unmarshal([]byte(p.eval("JSON.stringify("+rectangle+")", args...)), &r))
	return r.X + r.Width/2, r.Y + r.Height/2
}

// click clicks, with the mouse, the first element that matches a selector and shows a text.
func (p page) click(selector, text string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.middle(selector, text)))
}

// doubleClick gives the page time to show what follows the first click. A system may count the second as number 1 or 2.
func (p page) doubleClick(selector, text string, number int) {
	p.t.Helper()
	x, y := p.middle(selector, text)
	p.do(chromedp.MouseClickXY(x, y))
	p.settle()
	p.eval("harness.msToNextClick = 200")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(number)))
	p.settle()
}

// choose picks an option of the menu, or sets the date field, that has a label.
func (p page) choose(label, value string) {
	p.t.Helper()
	control := fmt.Sprintf(`[...document.querySelectorAll("label")].find((e) => e.textContent.trim().startsWith(%q))?.control`, label)
	p.until(fmt.Sprintf(`((e) => e && (e.value = %q, e.value === %[1]q) && ["input", "change"].map((type) => e.dispatchEvent(new Event(type))))(%s)`,
		value, control))
}

// inView waits until the top of an element that matches a selector and shows a text is within the window.
func (p page) inView(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.innerText.includes(%q) &&
		((top) => top > 0 && top < innerHeight)(e.getBoundingClientRect().top))`, selector, text))
}

// seeDetail waits until the editor's field for the detail has a text.
func (p page) seeDetail(want string) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("the editor's detail to be %q", want), func() (string, bool) {
		got := p.eval(`document.querySelector("dialog [name=detail]")?.value`)
		return got, got == want
	})
}

// inAuckland gives the page a time zone in which the evening of a day in UTC is the next morning.
func (p page) inAuckland() {
	p.t.Helper()
	_, err := chromedp.Call(p.tab, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Pacific/Auckland"})
	must(p.t, err)
	p.reload()
}

// confirms waits for a notice, and fails if any reports a failure.
func (p page) confirms(text string) {
	p.t.Helper()
	p.see(".notices", text)
	if failure := p.text(".notices .failed"); failure != "" {
		p.t.Errorf("the page also says: %s", failure)
	}
}

// fill types over a field's text.
func (p page) fill(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)", selector))
	p.eval("((e) => (e.focus(), e.select()))(document.querySelector(%s))", selector)
	p.press(text)
}

func eventually(t testing.TB, what string, check func() (got string, ok bool)) {
	t.Helper()
	for deadline := time.Now().Add(*patience); ; time.Sleep(50 * time.Millisecond) {
		got, ok := check()
		if ok {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s; got:\n%s", what, got)
		}
	}
}
