// Ecc-hook is what an assistant runs at each of its hooks:
//
//	ecc-hook [--user | --plugin] ASSISTANT EVENT < payload.json
//
// It stores what happened and prints, in that assistant's form, whatever the
// model should be told. Assistants read an exit code as "block", so it always
// exits 0, and leaves its failures where `ecc doctor` and the next brief show them.
//
// It runs at every tool call, so it links only what one SQL statement needs.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"ecc"
	"ecc/hooks"
	_ "ecc/internal/shortrun"
	"ecc/internal/text"
)

const deadline = 5 * time.Second // Half of the timeout that setup gives the hosts.

const usage = "usage: ecc-hook ASSISTANT EVENT < payload.json (`ecc setup` writes these commands)"

func main() {
	signal.Ignore(syscall.SIGPIPE) // A host that has stopped listening is no failure.
	switch args := os.Args[1:]; {
	case len(args) == 0, slices.Equal(args, []string{"--help"}), slices.Equal(args, []string{"-h"}):
		fmt.Fprintln(os.Stderr, usage)
	case slices.Equal(args, []string{"--version"}):
		fmt.Println("ecc-hook version", ecc.Version)
	default:
		h := &hook{args: args}
		if err := within(deadline, "gave up", h.run); err != nil {
			h.logFailure(err)
		}
	}
}

// within runs work, and turns a panic or a wait past the limit into an error.
func within(limit time.Duration, late string, work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("internal error: %v", cause)
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(limit):
		return fmt.Errorf("%s after %s", late, limit)
	}
}

func parseArguments(args []string) (registered hooks.Registration, event string, err error) {
	if level := hooks.Level(args[0]); level == hooks.User || level == hooks.Plugin {
		registered.Level = level
		args = args[1:]
	}
	if len(args) != 2 || strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[1], "-") {
		return registered, "", errors.New(usage)
	}
	var known bool
	if registered.Assistant, known = hooks.Find(args[0]); !known {
		return registered, "", text.Unknown("assistant", args[0], hooks.Names())
	}
	return registered, args[1], nil
}
