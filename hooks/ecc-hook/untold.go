package main

import (
	"maps"
	"os"
	"slices"
	"time"

	"ecc/hooks"
	"ecc/hooks/activity"
)

const (
	// maxLeftOpen is how many sessions a start looks after. It takes over from one of the latest.
	maxLeftOpen = 3
	// leftOpenFor is less than the shortest retention, so that nothing that was pruned is read again.
	leftOpenFor = 23 * time.Hour
)

// leftUntold returns what the checkout's other sessions have done since their last hook. A usage limit ends
// a turn without one in most hosts, and the person then leaves that session open and starts another.
// Their bookmarks stay as they are, since their own hooks may be running, and storing twice does nothing.
func (at *place) leftUntold(starting hooks.Report) (events []activity.Event) {
	written := map[string]time.Time{}
	for _, name := range at.project.Private().Glob(bookmarkFolder + "/????????") {
		info, err := os.Stat(at.project.Private().Path(name))
		if err == nil && time.Since(info.ModTime()) < leftOpenFor && name != bookmarkName(starting) {
			written[name] = info.ModTime()
		}
	}
	latestFirst := slices.SortedFunc(maps.Keys(written), func(a, b string) int { return written[b].Compare(written[a]) })
	left := maxLeftOpen
	for _, name := range latestFirst {
		if b := at.readBookmark(name); b.Source.Root == at.root && b.Progress.Position.File != "" {
			events = append(b.untold(), events...)
			left--
		}
		if left == 0 {
			break
		}
	}
	return events
}

func (b bookmark) untold() []activity.Event {
	s := b.Source
	report := hooks.Report{Session: s.Session, Mode: s.Mode, Transcript: s.Transcript, OnlyReplies: s.OnlyReplies}
	report.CatchUp(s.Assistant, s.Root, b.Progress)
	for i := range report.Missed {
		e := &report.Missed[i]
		e.Root = s.Root
		e.Branch = b.Branch
		e.Defer = true
	}
	return report.Missed
}
