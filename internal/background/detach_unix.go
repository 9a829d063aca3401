//go:build unix

package background

import (
	"os/exec"
	"syscall"
)

const niceness = 10

// startDetached starts a command at low priority in its own session, where the
// signals that end a hook or its terminal do not reach it.
func startDetached(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, niceness) // refused if it is lower already
	return command.Process.Release()
}
