package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
)

// become hands this process over to another program. Windows cannot do that, so there it runs the program and waits.
func become(path string, arguments ...string) error {
	command := exec.Command(path, arguments...) //nolint:noctx // Ctrl-C is that program's to handle.
	if runtime.GOOS != "windows" {
		return syscall.Exec(path, command.Args, os.Environ())
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return command.Run()
}
