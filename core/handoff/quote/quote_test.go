package quote_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"ecc/core/handoff/quote"
)

// conversation is a pool of turns about different things, whose last is the exchange.
func conversation(turns int) *quote.Pool {
	p := &quote.Pool{}
	for turn := 1; turn <= turns; turn++ {
		p.Exchange = turn
		p.Add(quote.Message{Kind: quote.Prompt, Turn: turn}, fmt.Sprintf("Build page %dp for the shop.", turn))
		p.Add(quote.Message{Kind: quote.Narration, Turn: turn}, "Let me look at the code.")
		p.Add(quote.Message{Kind: quote.Closing, Turn: turn}, fmt.Sprintf("Page %dp reads its rows from table %dt, and 缓存 them.", turn, turn))
	}
	return p
}

func TestQuotesFitAreInOrderAndEndWithTheLastExchange(t *testing.T) {
	p := conversation(400)
	for _, budget := range []int{400, 1000, 4000} {
		printed := strings.Join(p.Excerpt(budget), "\n")
		if len(printed) > budget || len(printed) < budget*3/4 || !utf8.ValidString(printed) {
			t.Errorf("%d bytes for a budget of %d", len(printed), budget)
		}
		_, exchange, _ := strings.Cut(printed, "The last exchange:\nUser: Build page 400p for the shop.\nAssistant: ")
		if !strings.HasSuffix(exchange, "from table 400t, and 缓存 them.") {
			t.Errorf("budget %d lacks the last exchange:\n%s", budget, printed)
		}
		last := 0
		for line := range strings.Lines(printed) {
			var turn int
			if _, err := fmt.Sscanf(line, "User: Build page %d", &turn); err != nil {
				continue
			}
			if turn <= last {
				t.Errorf("budget %d has turn %d after %d", budget, turn, last)
			}
			last = turn
		}
	}
}

func TestALastingPassageOutlivesAThousandTurns(t *testing.T) {
	const constraint = "Die Rechnungsnummern bleiben lückenlos."
	for lasting, want := range map[int]bool{0: false, 3: true} {
		p := &quote.Pool{}
		p.Add(quote.Message{Kind: quote.Prompt}, constraint)
		p.Messages[0].Passages[0].Lasting = lasting
		for turn := 1; turn <= 1000; turn++ {
			p.Exchange = turn
			p.Add(quote.Message{Kind: quote.Prompt, Turn: turn}, fmt.Sprintf("%da %db %dc.", turn, turn, turn))
		}
		if got := strings.Contains(strings.Join(p.Excerpt(2000), "\n"), constraint); got != want {
			t.Errorf("with Lasting %d, it is quoted: %v", lasting, got)
		}
		if p.Bytes > 35_000 {
			t.Errorf("the pool holds %d bytes", p.Bytes)
		}
	}
}

func TestWhatWasPastedLeavesAMark(t *testing.T) {
	for _, c := range []struct{ message, want string }{
		{"Why does this leak?\n```go\nfunc f() {\n\tgo g()\n}\n```\nBe brief.", "Why does this leak? … Be brief."},
		{"It crashed:\r\n\r\npanic: nil map\r\n\tmain.go:12 +0x1d\r\n\tproc.go:250 +0x20\r\nFix it.", "It crashed: panic: nil map … Fix it."},
		{"修复登录页面。\n不要改数据库。\n谢谢。", "修复登录页面。 不要改数据库。 谢谢。"},
	} {
		if got := quote.Opening(c.message, quote.Prompt, 700); got != c.want {
			t.Errorf("Opening(%q) = %q, want %q", c.message, got, c.want)
		}
	}
}

func FuzzPool(f *testing.F) {
	f.Add("# Plan\n\n1. **Add** [a](b)\n```\nx\n```\n| a | b |", "yes", 300)
	f.Fuzz(func(t *testing.T, reply, prompt string, budget int) {
		p := &quote.Pool{Exchange: 1}
		p.Add(quote.Message{Kind: quote.Closing}, reply)
		p.Add(quote.Message{Kind: quote.Prompt, Turn: 1, To: quote.Opening(reply, quote.Closing, 100)}, prompt)
		budget %= 10_000
		if printed := strings.Join(p.Excerpt(budget), "\n"); len(printed) > max(budget, 0) || !utf8.ValidString(printed) {
			t.Errorf("%d bytes for a budget of %d: %q", len(printed), budget, printed)
		}
	})
}

// The time for each byte is the same at both sizes.
func BenchmarkOneLongLine(b *testing.B) {
	for _, items := range []int{5_000, 50_000} {
		line := strings.Repeat("item [1], and so. ", items)
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			b.SetBytes(int64(len(line)))
			for b.Loop() {
				quote.Opening(line, quote.Prompt, 700)
			}
		})
	}
}
