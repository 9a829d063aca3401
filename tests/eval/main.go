// Eval measures ecc_recall on retrieval sets, beside plain BM25, and prints Markdown
// tables. docs/measurements/recall.md describes the sets' format and the measures.
// With -pairs it measures ecc_remember instead: see docs/measurements/notes.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

type evaluation struct {
	ctx   context.Context
	dir   string // holds the databases
	modes []string
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(1)
	}
}

func run() error {
	data := flag.String("data", "", "the folder of sets")
	names := flag.String("sets", "", "the sets to measure, with commas between (default all)")
	modes := flag.String("modes", "", "the tiers to measure, with commas between (default all that are installed)")
	keep := flag.String("keep", "", "a folder to keep the databases in, so that the next run need not embed them")
	size := flag.Int("scale", 0, "measure instead the loss against exhaustive search, in one database of this many events")
	queries := flag.Int("queries", 60, "how many queries of each set to ask with -scale")
	pairs := flag.String("pairs", "", "measure instead duplicates and contradictions, in these files of labelled pairs")
	mistakes := flag.Bool("mistakes", false, "with -pairs, list the pairs that were judged wrongly")
	replay := flag.String("replay", "", "print instead the reminders that the prompts in this ecc database would have had, as JSON lines")
	flag.Parse()

	var err error
	e := &evaluation{ctx: context.Background(), dir: *keep, modes: commaList(*modes)}
	if e.dir == "" {
		e.dir, err = os.MkdirTemp("", "ecc-eval")
		defer os.RemoveAll(e.dir)
	} else {
		err = os.MkdirAll(e.dir, 0o700)
	}
	if err != nil {
		return err
	}
	if *replay != "" {
		return e.replay(*replay)
	}
	if *pairs != "" {
		return e.pairs(commaList(*pairs), *mistakes)
	}
	if len(e.modes) == 0 {
		if e.modes, err = e.installed(); err != nil {
			return err
		}
	}
	sets, err := readSets(*data, commaList(*names))
	if err != nil {
		return err
	}
	plain := slices.DeleteFunc(slices.Clone(sets), func(s set) bool { return len(s.links) > 0 })
	linked := slices.DeleteFunc(sets, func(s set) bool { return len(s.links) == 0 })
	if *size > 0 {
		return e.scale(plain, *size, *queries)
	}
	if err := e.quality(plain); err != nil {
		return err
	}
	return e.replacements(linked)
}

func commaList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

// installed returns the tiers up to the best that this machine has.
func (e *evaluation) installed() ([]string, error) {
	m := e.open("empty", "")
	defer m.Close()
	best, err := m.text("SELECT ecc_index() ->> 'tier'")
	tiers := []string{"lexical", "static", "semantic"}
	return tiers[:slices.Index(tiers, best)+1], err
}

func (e *evaluation) lexicalOnly() bool { return slices.Equal(e.modes, []string{"lexical"}) }

// index embeds m's records, unless only the lexical tier is measured.
func (e *evaluation) index(m memory) error {
	if e.lexicalOnly() {
		return nil
	}
	_, err := m.text("SELECT ecc_index()")
	return err
}
