package git

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// LineLog returns the commits that made a line of a working file what it is, newest first: none if the line is not committed.
// Changes of white space do not count, and a line is followed to where it was moved from: pathThen is its file in the newest.
func LineLog(dir, path string, line, limit int) (commits []Commit, pathThen string, err error) {
	if tracked, err := Run(dir, "", "ls-files", "--", path); tracked == "" {
		return nil, path, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	only := fmt.Sprintf("-L%d,%d", line, line)
	out, err := run(ctx, dir, "", filters(dir), "blame", "--porcelain", "--no-textconv", "-w", "-C", only, "--", path)
	if err != nil {
		return nil, path, err
	}
	var hash string
	if _, err := fmt.Sscan(out, &hash, &line); err != nil {
		return nil, path, fmt.Errorf("git blame: %w", err)
	}
	if strings.Trim(hash, "0") == "" {
		return nil, path, nil
	}
	places, err := Run(dir, "", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, path, err
	}
	top, prefix, _ := strings.Cut(strings.TrimSuffix(places, "\n"), "\n")
	blamed := blamedPath(out)
	commits, err = log(top, limit, fmt.Sprintf("-L%d,%d:%s", line, line, blamed), hash)
	if err != nil { // A long history can take too long, and blame has already named the commit that matters most.
		commits, err = log(dir, 1, hash, "--")
	}
	return commits, strings.TrimPrefix(blamed, prefix), err
}

// blamedPath returns the path that blame gives for the file in the commit that it names.
func blamedPath(porcelain string) string {
	_, rest, _ := strings.Cut(porcelain, "\nfilename ")
	path, _, _ := strings.Cut(rest, "\n")
	if unquoted, err := strconv.Unquote(path); err == nil {
		return unquoted
	}
	return path
}

// filters returns the settings through which reading a working file would run a program.
func filters(dir string) []string {
	names, _ := Run(dir, "", "config", "-z", "--name-only", "--get-regexp", `^filter\.`) // It fails if there are none.
	return strings.FieldsFunc(names, func(r rune) bool { return r == 0 })
}

// IsShallow reports whether the repository lacks its oldest commits.
func IsShallow(dir string) bool {
	out, _ := Run(dir, "", "rev-parse", "--is-shallow-repository") // What is no repository is not shallow.
	return strings.TrimSpace(out) == "true"
}
