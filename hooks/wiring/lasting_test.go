package wiring

import (
	"path/filepath"
	"testing"
)

func TestCached(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", filepath.Join(t.TempDir(), "cache"))
	for path, want := range map[string]bool{
		"/home/dev/.npm/_npx/5e2a/node_modules/ecc/bin/ecc-hook":         true,
		"/srv/uv/archive-v0/Zk3/bin/ecc-hook":                            true,
		"/home/dev/.cache/pipx/81c/bin/ecc-hook":                         true,
		"/Users/dev/Library/Caches/pipx/81c/bin/ecc-hook":                true,
		"/tmp/bunx-501-ecc@latest/node_modules/ecc/bin/ecc-hook":         true,
		"/home/dev/.local/share/pipx/venvs/ecc/bin/ecc-hook":             false,
		"/home/dev/.local/share/uv/tools/ecc/bin/ecc-hook":               false,
		"/home/dev/cache-server/node_modules/ecc/bin/ecc-hook":           false,
		"/usr/local/bin/ecc-hook":                                        false,
		filepath.ToSlash(filepath.Join(LastingFolder(), "ecc-hook.exe")): false,
	} {
		if got := Cached(filepath.FromSlash(path)); got != want {
			t.Errorf("Cached(%q) = %t", path, got)
		}
	}
}
