// Package git reads the history of a repository that is not trusted. Start at Run.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// timeout bounds one command, since a caller may be inside a host's SQL statement.
const timeout = 10 * time.Second

// Run runs a command that reads only objects and the index. Such commands start no
// hook, filter, pager or diff driver, and the settings turn off what is left: a file-system
// monitor, a signature's check, fetching for a partial clone, and a repository planted among checked-out files.
func Run(dir, stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return run(ctx, dir, stdin, nil, args...)
}

// run is Run, with each of the settings named in emptied set to nothing.
func run(ctx context.Context, dir, stdin string, emptied []string, args ...string) (string, error) {
	safe := []string{
		"--no-pager", "--literal-pathspecs",
		"-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit", "-c", "log.showSignature=false",
	}
	for _, setting := range emptied {
		safe = append(safe, "--config-env="+setting+"=ECC_NOTHING") // Unlike -c, this takes a name with = in it.
	}
	cmd := exec.CommandContext(ctx, "git", append(safe, args...)...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "ECC_NOTHING=")
	out, err := cmd.Output()
	if err == nil {
		return string(out), nil
	}
	if ctx.Err() != nil {
		return "", fmt.Errorf("git %s: %w", args[0], ctx.Err())
	}
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && len(exit.Stderr) > 0 {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return "", fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimPrefix(complaint, "fatal: "), err)
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

// HasCommits reports whether dir is in a repository whose HEAD names a commit.
func HasCommits(dir string) bool {
	_, err := Run(dir, "", "rev-parse", "--verify", "--quiet", "HEAD")
	return err == nil
}
