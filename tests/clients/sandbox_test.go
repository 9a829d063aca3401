//go:build clients && linux

// Package clients drives the real assistants, wired by `ecc setup` alone, against
// a scripted model. Run it with `make test-clients`; start reading at relay_test.go.
//
// A client runs with an environment of its own, a throw-away home and new
// network and process namespaces, so it reaches nothing but the model and
// leaves no process behind.
package clients

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// modelAddress is free, because each run has a loopback of its own.
	modelAddress = "127.0.0.1:8787"
	modelURL     = "http://" + modelAddress

	// insideFlag makes the test binary the first process of the namespaces.
	insideFlag = "-inside-sandbox"

	// runLimit allows for a machine many times slower than an idle one.
	runLimit = 10 * time.Minute
)

// A job is one run of a client, and an outcome what came of it.
type (
	job struct {
		Command []string
		Script  []step
		Cues    []cue
	}
	outcome struct {
		Requests []request
		Output   string
		Failure  string
	}
)

func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != insideFlag {
		os.Exit(m.Run())
	}
	if err := inside(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// sandboxed runs a job in new namespaces.
func sandboxed(t *testing.T, folder string, environment []string, j job) outcome {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	flags := []string{"--net", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if os.Geteuid() != 0 {
		flags = append(flags, "--map-root-user")
	}
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "unshare", append(flags, self, insideFlag)...)
	command.Dir, command.Env, command.Stdin, command.Stderr = folder, environment, strings.NewReader(encode(j)), &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("unshare: %v\n%s", err, &stderr)
	}
	var result outcome
	must(t, json.Unmarshal(stdout, &result))
	return result
}

// inside reads a job, serves its script while its client runs, and prints the outcome.
func inside() error {
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return fmt.Errorf("read the job: %w", err)
	}
	if err := raiseLoopback(); err != nil {
		return fmt.Errorf("raise the loopback: %w", err)
	}
	listener, err := net.Listen("tcp", modelAddress)
	if err != nil {
		return err
	}
	m := &model{script: j.Script, requests: make([]request, len(j.Script))}
	server := &http.Server{Handler: m, ReadHeaderTimeout: runLimit}
	go func() { _ = server.Serve(listener) }() // until this process ends

	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	client := exec.CommandContext(ctx, j.Command[0], j.Command[1:]...)
	client.WaitDelay = time.Second // a daemon may keep the pipe open
	output, err := converse(client, j.Cues)

	m.mutex.Lock()
	defer m.mutex.Unlock()
	result := outcome{Requests: m.requests, Output: output}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		result.Failure = err.Error()
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
