// Package wiring connects assistants to ecc by editing their configuration
// inside one project. It is apart from package hooks so that ecc-hook does not link it.
//
// Start at [Site.Install] and [Site.Uninstall], which return a [Plan] to show or
// apply. hosts.go says what goes into which file. Whatever else a file holds is
// kept byte for byte, and nothing here grants an assistant trust or approval.
package wiring

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"ecc/hooks"
	"ecc/internal/beside"
	"ecc/internal/project"
)

// A Site is a checkout whose assistants are wired.
type Site struct {
	Root    string
	Hook    string // ecc-hook's absolute path, for files that are not committed; "" to rely on PATH
	Windows bool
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
	plan := newPlan(s.Root)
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
			for _, t := range places(other) {
				shared = append(shared, t.paths...)
			}
		}
	}
	plan := newPlan(s.Root)
	for _, a := range assistants {
		for _, t := range places(a) {
			for _, path := range t.paths {
				plan.remove(a.Name, path, t, slices.Contains(shared, path))
			}
		}
	}
	plan.restoreOriginals()
	return plan
}

// Wired lists the assistants that have ecc's hooks in this checkout.
func (s Site) Wired() []hooks.Assistant {
	var wired []hooks.Assistant
	for _, a := range hooks.Assistants {
		first := places(a)[0]
		if f, err := readFile(s.Root, first.paths[0]); err == nil && first.isIn(f.before) {
			wired = append(wired, a)
		}
	}
	return wired
}

// Expected lists the assistants that setup has connected in this copy of the
// project, whatever became of their config, and those wired by committed files.
func (s Site) Expected() []hooks.Assistant {
	wired := s.Wired()
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool {
		return !includes(wired, a) && !anyExists(s.Root, []string{snippetPath(a.Name, places(a)[0])})
	})
}

// Installed lists the assistants that show a sign of being used: a program on
// PATH, or a folder of theirs in home or in the checkout.
func (s Site) Installed(home string) []hooks.Assistant {
	wired := s.Wired()
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool {
		h := hosts[a.Name]
		return !slices.ContainsFunc(h.programs, onPath) && !anyExists(home, h.inHome) && !anyExists(s.Root, h.inProject) && !includes(wired, a)
	})
}

// Trust says what the user must still accept before the assistant uses ecc.
func Trust(a hooks.Assistant) string { return hosts[a.Name].trust }

func (s Site) targets(a hooks.Assistant) []target {
	h := hosts[a.Name]
	return h.targets(s, a, launcher{a.Name, "ecc-hook", h.line, h.windowsKey, h.windowsLine})
}

// places is targets for finding and removing ecc's entries, which is the same at every site.
func places(a hooks.Assistant) []target { return Site{}.targets(a) }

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
