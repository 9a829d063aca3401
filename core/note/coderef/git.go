package coderef

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	gitTimeout    = 10 * time.Second
	renameHistory = "500" // Commits searched; an older rename leaves the reference marked as gone.
)

// Renames maps each path that Git saw renamed, in recent commits or in the index of the
// worktree at dir, to its latest name.
func Renames(dir string) (map[string]string, error) {
	only := []string{"-M", "--diff-filter=R", "--name-status", "-z", "--no-ext-diff", "--no-textconv", "--relative"}
	commits, err := git(dir, "", "rev-list", "--reverse", "--topo-order", "--max-count="+renameHistory, "HEAD", "--")
	if err != nil {
		return nil, err
	}
	committed, err := git(dir, commits, append([]string{"diff-tree", "--stdin", "-r", "--no-commit-id"}, only...)...)
	if err != nil {
		return nil, err
	}
	staged, err := git(dir, "", slices.Concat([]string{"diff-index", "--cached"}, only, []string{"HEAD", "--"})...)
	if err != nil {
		return nil, err
	}
	// Going from the newest rename back, the latest name of each new path is already known.
	renames := map[string]string{}
	fields := strings.Split(committed+staged, "\x00") // status, old, new, …, ""
	for i := len(fields) - 4; i >= 0; i -= 3 {
		from, to := fields[i+1], fields[i+2]
		if later, moved := renames[to]; moved {
			to = later
		}
		if _, known := renames[from]; !known {
			renames[from] = to
		}
	}
	return renames, nil
}

// Committed reports whether any branch or tag of the repository at dir has ever held path.
func Committed(dir, path string) (bool, error) {
	commit, err := git(dir, "", "rev-list", "--all", "--max-count=1", "--", path)
	return commit != "", err
}

// git runs a plumbing command that reads only objects and the index. Such commands start no
// hook, filter, pager or diff driver, and the settings turn off what is left: a file-system
// monitor, fetching for a partial clone, and a repository planted among checked-out files.
func git(dir, stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	safe := []string{"--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit"}
	cmd := exec.CommandContext(ctx, "git", append(safe, args...)...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return string(out), nil
}
