package main

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	eccsql "ecc/sql"
)

const (
	compactions = 200
	passTurns   = 30 // one pass through the filler, so that early and late turns fold the same events
	hotBudget   = 9000
)

// A fact is planted early, and is right if a line of the last brief that begins in one of these ways has its text.
type fact struct {
	event    event
	text     string
	openings []string
}

func said(text string) fact {
	return fact{event{"kind": "prompt", "text": text}, text, []string{"User: ", "Opening request: "}}
}

// No phrase rule knows these wordings. The fourth is taken back by the ninth, so it may be left out, and must not
// be shown without it.
const reversed, reversal = 3, 8

var facts = []fact{
	said("Migrate the ledger service to double-entry bookkeeping"),
	said("The audit feed goes through Kafka."),
	said("Rounding happens once, on the final total."),
	said("MongoDB is where the journal will live."),
	said("Invoice numbers have to be sequential"),
	said("The nightly reconciliation job is here to stay."),
	said("The tax tables are off limits."),
	said("Timestamps get stored in UTC, by the way."),
	said("On reflection Postgres suits the journal better than MongoDB."),
	{
		event{"kind": "command", "text": "pytest tests/ledger", "exit": 1, "output": "FAILED tests/ledger/test_post.py::test_balances - assert 99 == 100"},
		"test_balances - assert 99 == 100", []string{"- `pytest tests/ledger`"},
	},
}

func (f fact) isIn(brief string) bool {
	for line := range strings.Lines(brief) {
		opens := slices.ContainsFunc(f.openings, func(opening string) bool { return strings.HasPrefix(line, opening) })
		if opens && strings.Contains(line, f.text) {
			return true
		}
	}
	return false
}

type marathon struct {
	wrong  []string
	brief  string
	events int
	// The cost of a fold in the last pass through the filler over that in the second.
	// Allocations do not depend on how busy the machine is.
	timeRatio, allocationRatio float64
}

// runMarathon plants one fact a turn among the filler, and then compacts 200 times. The filler repeats.
func runMarathon(tier string, filler []event) (result marathon, err error) {
	m := open()
	defer m.Close()
	now := epoch
	var times, allocations []float64
	for turn := range len(facts) + compactions {
		var events []event
		if turn < len(facts) {
			events = append(events, facts[turn].event, event{"kind": "reply", "text": "Understood."})
		}
		part := turn % passTurns
		events = append(events, filler[part*len(filler)/passTurns:(part+1)*len(filler)/passTurns]...)
		events = append(events, event{"kind": "compact"})
		for i := range events {
			now = now.Add(time.Second)
			events[i] = maps.Clone(events[i])
			events[i]["session"], events[i]["time"] = "s", now
		}
		m.capture(events...)
		result.events += len(events)
		start, before := time.Now(), allocated()
		m.synthesize("s", "tier1") // as the hook does
		times, allocations = append(times, time.Since(start).Seconds()), append(allocations, allocated()-before)
		if turn == len(facts) { // as the background process does
			m.synthesize("s", tier)
		}
	}
	if h := m.synthesize("s", tier); m.err == nil && h.Tier != tier {
		return result, fmt.Errorf("marathon: %s answered: %s", h.Tier, h.Fallback)
	}
	result.brief = m.brief(eccsql.Options{"session": "s", "now": now})
	result.timeRatio, result.allocationRatio = growth(times), growth(allocations)
	for i, f := range facts {
		isRight := f.isIn(result.brief)
		if i == reversed {
			isRight = strings.Index(result.brief, f.text) < strings.Index(result.brief, facts[reversal].text)
		}
		if !isRight {
			result.wrong = append(result.wrong, f.text)
		}
	}
	return result, m.err
}

func allocated() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Mallocs)
}

func growth(costs []float64) float64 {
	median := func(pass []float64) float64 { return slices.Sorted(slices.Values(pass))[len(pass)/2] }
	return median(costs[len(costs)-passTurns:]) / median(costs[passTurns:2*passTurns])
}

func (r marathon) verdict() error {
	if len(r.wrong) > 0 || len(r.brief) > hotBudget {
		return fmt.Errorf("marathon: %d bytes, and wrong about %q\n%s", len(r.brief), r.wrong, r.brief)
	}
	return nil
}

func reportMarathon(tier string, transcripts []transcript) error {
	var filler []event
	for _, t := range transcripts {
		filler = append(filler, t.events...)
	}
	r, err := runMarathon(tier, filler)
	if err != nil {
		return err
	}
	fmt.Printf("  marathon: %d of %d facts right after %d compactions and %d events, in a brief of %d bytes\n",
		len(facts)-len(r.wrong), len(facts), compactions, r.events, len(r.brief))
	fmt.Printf("  marathon: a late fold costs %.2f times an early one in allocations, and %.2f times in time\n", r.allocationRatio, r.timeRatio)
	return r.verdict()
}
