//go:build unix

package llm

import (
	"os"
	"os/exec"
	"syscall"
)

// watchdog leaves a subshell reading from a pipe, and becomes the server. The
// kernel closes the pipe when ecc ends, even by SIGKILL. The subshell then
// removes the server's folder, which is $0, and kills their process group.
const watchdog = `(read -r _ <&3; rm -rf -- "$0"; kill -s KILL 0) & exec "$@" 3<&-`

// startTethered starts a command that cannot outlive this process. Its Dir goes with it.
func startTethered(command *exec.Cmd) (kill func(), err error) {
	watched, held, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", watchdog, command.Dir}, command.Args...)
	command.ExtraFiles = []*os.File{watched}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		held.Close()
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // fails only if the group is gone
		held.Close()
	}, nil
}

// socketRoot returns a temporary folder short enough for a socket, whose path may have about 100 bytes.
func socketRoot() string {
	if root := os.TempDir(); len(root) < 75 && root[0] == '/' {
		return root
	}
	return "/tmp"
}
