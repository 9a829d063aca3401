//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// engrim runs the peer with embeddings off, which is its fastest form and needs no download.
func engrim(args ...string) *exec.Cmd {
	program, _ := filepath.Abs(*peer)
	command := exec.Command(program, args...)
	command.Dir = filepath.Join(*work, "engrim")
	command.Env = append(os.Environ(), "ENGRIM_EMBED=off", "ENGRIM_PROJECT=bench", "ENGRIM_DB="+filepath.Join(command.Dir, "memory.db"))
	return command
}

// preparePeer gives engrim as many notes as ecc has, and none of the events.
func preparePeer(notes []draft) error {
	if *peer == "" {
		return nil
	}
	folder := filepath.Join(*work, "engrim", "notes")
	if err := errors.Join(os.RemoveAll(filepath.Dir(folder)), os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	for i, n := range notes[:noteCount] {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".md")), []byte("# "+n.Summary+"\n\n"+n.Detail), 0o600); err != nil {
			return err
		}
	}
	_, err := run(engrim("import", folder))
	return err
}

// peerCommand returns engrim's way of doing what the named row does, or nil if it has none.
func peerCommand(name string, s samples, round int) *exec.Cmd {
	switch name {
	case promptHook:
		return withInput(engrim("assist"), object{"prompt": pick(s.Prompts, round)})
	case startHook:
		return withInput(engrim("hook", "--no-sync"), object{})
	case stopHook:
		return engrim("log", "--role", "assistant", "--content="+pick(s.Replies, round))
	case recallCommand:
		return engrim("recall", "--query="+pick(s.Queries, round))
	}
	return nil
}
