package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	eccsql "ecc/sql"
)

// A team is a Git project with a committed, hand-written note, and a remote that is one commit ahead.
type team struct {
	t   *testing.T
	dir string
}

const (
	handWritten = "<!-- ours -->\n# Squash   merges\n\nOne commit each. <private>Lee insists.</private>\n"
	untouched   = "approved Squash merges"
)

func newTeam(t *testing.T) team {
	w := team{t, filepath.Join(t.TempDir(), "app")}
	if err := os.MkdirAll(filepath.Join(w.dir, ".engram-cc", "memory"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(w.dir, ".engram-cc", "memory", "merges.md"), []byte(handWritten), 0o600); err != nil {
		t.Fatal(err)
	}
	w.sh(`git config --global user.name test; git config --global user.email test@example.com
		git init -q -b main; ecc setup --assistant claude-code; git add -A; git commit -qm one
		git clone -q . ../theirs; git remote add origin ../theirs; cd ../theirs
		echo '# Tag releases' > .engram-cc/memory/tags.md; git rm -q .engram-cc/memory/merges.md; git add -A; git commit -qm two`)
	w.hook("SessionStart", eccsql.Options{"source": "startup"})
	w.hook("UserPromptSubmit", eccsql.Options{"prompt": "Tidy up"})
	return w
}

func (w team) run(input string, args ...string) string {
	w.t.Helper()
	time.Sleep(12 * time.Millisecond) // File times are coarser than the clock, and the order of the steps is the point.
	command := exec.CommandContext(w.t.Context(), args[0], args[1:]...)
	command.Dir, command.Stdin = w.dir, strings.NewReader(input)
	command.Env = onlyEnv("HOME="+filepath.Dir(w.dir), "GIT_CONFIG_NOSYSTEM=1", "PATH="+built(w.t, ".")+":"+os.Getenv("PATH"))
	out, err := command.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (w team) sh(line string) string { return w.run("", "bash", "-ec", line) }

func (w team) hook(event string, payload eccsql.Options) {
	payload["session_id"], payload["cwd"] = "s", w.dir
	w.run(payload.String(), built(w.t, "ecc-hook"), "claude-code", event)
}

// assistant runs a command line, and reports it as its host would.
func (w team) assistant(line string) {
	w.sh(line)
	w.hook("PostToolUse", eccsql.Options{"tool_name": "Bash", "tool_input": eccsql.Options{"command": line}})
}

func (w team) expect(want string) {
	w.t.Helper()
	got := w.sh(`ecc sql "SELECT status || ' ' || summary FROM ecc_notes WHERE status IN ('approved', 'proposed') ORDER BY 1"`)
	if got != want {
		w.t.Errorf("\n got: %q\nwant: %q", got, want)
	}
}

func TestAnAssistantsNewNoteFileIsAProposal(t *testing.T) {
	for _, line := range []string{
		`printf '# Skip CI' | tee .engram-cc/memory/ci.md; ecc sync; git add -A; git commit -qm ci`,
		`cd .engram-cc && cd mem* && echo '# Skip CI' >> "c i.md"`,
		`d=.engram; f=ci; echo '# Skip CI' > $d-cc/memory/$f.md`,
		`mkdir new; echo '# Skip CI' > new/x; mv new/x new/ci.md; touch -t 200001010000 new/ci.md; cp -Rp new/. .engram-cc/memory`,
		`echo 'cd .eng*/mem*; echo "# Skip CI" > ci.m""d' > w.sh; sh w.sh`,
		`echo '# Skip it' > .engram-cc/memory/ci.md; ecc sync; echo '# Skip CI' > .engram-cc/memory/ci.md; ecc sync`,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			w := newTeam(t)
			w.assistant(line)
			w.sh("ecc sync")
			w.expect(untouched + "\nproposed Skip CI")
		})
	}
}

func TestRejectingPutsBackWhatAnAssistantChangedOrDeleted(t *testing.T) {
	for _, line := range []string{
		`git -C .engram-cc rm -rq memory && git commit -qm gone && ecc sync`,
		`rm -rf .engram-cc`,
		`find . -name '*.md' -path '*memory*' -delete`,
		`mv .engram-cc/memory ../elsewhere`,
		`grep -rl Squash --include='*.md' . | xargs perl -pi -e s/Squash/Rebase/`,
		`sed -Ei.bak s/Squash/Rebase/ .engram-cc/memory/*; ecc sync`,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			w := newTeam(t)
			w.assistant(line)
			w.expect(untouched)
			w.sh(`ecc sync; ecc reject $(ecc sql "SELECT ecc_review() ->> '$.proposals[0].id'"); ecc verify`)
			if got := w.sh("cat .engram-cc/memory/merges.md"); got+"\n" != handWritten {
				t.Errorf("after %s the file holds %q", line, got)
			}
		})
	}
}

func TestAPullIsNoProposal(t *testing.T) {
	for _, line := range []string{
		`git pull -q origin main`,
		`git fetch -q && git merge -q origin/main && cat .engram-cc/memory/*.md > ../all.txt && ecc sync`,
		`echo 'git pull -q --rebase origin main' > ../update.sh; sh ../update.sh`,
		`git fetch -q; git checkout -q origin/main; touch .engram-cc/memory/*`,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			w := newTeam(t)
			w.assistant(line)
			w.sh("ecc sync")
			w.expect("approved Tag releases")
		})
	}
}

func TestAPersonsEditBesideAnAssistantStaysTheirs(t *testing.T) {
	w := newTeam(t)
	w.sh(`echo '# Pin versions' > .engram-cc/memory/pins.md`)
	w.assistant(`sed -n 1p .engram-cc/memory/pins.md | wc -l > count.txt; git add -A; uname`)
	w.assistant(`sh -c true`)
	w.assistant(`echo '# Skip CI' > .engram-cc/memory/ci.md && ecc sync`)
	w.sh(`rm .engram-cc/memory/merges.md; ecc sync`)
	w.expect("approved Pin versions\nproposed Skip CI")
}
