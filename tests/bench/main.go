//go:build unix

// Bench measures how fast ecc is, as ratios within one run. Run `make bench`.
//
// Its steps are separate processes, because on Linux a child's peak memory starts
// from its parent's, and building the projects takes far more than a hook.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"

	_ "ecc/tests/person" // It approves as one.
)

var (
	data   = flag.String("data", "", "a folder with PROJECT/SESSION.jsonl.gz and questions.jsonl")
	work   = flag.String("work", "build/bench", "where the projects are built and kept")
	bin    = flag.String("bin", "build", "the folder of ecc and ecc-hook")
	peer   = flag.String("engrim", "", "engrim's program, to time in the same run")
	large  = flag.Int("large", 1_000_000, "events in the large project; 0 leaves it out")
	rounds = flag.Int("rounds", 200, "times that each process is run")
)

const (
	usualEvents      = 100_000
	smallEvents      = usualEvents / 10
	eventsPerNote    = 10
	noteCount        = usualEvents / eventsPerNote
	notesPerApproved = 20
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	step := map[string]func() error{
		"prepare": prepare, "processes": timeProcesses, "warm": timeWarmRecall, "growth": timeGrowth, "push": timePush,
	}[flag.Arg(0)]
	if step == nil {
		log.Fatal("usage: bench [flags] prepare|processes|warm|growth|push")
	}
	var workErr, binErr error
	*work, workErr = filepath.Abs(*work)
	*bin, binErr = filepath.Abs(*bin)
	// The user's own settings and personal notes must not take part.
	home := filepath.Join(*work, "home")
	err := errors.Join(workErr, binErr, os.MkdirAll(home, 0o700),
		os.Setenv("HOME", home), os.Unsetenv("XDG_CONFIG_HOME"), os.Unsetenv("XDG_DATA_HOME"))
	if err == nil {
		err = step()
	}
	if err != nil {
		log.Fatal(err)
	}
}

// sizes returns the number of events in each project.
func sizes() []int {
	if *large == 0 {
		return []int{usualEvents}
	}
	return []int{usualEvents, *large}
}
