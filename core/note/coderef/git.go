package coderef

import (
	"slices"
	"strings"

	"ecc/internal/git"
)

const renameHistory = "500" // Commits searched; an older rename leaves the reference marked as gone.

// Renames maps each path that Git saw renamed, in recent commits or in the index of the
// worktree at dir, to its latest name.
func Renames(dir string) (map[string]string, error) {
	only := []string{"-M", "--diff-filter=R", "--name-status", "-z", "--no-ext-diff", "--no-textconv", "--relative"}
	commits, err := git.Run(dir, "", "rev-list", "--reverse", "--topo-order", "--max-count="+renameHistory, "HEAD", "--")
	if err != nil {
		return nil, err
	}
	committed, err := git.Run(dir, commits, append([]string{"diff-tree", "--stdin", "-r", "--no-commit-id"}, only...)...)
	if err != nil {
		return nil, err
	}
	staged, err := git.Run(dir, "", slices.Concat([]string{"diff-index", "--cached"}, only, []string{"HEAD", "--"})...)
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

// Ignored reports whether Git ignores a path, which other clones therefore lack.
func Ignored(dir, file string) bool {
	// It may be a folder that is not there. The command takes its paths literally in any case.
	names := "./" + file + "\x00./" + file + "/\x00"
	ignored, _ := git.Run(dir, names, "--no-literal-pathspecs", "check-ignore", "--stdin", "-z")
	return ignored != ""
}

// Committed reports whether any branch or tag of the repository at dir has ever held path.
func Committed(dir, path string) (bool, error) {
	commit, err := git.Run(dir, "", "rev-list", "--all", "--max-count=1", "--", path)
	return commit != "", err
}
