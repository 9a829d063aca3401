package llm

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ecc/core/model/catalog"
	"ecc/internal/beside"
	"ecc/internal/config"
	"ecc/internal/text"
)

const (
	contextTokens = "8192" // A window in any script, and the answer.
	pollEvery     = 100 * time.Millisecond
	// serverURL names no real host: every connection goes to the socket.
	serverURL = "http://llama-server"
)

// tuning is given as variables, since llama.cpp often adds and renames options: a server refuses a flag
// that it does not know, but ignores a variable.
var tuning = []string{
	"LLAMA_OFFLINE=1", "LLAMA_ARG_OFFLINE=1", "LLAMA_ARG_UI=0", "LLAMA_ARG_CACHE_RAM=0", "LLAMA_ARG_REASONING=off",
	"OMP_WAIT_POLICY=passive", // Threads that spin while they wait take the cores from each other on a busy machine.
}

// FindServer returns the path of llama-server: the user's choice, else one beside ecc, else one on the PATH.
func FindServer(cfg config.Config) (string, error) {
	names := []string{cfg.LlamaServer, filepath.Join(cfg.LlamaServer, "llama-server")}
	if cfg.LlamaServer == "" {
		names = nil
		for _, folder := range beside.Folders() {
			names = append(names, filepath.Join(folder, "llama-server"))
		}
		names = append(names, "llama-server")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was not found (install llama.cpp, or name its llama-server in ECC_LLAMA_SERVER)", cmp.Or(cfg.LlamaServer, "llama-server"))
}

// Serve starts llama-server with a GGUF model, calls job, and stops the server.
// The server listens on a socket in a folder that only this user can enter, and
// it ends with this process, however that ends.
func Serve(ctx context.Context, cfg config.Config, gguf string, job func(*Client) error) error {
	program, err := FindServer(cfg)
	if err != nil {
		return err
	}
	if err := catalog.CheckGGUF(gguf); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(socketRoot(), "ecc")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()

	socket := filepath.Join(folder, "s.sock")
	server := exec.Command(program, "--model", gguf, "--host", socket, "--ctx-size", contextTokens,
		"--parallel", "1", "--no-warmup", "--poll", "0")
	server.Dir, server.Stdout, server.Stderr = folder, log, log
	// These variables would change what it loads, where it listens and what it logs.
	server.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "LLAMA_") })
	server.Env = append(server.Env, tuning...)
	kill, err := startTethered(server)
	if err != nil {
		return fmt.Errorf("start %s: %w", program, err)
	}
	running, ended := context.WithCancel(context.Background())
	go func() {
		_ = server.Wait() // Any end is too early, unless kill caused it.
		ended()
	}()
	defer func() {
		kill()
		<-running.Done()
	}()

	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}
	loading, cancel := context.WithTimeout(ctx, cfg.ModelTimeout())
	defer cancel()
	for !isReady(loading, transport) {
		select {
		case <-running.Done():
			return fmt.Errorf("%s could not serve %s: %s", program, gguf, firstComplaint(log.Name()))
		case <-loading.Done():
			return fmt.Errorf("%s did not load %s in time (compression.timeout): %w", program, gguf, loading.Err())
		case <-time.After(pollEvery):
		}
	}
	return job(newClient(serverURL+"/v1/chat/completions", filepath.Base(gguf), "", transport, cfg.ModelTimeout()))
}

func isReady(ctx context.Context, transport http.RoundTripper) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, serverURL+"/health", nil)
	if err != nil {
		return false
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// firstComplaint returns the line of the server's log that names a cause, or else its last.
func firstComplaint(path string) string {
	log, _ := os.ReadFile(path)
	complaint := "it ended without a message"
	for line := range strings.Lines(strings.TrimSpace(string(log))) {
		if complaint = line; strings.Contains(line, "error") {
			break
		}
	}
	return text.Line(complaint, 200)
}
