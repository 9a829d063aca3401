package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	eccsql "ecc/sql"
)

func randomEvents(r *rand.Rand, n int) []event {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	events := make([]event, n)
	for i := range events {
		var e event
		switch name := pick("cart", "login", "缓存", "export"); r.IntN(7) {
		case 0:
			e = event{"kind": "prompt", "text": pick("ok", "scrap that", "use npm", "switch to yarn", "never log "+name, "Rewrite the "+name+" page 🧾")}
		case 1:
			e = event{"kind": "reply", "text": pick("Done.", "Next, I'll test "+name+".", "Shall I go on?", "I chose pnpm.")}
		case 2:
			e = event{"kind": "edit", "path": name + ".go"}
		case 3, 4:
			e = event{"kind": "command", "text": "go test " + pick("./...", "./"+name), "exit": r.IntN(2), "output": "--- FAIL: Test" + name + " (0s)"}
		case 5:
			e = event{"kind": "todo", "text": name, "status": pick("pending", "in_progress", "completed")}
		default:
			e = event{"kind": pick("stop", "compact", "read")}
		}
		e["session"], e["key"], e["time"] = "s", fmt.Sprint(i), epoch.Add(time.Duration(i)*700*time.Millisecond)
		events[i] = e
	}
	return events
}

// However the events arrive (twice, late, out of order) and whenever they are folded, the handoff is the same.
func TestTheFoldDependsOnlyOnTheEvents(t *testing.T) {
	isolate(t)
	const query = `SELECT ecc_synthesize('s', '{"tier": "tier1"}')`
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 1))
		events := randomEvents(r, 60)
		orderly, jumbled := open(), open()
		orderly.capture(events...)
		reach := []int{1, 3, len(events)}[seed%3]
		for pending := slices.Clone(events); len(pending) > 0; {
			i := r.IntN(min(reach, len(pending)))
			jumbled.capture(pending[i])
			if r.IntN(5) > 0 {
				pending = slices.Delete(pending, i, i+1)
			}
			if r.IntN(3) == 0 {
				jumbled.text(query)
			}
		}
		if want, got := orderly.text(query), jumbled.text(query); got != want || orderly.err != nil || jumbled.err != nil {
			t.Fatalf("seed %d (%v, %v):\n got: %s\nwant: %s", seed, orderly.err, jumbled.err, got, want)
		}
		orderly.Close()
		jumbled.Close()
	}
}

// A turn reads only the last turns' events, even if each brings one that is late: it misses a change to older ones.
func TestATurnDoesNotReadTheWholeSession(t *testing.T) {
	isolate(t)
	m := open()
	defer m.Close()
	at := func(second int) time.Time { return epoch.Add(time.Duration(second) * time.Second) }
	m.capture(event{"kind": "prompt", "text": "Build the order page", "time": at(0)})
	for turn := 1; turn < 10; turn++ {
		m.capture(event{"kind": "edit", "path": "a.go", "time": at(10 * turn)})
		m.synthesize("", "tier1")
		m.capture(event{"kind": "reply", "text": "Late.", "time": at(10*turn - 1)})
		if h := m.synthesize("", "tier1"); h.Task != "Build the order page" {
			t.Fatalf("turn %d: the task is %q (%v)", turn, h.Task, m.err)
		}
		if turn == 3 {
			m.text("UPDATE ecc_event SET text = 'Build another page' WHERE kind = 'prompt' RETURNING 1")
		}
	}
}

func TestTheStateIsBoundedAndCountsWhatItDrops(t *testing.T) {
	isolate(t)
	m := open()
	defer m.Close()
	var sizes []int
	for round := range 3 {
		var events []event
		for i := 1000 + round*200; i < 1200+round*200; i++ {
			name := fmt.Sprint("x", i)
			events = append(events, event{"kind": "prompt", "text": "Build the " + name + " page. Never log " + name + "."},
				event{"kind": "edit", "path": name}, event{"kind": "todo", "text": name},
				event{"kind": "command", "text": "pytest " + name, "exit": 1, "output": "FAILED t.py::" + name})
		}
		m.capture(events...)
		m.synthesize("", "tier1")
		sizes = append(sizes, len(m.text("SELECT state FROM ecc_handoff")))
	}
	if sizes[2] > sizes[0]*105/100 {
		t.Errorf("the state grew: %v", sizes)
	}
	kept := m.text(`SELECT (h ->> 'omitted') + json_array_length(h, '$.decisions') + json_array_length(h, '$.next_steps') +
		(h ->> '$.errors[#-1].status' = 'open') FROM (SELECT ecc_synthesize() AS h)`)
	if brief := m.brief(nil); kept != "1201" || len(brief) > hotBudget || !strings.Contains(brief, "Left out: ") {
		t.Errorf("%s of 600 decisions, 600 to-dos and a failure are kept or counted (%v)\n%s", kept, m.err, brief)
	}
}

func TestEveryBudgetHoldsWholeRecords(t *testing.T) {
	isolate(t)
	m := open()
	defer m.Close()
	m.capture(randomEvents(rand.New(rand.NewPCG(7, 7)), 80)...)
	m.capture(event{"kind": "prompt", "session": "s", "time": epoch.Add(time.Minute), "text": strings.Repeat("修改缓存策略👩‍👩‍👧", 30)})
	whole := m.brief(eccsql.Options{"now": epoch})
	for budget := 0; budget <= utf8.RuneCountInString(whole); budget += 1 + budget/200*7 {
		brief := m.brief(eccsql.Options{"now": epoch, "budget": budget})
		if m.err != nil || !utf8.ValidString(brief) || utf8.RuneCountInString(brief) > budget {
			t.Fatalf("budget %d: %v\n%s", budget, m.err, brief)
		}
		if budget > 60 && brief != whole && !strings.Contains(strings.ToLower(brief), "left out") && !strings.Contains(brief, "…\n") && !strings.Contains(brief, "As of") {
			t.Fatalf("budget %d drops records in silence:\n%s", budget, brief)
		}
		for line := range strings.Lines(brief) {
			if strings.HasPrefix(line, "- ") && !strings.Contains(whole, line) && !strings.Contains(line, "go test") {
				t.Fatalf("budget %d cuts a record: %s", budget, line)
			}
		}
	}
}
