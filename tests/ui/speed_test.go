//go:build ui

package ui

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	eventsPerNote, eventsPerSession = 10, 100
	mostWaiting                     = 500 // of the notes; the rest are approved, and so are files
	files                           = 500
)

var keep = flag.String("keep", "", "a folder in which the benchmark keeps its project for the next run")

// crowd fills a site with made-up words, a few common and most rare. Every note refers to a file.
func (s site) crowd(manyNotes int) {
	manyEvents, waiting := manyNotes*eventsPerNote, min(manyNotes/2, mostWaiting)
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 4, 20_000)
	words := func(n int) string {
		list := make([]string, n)
		for i := range list {
			list[i] = word(int(zipf.Uint64()))
		}
		return strings.Join(list, " ")
	}
	path := func(i int) string { return fmt.Sprintf("src/f%d.go", i%files) }
	for i := range files {
		s.write(path(i), strings.Repeat("code\n", 1000))
	}
	stored, err := strconv.Atoi(s.sql("SELECT count(*) FROM ecc_events"))
	must(s.t, err)
	var events []object
	for i := stored; i < manyEvents; i++ {
		session := i / eventsPerSession
		e := object{
			"kind": []string{"prompt", "edit", "command", "reply"}[i%4], "text": words(30), "session": strconv.Itoa(session),
			"assistant": []string{"codex", "claude-code"}[session%2], "time": ago(time.Duration(manyEvents-i) * time.Minute),
		}
		if e["kind"] == "edit" {
			e["path"] = path(random.IntN(files))
		}
		events = append(events, e)
	}
	for batch := range slices.Chunk(events, 10_000) {
		s.sql("SELECT ecc_capture(?)", batch)
	}
	if s.sql("SELECT count(*) FROM ecc_notes") != "0" {
		return
	}
	var proposals []object
	for i := range waiting {
		proposals = append(proposals, object{"type": "fact", "summary": words(10), "detail": words(40), "refs": []string{path(i)}, "session": strconv.Itoa(i)})
	}
	s.sql("SELECT ecc_remember(?)", proposals)
	hash := s.sql("SELECT refs ->> '$[0].hash' FROM ecc_notes") // The files are all alike.
	for i := waiting; i < manyNotes; i++ {
		s.write(fmt.Sprintf(".engram-cc/memory/%d.md", i), fmt.Sprintf(
			"---\nstatus: approved\nid: n-%012d\ntype: fact\ncreated: %s\nrefs:\n  - {path: %s, hash: %q}\n---\n\n# %s\n\n%s\n",
			i, ago(time.Duration(i)*time.Minute), path(i), hash, words(10), words(40)))
	}
	s.sql("SELECT ecc_sync()")
}

// word spells a number in syllables.
func word(n int) string {
	const consonants, vowels = "bdfgklmprstvz", "aeiou"
	var spelled []byte
	for n += len(consonants) * len(vowels); n > 0; n /= len(consonants) * len(vowels) {
		spelled = append(spelled, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(spelled)
}

// stopwatch runs an act in the page, and gives the milliseconds until the frame in which a condition holds.
const stopwatch = `(async () => {
	const $ = (selector) => document.querySelector(selector), frame = () => new Promise(requestAnimationFrame);
	const key = (key) => dispatchEvent(new KeyboardEvent("keydown", {key}));
	const type = (text) => ($("#query").value = text, $("#query").dispatchEvent(new Event("input")));
	const shown = (selector) => $(selector)?.textContent, before = shown(".pane h2");
	const start = performance.now();
	ACT;
	do await frame(); while (!(DONE) && !$(".error, .failed"));
	if ($(".error, .failed")) throw new Error(shown(".error, .failed"));
	return performance.now() - start;
})()`

// cpuTime returns the milliseconds that a process has run, as Linux counts them. A busy machine changes it little.
func cpuTime(t testing.TB, pid int) (ms float64) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)) // The pattern is valid.
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		must(t, err)
		ns, err := strconv.ParseFloat(strings.Fields(string(stat))[0], 64)
		must(t, err)
		ms += ns / 1e6
	}
	return ms
}

// BenchmarkPage reports the time from a person's act to the frame that shows its result,
// and the CPU time that ecc used meanwhile. The small project is the baseline.
func BenchmarkPage(b *testing.B) {
	for _, notes := range []int{100, 10_000} {
		b.Run(fmt.Sprint(notes, "-notes"), func(b *testing.B) { timeActs(b, notes) })
	}
}

func timeActs(b *testing.B, notes int) {
	s := siteIn(b, filepath.Join(cmp.Or(*keep, b.TempDir()), strconv.Itoa(notes)))
	s.crowd(notes)
	fmt.Println(s.sql("SELECT count(*) || ' notes, ' || (SELECT count(*) FROM ecc_events) || ' events' FROM ecc_notes"))
	p := s.open("#event")
	const blank, settled = "#event?id=none", `$(".hits mark") && $(".results[aria-busy=false]")`
	for _, c := range []struct{ name, from, act, done string }{
		{"open-review", blank, `key("1")`, `$(".queue")`},
		{"next-proposal", "#review", `key("j")`, `shown(".pane h2") !== before`},
		{"approve-and-see-the-next", "#review", `key("a")`, `shown(".pane h2") !== before`},
		{"approve-and-have-it-written", "#review", `key("a")`, `shown(".notices").includes(before)`},
		{"list-notes", blank, `key("2")`, `$(".hits")`},
		{"search-common-words", "#search", `type("` + word(0) + " " + word(1) + `")`, settled},
		{"search-rare-words", "#search", `type("` + word(300) + " " + word(900) + `")`, settled},
		{"open-note", blank, `location.hash = "#note?id=` + s.sql("SELECT id FROM ecc_notes") + `"`, `$(".audit")`},
		{"draw-graph", blank, `location.hash = "#graph?start=src/f1.go"`, cytoscape + `?.nodes().length`},
		{"open-sessions", blank, `key("4")`, `$(".said")`},
		{"open-brief", blank, `key("5")`, `$(".brief")`},
	} {
		b.Run(c.name, func(b *testing.B) {
			p.t = b
			var times, cpu []float64
			for b.Loop() {
				p.visit(c.from)
				if c.from == "#search" {
					p.reload() // The page then remembers no answer.
				}
				time.Sleep(2 * time.Second) // What the last act began must not be counted in this one.
				p.until(`!document.querySelector(".loading")`)
				before := cpuTime(b, p.pid)
				ms, err := strconv.ParseFloat(p.eval(strings.NewReplacer("ACT", c.act, "DONE", c.done).Replace(stopwatch)), 64)
				must(b, err)
				times, cpu = append(times, ms), append(cpu, cpuTime(b, p.pid)-before)
			}
			slices.Sort(times)
			slices.Sort(cpu)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
			b.ReportMetric(cpu[len(cpu)/2], "cpu-ms")
		})
	}
}
