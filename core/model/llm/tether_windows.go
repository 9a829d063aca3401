package llm

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startTethered starts a command that cannot outlive this process: Windows ends
// a job's processes when its last handle closes.
func startTethered(command *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		err = command.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	var refused error
	err = command.Process.WithHandle(func(process uintptr) { refused = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if err := errors.Join(err, refused); err != nil {
		kill()
		return nil, errors.Join(err, command.Process.Kill())
	}
	return kill, nil
}

func socketRoot() string { return os.TempDir() }
