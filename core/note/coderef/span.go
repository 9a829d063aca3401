package coderef

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxCandidates places that begin as a span does are compared with it, the nearest first.
const maxCandidates = 32

// A span is what is kept of some lines to find them again. The hashes of the first and
// the last find them even after an edit in between.
type span struct {
	length            int
	first, last, body string
}

const spanPrefix = "lines-"

func (s span) String() string {
	return fmt.Sprintf("%s%d-%s-%s-%s", spanPrefix, s.length, s.first, s.last, s.body)
}

func parseSpan(hash string) (span, bool) {
	rest, isSpan := strings.CutPrefix(hash, spanPrefix)
	parts := strings.Split(rest, "-")
	length, _ := strconv.Atoi(parts[0])
	if !isSpan || len(parts) != 4 || length < 1 || length > maxHashed {
		return span{}, false
	}
	return span{length, parts[1], parts[2], parts[3]}, true
}

func spanOf(lines []string, e extent) span {
	return span{e.end - e.start, lineHash(lines[e.start]), lineHash(lines[e.end-1]), hashLines(lines, e)}
}

func lineHash(line string) string { return digest(strings.TrimSpace(line))[:6] }

// lineNumbers reads a place such as ":12", ":12-40", ":12:5" or "#L12-L40". A single line's last is 0.
func lineNumbers(place string) (first, last int, ok bool) {
	place, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimLeft(place, ":#"), "L", ""), ":")
	from, to, isRange := strings.Cut(place, "-")
	first, err := strconv.Atoi(from)
	if err == nil && isRange {
		last, err = strconv.Atoi(to)
	}
	return first, last, err == nil
}

// numbered returns the lines that a reference gives by number. A single line stands for the block that it opens.
func numbered(lines []string, first, last int) (extent, bool) {
	switch {
	case first < 1 || first > len(lines) || last != 0 && last < first:
		return extent{}, false
	case last == 0:
		return extent{first - 1, blockEnd(lines, first-1)}, true
	}
	return extent{first - 1, min(last, len(lines))}, true
}

// copies returns the places where the file has the span's lines unchanged, the nearest to a line first.
func (s span) copies(f *source, near int) (found []extent) {
	for _, start := range f.linesWith(s.first, near) {
		e := extent{start, start + s.length}
		if e.end > len(f.lines()) {
			continue
		}
		if hashLines(f.lines(), e) == s.body {
			found = append(found, e)
		}
	}
	return found
}

// edited returns where the span most likely is after an edit, by its first and last lines.
func (s span) edited(f *source, near int) (extent, bool) {
	e := extent{near, near + s.length}
	starts := f.linesWith(s.first, near)
	if len(starts) > 0 {
		e = extent{starts[0], starts[0] + s.length}
	}
	lasts := slices.DeleteFunc(f.linesWith(s.last, e.end-1), func(i int) bool { return len(starts) > 0 && i < e.start })
	if len(lasts) > 0 {
		e.end = lasts[0] + 1
	}
	if len(starts) == 0 {
		e.start = max(e.end-s.length, 0)
	}
	e.end = min(e.end, len(f.lines()))
	return e, len(starts)+len(lasts) > 0
}

// linesWith returns the lines that have a hash, the nearest to a line first.
func (f *source) linesWith(hash string, near int) []int {
	if f.byHash == nil {
		f.byHash = map[string][]int{}
		for i, line := range f.lines() {
			hash := lineHash(line)
			f.byHash[hash] = append(f.byHash[hash], i)
		}
	}
	distance := func(i int) int { return max(i-near, near-i) }
	found := slices.SortedStableFunc(slices.Values(f.byHash[hash]), func(a, b int) int { return distance(a) - distance(b) })
	return found[:min(len(found), maxCandidates)]
}

// hashLines leaves out how far the lines are indented as a whole, blank lines, and blanks at their ends.
func hashLines(lines []string, extents ...extent) string {
	var text strings.Builder
	for _, e := range extents {
		margin := indent(lines[e.start])
		for _, line := range lines[e.start:e.end] {
			if line = strings.TrimRight(line, " \t"); line != "" {
				text.WriteString(line[min(margin, indent(line)):] + "\n")
			}
		}
	}
	return digest(text.String())
}
