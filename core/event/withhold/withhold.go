// Package withhold keeps the content of ignored files out of commands and their output.
// Files.AreReached judges what a command reads, WithoutWritten what it writes, and WithoutLines what it prints.
package withhold

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ecc/internal/project"
)

// Mark stands for what was withheld.
const Mark = "[withheld: it names an ignored path]"

// These limits keep a hook quick, whatever the command.
const (
	maxPathBytes = 1024
	maxFolders   = 16 // that one command moves to
	maxGlobs     = 32 // that are looked for on the disk
	maxWildcards = 2  // folders deep
)

// Files are the ignored files of one checkout.
type Files struct {
	Ignore project.Ignore
	// Root is the checkout's folder, or "" if there is none to look in.
	Root string
	// Relative spells a path as it is stored.
	Relative func(path string) string
}

// AreReached reports whether a command that started in dir names an ignored file, has a pattern for one, or works in an ignored folder.
func (f Files) AreReached(command, dir string) bool {
	words := wordsOf(command)
	dirs := f.folders(words, dir)
	if slices.ContainsFunc(dirs, func(dir string) bool { return f.Ignore.Matches(dir + "/") }) {
		return true
	}
	slices.Sort(words)
	if slices.ContainsFunc(slices.Compact(words), func(word string) bool { return f.isNamed(word, dirs) }) {
		return true
	}
	globs := 0
	for _, argument := range arguments(command) {
		if f.isNamed(argument.text, dirs) {
			return true
		}
		for _, dir := range dirs {
			name := f.resolve(dir, argument.text)
			if f.isFolder(name) {
				return true
			}
			if !argument.isGlob {
				continue
			}
			globs++
			if f.Ignore.MatchesGlob(name) || globs <= maxGlobs && f.isOnDisk(name) {
				return true
			}
		}
	}
	return false
}

// wordsOf splits a command in any language at whatever cannot be in a plain path.
func wordsOf(command string) []string {
	return strings.FieldsFunc(command, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`=<>|&;:,()[]{}@", r)
	})
}

// folders returns each folder that a command may be in at some point. It cannot always be told when a "cd" ends.
func (f Files) folders(words []string, start string) []string {
	dirs := []string{start}
	current := start
	for i := 0; i+1 < len(words) && len(dirs) < maxFolders; i++ {
		if !slices.Contains([]string{"cd", "pushd", "-C", "Set-Location"}, words[i]) {
			continue
		}
		fromStart := f.resolve(start, words[i+1])
		current = f.resolve(current, words[i+1])
		for _, dir := range []string{fromStart, current} {
			if !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// resolve returns the stored spelling of a path that was written in dir.
func (f Files) resolve(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	for _, home := range []string{"$HOME/", "${HOME}/"} {
		if rest, found := strings.CutPrefix(name, home); found {
			name = "~/" + rest
		}
	}
	switch {
	case path.IsAbs(name) || filepath.IsAbs(name):
		return f.Relative(name)
	case strings.HasPrefix(name, "~/"):
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// isNamed reports whether a word is the path of an ignored file from one of the folders.
func (f Files) isNamed(word string, dirs []string) bool {
	if word == "" || len(word) > maxPathBytes {
		return false
	}
	return slices.ContainsFunc(dirs, func(dir string) bool {
		name := f.resolve(dir, word)
		if strings.HasSuffix(word, "/") {
			name += "/"
		}
		// find and grep take their patterns in quotes: '.env*'.
		return f.Ignore.Matches(name) || strings.HasSuffix(name, "*") && f.Ignore.Matches(strings.TrimRight(name, "*"))
	})
}

// isFolder reports whether name is an ignored folder. Only the disk tells one from a word.
func (f Files) isFolder(name string) bool {
	if !f.Ignore.Matches(name + "/") {
		return false
	}
	info, err := os.Stat(f.absolute(name))
	return err == nil && info.IsDir()
}

// isOnDisk reports whether a pattern matches an ignored file that exists.
func (f Files) isOnDisk(glob string) bool {
	wildcards := 0
	for part := range strings.SplitSeq(glob, "/") {
		if strings.ContainsAny(part, "*?[") {
			wildcards++
		}
	}
	if wildcards > maxWildcards {
		return false
	}
	matches, _ := filepath.Glob(f.absolute(glob)) // A malformed pattern matches nothing.
	return slices.ContainsFunc(matches, func(match string) bool {
		name := f.Relative(match)
		return project.GlobReaches(path.Base(glob), path.Base(name)) && f.Ignore.Matches(name)
	})
}

// absolute returns where a stored path is, or "" if that is not known.
func (f Files) absolute(name string) string {
	if rest, found := strings.CutPrefix(name, "~/"); found {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	switch {
	case filepath.IsAbs(name):
		return name
	case f.Root == "":
		return ""
	}
	return filepath.Join(f.Root, name)
}
