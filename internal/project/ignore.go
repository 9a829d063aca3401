package project

import (
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// alwaysIgnored comes before .engramignore.
//
//go:embed credentials.gitignore
var alwaysIgnored string

// Ignore tells which paths are never captured.
type Ignore struct {
	matcher *gitignore.Matcher
	// named are ".env", and then the rules of .engramignore.
	named []string
}

// LoadIgnore returns the default rules with the .engramignore of each checkout on top.
func LoadIgnore(checkouts ...Checkout) (Ignore, error) {
	ignore := Ignore{matcher: gitignore.New(""), named: []string{".env"}}
	ignore.matcher.AddPatterns([]byte(alwaysIgnored), "")
	for _, checkout := range checkouts {
		rules, err := checkout.ReadText(IgnoreFile)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Ignore{}, fmt.Errorf("read %s: %w", IgnoreFile, err)
		}
		ignore.matcher.AddPatterns([]byte(rules), "")
		for rule := range strings.Lines(rules) {
			if rule = strings.TrimSpace(rule); rule != "" && rule[0] != '#' {
				ignore.named = append(ignore.named, rule)
			}
		}
	}
	return ignore, nil
}

// Matches reports whether path, relative to the checkout, is ignored. A folder's path ends with a slash.
func (i Ignore) Matches(path string) bool {
	path = strings.TrimLeft(path, "/")
	return path != "" && i.matcher.Match(path)
}

// Digest changes with the rules of .engramignore, and is "" if there are none.
func (i Ignore) Digest() string {
	rules := i.named[1:]
	if len(rules) == 0 {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(rules, "\n"))))
}

// MatchesGlob reports whether a shell's pattern can be seen to reach an ignored path, whatever files there are now.
func (i Ignore) MatchesGlob(glob string) bool {
	if i.Matches(glob) || i.Matches(strings.ReplaceAll(glob, "*", "")) {
		return true
	}
	return slices.ContainsFunc(i.named, func(rule string) bool {
		// A rule without a folder could be met by any "*", so it takes a pattern with a start of its own.
		isSpecific := strings.Contains(rule, "/") || !strings.HasPrefix(glob, "*")
		return isSpecific && GlobReaches(glob, strings.TrimPrefix(rule, "/")) && i.Matches(rule)
	})
}

// GlobReaches reports whether a shell would expand glob to name. Its wildcards pass over hidden files.
func GlobReaches(glob, name string) bool {
	matches, _ := path.Match(glob, name) // A shell leaves a malformed pattern as it is.
	isHidden := strings.HasPrefix(path.Base(name), ".") && !strings.HasPrefix(path.Base(glob), ".")
	return matches && !isHidden
}

// Relative returns path as ecc stores it: with forward slashes, and relative to
// the checkout if it is inside.
func (c Checkout) Relative(path string) string {
	if path == "" {
		return ""
	}
	if relative, err := filepath.Rel(c.Dir, path); c.Dir != "" && err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(filepath.Clean(path))
}
