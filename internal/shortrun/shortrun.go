// Package shortrun tunes a program that usually ends within milliseconds. Import it for
// its effect, from a main package only: a library must leave its host's settings alone.
package shortrun

import (
	"runtime/debug"
	"time"
)

// Packages start in the order of their paths, so this runs before those that make the most garbage.
func init() {
	const relaxed, shortRun = 400, 100 * time.Millisecond
	usual := debug.SetGCPercent(relaxed)
	time.AfterFunc(shortRun, func() { debug.SetGCPercent(usual) })
}
