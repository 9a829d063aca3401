// Package wiring connects assistants to ecc by editing their configuration
// inside one project, or the person's own. It is apart from package hooks so that ecc-hook does not link it.
//
// Start at [Site.Install] and [Site.Uninstall], which return a [Plan] to show or
// apply. hosts.go puts an assistant's row into files. Whatever else a file holds is
// kept byte for byte, and nothing here grants an assistant trust or approval.
package wiring

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"ecc/hooks"
	"ecc/internal/beside"
	"ecc/internal/project"
)

// A Site is where assistants are wired: a checkout, or the person's own config.
type Site struct {
	Root    string
	Hook    string // ecc-hook's absolute path, for files that are not committed; "" to rely on PATH
	Windows bool
	Level   hooks.Level
	// StatusLine gives Claude Code a status line, if it has none.
	StatusLine bool

	home string
}

// Here returns the site at root, for the ecc-hook that was installed with this program.
func Here(root string) Site {
	s := Site{Root: root, Windows: runtime.GOOS == "windows"}
	for _, folder := range beside.Folders() {
		if hook, err := exec.LookPath(filepath.Join(folder, "ecc-hook")); err == nil {
			s.Hook = hook
			break
		}
	}
	// A package manager's link on PATH outlasts the versioned folder behind it.
	link, _ := exec.LookPath("ecc-hook")
	if behind, err := filepath.EvalSymlinks(link); err == nil && filepath.IsAbs(link) && behind == s.Hook {
		s.Hook = link
	}
	if Cached(s.Hook) {
		s.Hook = lastingHook(s.Hook)
	}
	return s
}

// Install plans to wire the assistants. A file that cannot be edited becomes
// one of the plan's Problems, and does not stop the rest.
func (s Site) Install(assistants []hooks.Assistant) *Plan {
	plan := newPlan(s)
	for _, a := range assistants {
		for _, t := range s.targets(a) {
			plan.add(a.Name, s.choose(t.paths), t)
		}
	}
	plan.noteOriginals()
	return plan
}

// Uninstall plans to remove what Install added for the assistants, except an
// entry that another wired assistant reads too.
func (s Site) Uninstall(assistants []hooks.Assistant) *Plan {
	var shared []string
	for _, other := range s.Wired() {
		if !includes(assistants, other) {
			for _, t := range s.places(other) {
				shared = append(shared, t.paths...)
			}
		}
	}
	plan := newPlan(s)
	for _, a := range assistants {
		for _, t := range s.places(a) {
			for _, path := range t.paths {
				plan.remove(a.Name, path, t, slices.Contains(shared, path))
			}
		}
	}
	plan.restoreOriginals()
	return plan
}

// Wired lists the assistants that have ecc's hooks at this site.
func (s Site) Wired() []hooks.Assistant {
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool { return !s.Has(a) })
}

// Has reports whether the assistant has ecc's hooks at this site.
func (s Site) Has(a hooks.Assistant) bool {
	first := s.places(a)[0]
	f, err := readFile(s.Root, first.paths[0])
	return err == nil && first.isIn(f.before)
}

// Expects reports whether setup has connected the assistant at this site, whatever became of its config.
func (s Site) Expects(a hooks.Assistant) bool {
	return anyExists(s.Root, []string{s.snippetPath(a.Name, s.places(a)[0])})
}

// SharedLevel returns the level at which the assistant is wired for all projects, if it is.
func SharedLevel(a hooks.Assistant) (hooks.Level, bool) {
	if user, err := ForUser(); err == nil && user.Has(a) {
		return hooks.User, true
	}
	return hooks.Plugin, HasPlugin(a)
}

// Installed lists the assistants that show a sign of being used, on this machine or at this site.
func (s Site) Installed(home string) []hooks.Assistant {
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool {
		inProject := s.Level == hooks.Project && anyExists(s.Root, a.Setup.InProject)
		return !IsInstalled(a, home) && !inProject && !s.Has(a)
	})
}

// IsInstalled reports whether the assistant has a program on PATH, or a folder in home.
func IsInstalled(a hooks.Assistant, home string) bool {
	return slices.ContainsFunc(a.Setup.Programs, onPath) || anyExists(home, a.Setup.InHome)
}

// Named finds an assistant by its name or its program's.
func Named(name string) (hooks.Assistant, bool) {
	for _, a := range hooks.Assistants {
		if a.Name == name || slices.Contains(a.Setup.Programs, name) {
			return a, true
		}
	}
	return hooks.Assistant{}, false
}

// Launch returns the assistant's program for a terminal, and the arguments that go before a first prompt.
func Launch(a hooks.Assistant) (program string, arguments []string) {
	return a.Setup.Launch[0], a.Setup.Launch[1:]
}

// Trust says what the user must still accept before the assistant uses ecc.
func (s Site) Trust(a hooks.Assistant) string {
	if s.Level == hooks.Project {
		return a.Setup.Trust
	}
	return cmp.Or(a.Setup.UserTrust, "restart it")
}

// Command is the one that wires this site.
func (s Site) Command() string { return strings.TrimSpace("ecc setup " + string(s.Level)) }

// HookFile is where the assistant's hooks are at this site.
func (s Site) HookFile(a hooks.Assistant) string { return s.shown(s.places(a)[0].paths[0]) }

// shown gives one of a plan's paths as a person would look for it.
func (s Site) shown(path string) string {
	if s.Level == hooks.User && path != "" {
		return filepath.Join(s.Root, path)
	}
	return path
}

// places is targets for finding and removing ecc's entries, for which it does not matter where ecc is.
func (s Site) places(a hooks.Assistant) []target {
	s.Hook = ""
	return s.targets(a)
}

// choose returns the first of paths that exists, or else the last.
func (s Site) choose(paths []string) string {
	if i := slices.IndexFunc(paths, func(path string) bool { return anyExists(s.Root, []string{path}) }); i >= 0 {
		return paths[i]
	}
	return paths[len(paths)-1]
}

// git reports whether a Git command succeeds in the checkout.
func (s Site) git(arguments ...string) bool {
	_, err := project.Checkout{Dir: s.Root}.Git(arguments...)
	return err == nil
}

func includes(list []hooks.Assistant, a hooks.Assistant) bool {
	return slices.ContainsFunc(list, func(other hooks.Assistant) bool { return other.Name == a.Name })
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func anyExists(folder string, paths []string) bool {
	return folder != "" && slices.ContainsFunc(paths, func(path string) bool {
		_, err := os.Lstat(filepath.Join(folder, path))
		return err == nil
	})
}
