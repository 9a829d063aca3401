package transcript

import (
	"bufio"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// headLines is how far into a log its folder is looked for. Claude Code's can
// begin with a few lines of bookkeeping.
const headLines = 50

// Discover finds the transcripts of the sessions that ran in a project, given
// its worktrees, in the places where each assistant keeps them. The folders
// of the other sessions are added to others, if that is not nil; for a database, as it is read.
func Discover(home string, getenv func(string) string, roots []string, others Folders) []Source {
	place := func(variable string, otherwise ...string) string {
		return cmp.Or(getenv(variable), filepath.Join(home, filepath.Join(otherwise...)))
	}
	wanted := others.noting(Within(roots))
	data := place("XDG_DATA_HOME", ".local", "share")
	logs := slices.Concat(
		Files(filepath.Join(place("CLAUDE_CONFIG_DIR", ".claude"), "projects")),
		Files(filepath.Join(place("CODEX_HOME", ".codex"), "sessions")),
		Files(filepath.Join(place("CODEX_HOME", ".codex"), "archived_sessions")),
		Files(filepath.Join(place("COPILOT_HOME", ".copilot"), "session-state")),
		Files(filepath.Join(data, "opencode", "storage", "session")),
		Files(filepath.Join(data, "kilo", "storage", "session")),
	)
	logs = slices.DeleteFunc(logs, func(path string) bool { return !wanted(folderOf(path)) })
	for _, folder := range GeminiFolders(home, getenv, roots) {
		logs = append(logs, Files(filepath.Join(folder, "chats"))...)
	}
	logs = append(logs, antigravityLogs(filepath.Join(home, ".gemini"), wanted)...)
	logs = append(logs, cursorLogs(filepath.Join(place("CURSOR_DATA_DIR", ".cursor"), "projects"), roots, wanted)...)
	logs = append(logs, openCodeDatabases(data, "opencode", getenv("OPENCODE_DB"))...)
	logs = append(logs, openCodeDatabases(data, "kilo", getenv("KILO_DB"))...)
	sources := make([]Source, len(logs))
	for i, path := range logs {
		sources[i] = Source{Path: path, Wanted: wanted, Roots: roots}
	}
	return sources
}

// Within returns a test of whether a folder is, or is inside, one of the roots.
func Within(roots []string) func(dir string) bool {
	return func(dir string) bool {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
		}
		return slices.ContainsFunc(roots, func(root string) bool { return isBelow(dir, root) })
	}
}

func isBelow(dir, root string) bool {
	relative, err := filepath.Rel(root, dir)
	return filepath.IsAbs(dir) && err == nil && filepath.IsLocal(relative)
}

// Files lists the files at or under a path that could be transcripts. What
// cannot be listed is left out.
func Files(path string) []string {
	var files []string
	if resolved, err := filepath.EvalSymlinks(path); err == nil && resolved != filepath.Clean(path) {
		path = resolved // WalkDir would not enter a linked folder.
	}
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		mayBeLog := slices.Contains([]string{".jsonl", ".json", ".db"}, filepath.Ext(file)) || isCompressed(file)
		if err == nil && !entry.IsDir() && mayBeLog {
			files = append(files, file)
		}
		return nil
	})
	return files
}

// folderOf reads the folder that a log's session started in, or returns "".
func folderOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if filepath.Ext(path) == ".json" {
		return documentHeader(file).Get("directory").Str
	}
	var content io.ReadCloser = file
	if isCompressed(path) {
		if content, err = decompressed(file); err != nil {
			return ""
		}
		defer content.Close()
	}
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, maxLineBytes)
	for n := 0; n < headLines && lines.Scan(); n++ {
		if dir := activity.Field(gjson.ParseBytes(lines.Bytes()), "cwd", "payload.cwd", "data.context.cwd").Str; dir != "" {
			return dir
		}
	}
	return ""
}

// GeminiFolders returns the folders that Gemini CLI names after a project: by a
// hash in older versions, and since then by a slug listed in projects.json.
func GeminiFolders(home string, getenv func(string) string, roots []string) []string {
	dir := filepath.Join(cmp.Or(getenv("GEMINI_CLI_HOME"), home), ".gemini")
	wanted := Within(roots)
	var names, folders []string
	for _, root := range roots {
		names = append(names, geminiHash(root))
	}
	listing, _ := os.ReadFile(filepath.Join(dir, "projects.json")) // Older versions have none.
	for project, slug := range gjson.GetBytes(listing, "projects").Map() {
		if wanted(project) && strings.Trim(slug.Str, "./") != "" {
			names = append(names, slug.Str)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		folders = append(folders, filepath.Join(dir, "tmp", name))
	}
	return folders
}
