package transcript

import (
	"slices"
	"strconv"
	"time"
)

// copyTime is longer than Codex takes to copy a history, and shorter than a person takes to go on.
const copyTime = time.Second

// A codexFork is a thread whose file begins with a copy of its parent's, written with the time of the copying.
type codexFork struct {
	threads []string // The ids of the thread and its ancestors, newest first. Empty if it is no fork.
	made    time.Time
	copying bool
}

// descendsFrom notes a header within the copy.
func (f *codexFork) descendsFrom(thread string) {
	if len(f.threads) > 0 && !slices.Contains(f.threads, thread) {
		f.threads = append(f.threads, thread)
	}
}

// placeTurn gives the turn that begins to the thread in which it happened, so that it is stored once.
func (c *codex) placeTurn(written time.Time) {
	threads := c.fork.threads
	if len(threads) == 0 {
		return
	}
	owner := 0
	begun := idTime(c.turn)
	if !begun.IsZero() && !idTime(threads[0]).IsZero() {
		for owner < len(threads)-1 && c.turn < threads[owner] {
			owner++
		}
	} else if written.Sub(c.fork.made) < copyTime && !c.run.Delegated {
		owner = 1
	}
	c.fork.copying = owner > 0
	c.out.copied = c.fork.copying
	c.out.at(written)
	if c.fork.copying {
		c.out.at(begun)
	}
	if !c.run.Delegated {
		c.out.session = threads[owner]
	}
}

// idTime returns the time at which a UUID of version 7 was made, or the zero time for another id. Such ids sort by it.
func idTime(id string) time.Time {
	if len(id) != 36 || id[14] != '7' {
		return time.Time{}
	}
	millis, err := strconv.ParseInt(id[:8]+id[9:13], 16, 64)
	if err != nil {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}
