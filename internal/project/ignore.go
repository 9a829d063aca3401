package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// alwaysIgnored comes before .engramignore, which can take a line back with "!".
const alwaysIgnored = ".env\n.env.*\n"

// Ignore tells which paths are never captured.
type Ignore struct{ matcher *gitignore.Matcher }

// LoadIgnore returns the default rules with the .engramignore of each checkout on top.
func LoadIgnore(checkouts ...Checkout) (Ignore, error) {
	matcher := gitignore.New("")
	matcher.AddPatterns([]byte(alwaysIgnored), "")
	for _, checkout := range checkouts {
		rules, err := checkout.ReadText(IgnoreFile)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Ignore{}, fmt.Errorf("read %s: %w", IgnoreFile, err)
		}
		matcher.AddPatterns([]byte(rules), "")
	}
	return Ignore{matcher}, nil
}

// Matches reports whether path, relative to the checkout, is ignored.
func (i Ignore) Matches(path string) bool {
	path = strings.TrimLeft(path, "/")
	return path != "" && i.matcher.Match(path)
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
