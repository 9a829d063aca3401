//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

type object = map[string]any

// A cost is what one process took.
type cost struct {
	wall      time.Duration
	megabytes float64
}

func ecc(root string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(*bin, "ecc"), append([]string{"--project-dir", root}, args...)...)
}

func withInput(command *exec.Cmd, payload object) *exec.Cmd {
	encoded, _ := json.Marshal(payload)
	command.Stdin = bytes.NewReader(encoded)
	return command
}

// run fails if a hook complains, since one that does nothing would look fast.
func run(command *exec.Cmd) (cost, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	began := time.Now()
	err := command.Run()
	wall := time.Since(began)
	if err != nil || stderr.Len() > 0 && filepath.Base(command.Path) == "ecc-hook" {
		return cost{}, fmt.Errorf("%v: %v: %s", command.Args, command.ProcessState, &stderr)
	}
	return cost{wall, peakMegabytes(command.ProcessState)}, nil
}

func pick[T any](from []T, round int) T { return from[round%len(from)] }

// percentile returns milliseconds.
func percentile(costs []cost, p int) float64 {
	walls := make([]time.Duration, len(costs))
	for i, c := range costs {
		walls[i] = c.wall
	}
	slices.Sort(walls)
	return walls[(len(walls)-1)*p/100].Seconds() * 1000
}
