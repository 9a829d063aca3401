package check

import (
	"path"
	"slices"
	"strings"

	"ecc/core/english/prose"
)

// everyWorkspace stands in Check.Workspaces for an option such as "pnpm -r".
const everyWorkspace = "*"

// A locator has the options by which some programs choose where to work.
type locator struct {
	programs   prose.Phrases
	workspace  prose.Phrases // its value names workspaces
	folder     prose.Phrases // its value is a folder, or a manifest in one
	every      prose.Phrases
	allUnasked bool // with no such option, it works on every workspace
}

var locators = []locator{
	{programs: "npm|npx", workspace: "-w|--workspace", folder: "--prefix|-C", every: "-ws|--ws|--workspaces"},
	{programs: "pnpm", workspace: "-F|--filter", folder: "-C|--dir|--prefix", every: "-r|--recursive|recursive"},
	{programs: "yarn", workspace: "workspace", folder: "--cwd", every: "workspaces"},
	{programs: "bun", workspace: "-F|--filter", folder: "--cwd", every: "--workspaces"},
	{programs: "turbo|lerna", workspace: "-F|--filter|--scope", folder: "--cwd", allUnasked: true},
	{programs: "nx", workspace: "-p|--project|--projects", every: "--all", allUnasked: true},
	{programs: "cargo", workspace: "-p|--package", folder: "--manifest-path", every: "--workspace|--all", allUnasked: true},
	{programs: "mvn", workspace: "-pl|--projects", folder: "-f|--file", allUnasked: true},
	{programs: "gradle", folder: "-p|--project-dir", allUnasked: true},
	{programs: "uv", workspace: "--package", folder: "--directory|--project", every: "--all-packages"},
	{programs: "make|go|env|poetry|mise", folder: "-C|--directory|--chdir|--cd"},
}

func locatorOf(tool string) locator {
	program, _, _ := strings.Cut(tool, " ")
	if i := slices.IndexFunc(locators, func(l locator) bool { return l.programs.Is(program) }); i >= 0 {
		return locators[i]
	}
	return locator{}
}

// locate reads an option of the tool that chooses a workspace or a folder. It returns the number of words that
// it took, which is 0 if the arguments begin with something else.
func (s *step) locate(tool string, args []string) int {
	l := locatorOf(tool)
	option, value, joined := strings.Cut(args[0], "=")
	if l.every.Is(option) {
		s.Workspaces = with(s.Workspaces, everyWorkspace)
		return 1
	}
	taken := 1
	if !joined && len(args) > 1 {
		value, taken = args[1], 2
	}
	switch {
	case value == "":
		return 0
	case l.workspace.Is(option):
		for name := range strings.SplitSeq(value, ",") {
			s.Workspaces = append(slices.Clip(s.Workspaces), workspaceName(name))
			if len(s.Workspaces) >= maxPlaces {
				break
			}
		}
	case l.folder.Is(option):
		if ext := path.Ext(value); ext == ".toml" || ext == ".xml" {
			value = path.Dir(value)
		}
		s.Dir, s.OrDir = changeDir(s.Dir, value)
	default:
		return 0
	}
	return taken
}

// locateAll reads every such option before "--", and returns the other arguments.
func (s *step) locateAll(tool string, args []string) []string {
	var rest []string
	for len(args) > 0 && args[0] != "--" {
		n := s.locate(tool, args)
		if n == 0 {
			rest, n = append(rest, args[0]), 1
		}
		args = args[n:]
	}
	return append(rest, args...)
}

// workspaceName returns one name for "@shop/api", "./packages/api", ":api" and "api...".
func workspaceName(name string) string {
	name = strings.TrimPrefix(strings.Trim(name, ".:/"), "packages/")
	if _, unscoped, ok := strings.Cut(name, "/"); ok && strings.HasPrefix(name, "@") {
		return unscoped
	}
	return name
}

// takesIn reports whether c ran everywhere that the other check did: in its container, folder and workspaces.
func (c Check) takesIn(other Check) bool {
	if c.Wrapper != other.Wrapper {
		return false
	}
	every := slices.Contains(c.Workspaces, everyWorkspace)
	switch {
	case c.sharesDir(other) && len(c.Workspaces) == 0:
		return len(other.Workspaces) == 0 || locatorOf(c.Tool).allUnasked
	case c.sharesDir(other) && len(other.Workspaces) == 0:
		return every
	case c.sharesDir(other):
		return every || c.hasWorkspaces(other.Workspaces)
	case len(other.Workspaces) == 0 && isInside(other.Dir, c.Dir): // "pnpm -F api test" after "cd api && pnpm test"
		return every || c.hasWorkspaces([]string{other.Dir})
	case len(c.Workspaces) == 0 && len(other.Workspaces) == 1 && isInside(c.Dir, other.Dir): // and the other way round
		return sameWorkspace(other.Workspaces[0], c.Dir)
	}
	return false
}

func (c Check) hasWorkspaces(names []string) bool {
	return all(names, func(name string) bool {
		return slices.ContainsFunc(c.Workspaces, func(own string) bool { return sameWorkspace(own, name) })
	})
}

// sameWorkspace takes a workspace to be named as its folder is.
func sameWorkspace(a, b string) bool {
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

func isInside(inner, outer string) bool {
	return strings.HasPrefix(inner, outer+"/") || inner != "" && !isAbsolute(inner) && sameDir(outer, "")
}

func (c Check) sharesDir(other Check) bool {
	return sameDir(c.Dir, other.Dir) || c.OrDir != "" && (c.OrDir == other.Dir || c.OrDir == other.OrDir) ||
		other.OrDir != "" && other.OrDir == c.Dir
}

// sameDir takes the top to match any absolute folder, since capture leaves the checkout's own path as it is.
func sameDir(a, b string) bool {
	if isAbsolute(a) && isAbsolute(b) {
		return strings.EqualFold(a, b)
	}
	if isAbsolute(a) {
		a, b = b, a
	}
	return a == b || isAbsolute(b) && (a == "" || strings.HasSuffix(b, "/"+a))
}
