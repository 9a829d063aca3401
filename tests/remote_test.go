package tests

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"ecc/internal/project"
)

// A fleet is one person's machines, and the bare repository between them.
type fleet struct {
	t        *testing.T
	bare     string
	key      *age.X25519Identity
	machines []machine
}

// A machine is a home folder with a clone of the project.
type machine struct {
	*fleet
	home, dir string
}

func newFleet(t *testing.T, size int) *fleet {
	key, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	f := &fleet{t: t, bare: t.TempDir(), key: key}
	f.git(nil, "init", "--quiet", "--bare")
	for range size {
		f.add()
	}
	return f
}

func (f *fleet) add() machine {
	m := machine{f, f.t.TempDir(), f.t.TempDir()}
	m.write(project.IDFile, "6f1c0f5e-8a57-4b0e-9d53-0d1d3c1e7a10\n")
	m.write(project.Folder+"/.gitignore", project.GitIgnore)
	f.machines = append(f.machines, m)
	return m
}

func (f *fleet) git(stdin []byte, args ...string) string {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = f.bare
	command.Stdin = bytes.NewReader(stdin)
	out, err := command.Output()
	if err != nil {
		f.t.Fatalf("git %v: %v", args, err)
	}
	return string(out)
}

func (f *fleet) refs() []string {
	return strings.Fields(f.git(nil, "for-each-ref", "--format=%(refname)=%(objectname)"))
}

// readable returns all that the key opens in the remote's reachable history.
func (f *fleet) readable() string {
	var all strings.Builder
	for line := range strings.Lines(f.git(nil, "rev-list", "--all", "--objects")) {
		blob, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "" {
			continue
		}
		decrypted, err := age.Decrypt(strings.NewReader(f.git(nil, "cat-file", "blob", blob)), f.key)
		if err != nil {
			f.t.Fatalf("%s: %v", name, err)
		}
		plain, err := gzip.NewReader(decrypted)
		if err == nil {
			_, err = io.Copy(&all, plain)
		}
		if err != nil {
			f.t.Fatalf("%s: %v", name, err)
		}
	}
	return all.String()
}

// settle has every machine push and pull, until all have heard of everything.
func (f *fleet) settle() {
	f.t.Helper()
	for _, command := range []string{"push", "pull"} {
		for _, m := range f.machines {
			m.run(command)
		}
	}
}

// agreed returns the history that every machine has, and fails the test if they differ.
func (f *fleet) agreed() string {
	f.t.Helper()
	first := f.machines[0].history()
	for i, m := range f.machines[1:] {
		if other := m.history(); other != first {
			f.t.Fatalf("machine 0 has\n%s\nand machine %d has\n%s", first, i+1, other)
		}
	}
	return first
}

func (m machine) write(name, text string) {
	m.t.Helper()
	if err := (project.Checkout{Dir: m.dir}).Replace(name, []byte(text), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, built(m.t, program), args...)
	command.Dir = m.dir
	command.Env = onlyEnv("PATH="+os.Getenv("PATH"), "HOME="+m.home, "ECC_REMOTE="+m.bare, "ECC_REMOTE_KEY="+m.key.String())
	return command
}

func (m machine) run(args ...string) string {
	m.t.Helper()
	out, err := m.command(m.t.Context(), "ecc", args...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("ecc %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (m machine) expect(want string, args ...string) {
	m.t.Helper()
	if got := m.run(args...); !strings.Contains(got, want) {
		m.t.Errorf("ecc %v\n got: %s\nwant: %s", args, got, want)
	}
}

func (m machine) remember(summary string) string {
	m.t.Helper()
	return m.run("sql", "SELECT ecc_remember('fact', ?) ->> 'id'", summary)
}

func (m machine) history() string {
	m.t.Helper()
	return m.run("sql", `SELECT id, kind, session, assistant, time, key, path, exit, status, text, output, branch FROM ecc_event ORDER BY id;
		SELECT id, assistant, started, updated, events FROM ecc_sessions ORDER BY id;
		SELECT summary, status, archive_reason, tags FROM ecc_notes ORDER BY 1, 2`)
}

// holder returns a file of the machine's that has the text, or "".
func (m machine) holder(text string) (holder string) {
	for _, dir := range []string{m.dir, m.home} {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) {
				holder = path
			}
			return nil
		})
	}
	return holder
}

func TestThreeMachinesAgreeInAnyOrderWithKills(t *testing.T) {
	seed := rand.Uint64()
	t.Logf("seed %d", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	f := newFleet(t, 3)
	var kept, erased []string
	longest, killed := 50*time.Millisecond, 0
	for step := range 24 {
		m := f.machines[random.IntN(len(f.machines))]
		word := fmt.Sprintf("quince%02dx", step)
		m.run("sql", `SELECT ecc_capture(json_array(
			json_object('kind', 'prompt', 'session', ?1, 'text', 'Tell me about ' || ?1),
			json_object('kind', 'command', 'session', ?1, 'key', '1', 'text', 'grep ' || ?1, 'exit', 1, 'output', 'none')))`, word)
		kept = append(kept, word)
		switch step % 4 {
		case 1:
			m.remember(fmt.Sprintf("Shelf%02d holds part%02d", step, step))
		case 2:
			m.run("sql", "SELECT ecc_reject(id, 'no') FROM ecc_notes WHERE status = 'proposed' ORDER BY random() LIMIT 1")
		case 3:
			victim := m.run("sql", "SELECT id FROM ecc_sessions ORDER BY random() LIMIT 1")
			m.run("forget", victim)
			kept = slices.DeleteFunc(kept, func(word string) bool { return word == victim })
			erased = append(erased, victim)
		}
		for range 2 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(random.Int64N(int64(longest*3/2))))
			began := time.Now()
			out, err := m.command(ctx, "ecc", []string{"push", "pull"}[random.IntN(2)]).CombinedOutput()
			switch {
			case ctx.Err() != nil:
				killed++
				longest += longest / 10
			case err != nil:
				t.Fatalf("step %d: %v\n%s", step, err, out)
			default:
				longest = time.Since(began)
			}
			cancel()
		}
	}
	if killed == 0 {
		t.Error("nothing was killed")
	}
	f.settle()
	f.add().run("pull")
	history, readable := f.agreed(), f.readable()
	for _, word := range kept {
		if strings.Count(history, "about "+word) != 1 || !strings.Contains(readable, word) {
			t.Errorf("%s is lost or doubled", word)
		}
	}
	for _, word := range erased {
		if strings.Contains(readable, word) {
			t.Errorf("the remote still has %s", word)
		}
		for _, m := range f.machines {
			if holder := m.holder(word); holder != "" {
				t.Errorf("%s still has %s", holder, word)
			}
		}
	}
	if objects := f.git(nil, "cat-file", "--batch-all-objects", "--batch"); strings.Contains(objects, "quince") || strings.Contains(objects, "Shelf") {
		t.Error("an object of the remote has plain text")
	}
	before := f.refs()
	f.settle()
	if after := f.refs(); !slices.Equal(before, after) || len(after) != 3 {
		t.Errorf("with nothing new, the branches went from %v to %v", before, after)
	}
}

func TestAPushSendsOnlyWhatIsNewToItsOwnBranch(t *testing.T) {
	f := newFleet(t, 2)
	laptop, desktop := f.machines[0], f.machines[1]
	laptop.run("sql", `WITH RECURSIVE up(n) AS (VALUES (1) UNION SELECT n + 1 FROM up WHERE n < 2500)
		SELECT ecc_capture(json_group_array(json_object('kind', 'reply', 'session', 'long', 'text', 'Part ' || n))) IS NULL FROM up`)
	laptop.expect("2500 events and 0 proposals sent", "push")
	laptops := f.refs()[0]
	desktop.run("capture", "prompt", "Add a cart total", "--session", "d")
	desktop.expect("2500 events and 0 proposals added", "pull")
	desktop.run("capture", "prompt", "Now round it to cents", "--session", "d")
	desktop.expect("2 events and 0 proposals sent", "push")
	if refs := f.refs(); len(refs) != 2 || !slices.Contains(refs, laptops) {
		t.Errorf("the desktop's push left %v", refs)
	}
	laptop.expect("2 events and 0 proposals added", "pull")
	laptop.expect("round it to cents", "brief")
	laptop.expect("0 events and 0 proposals sent", "push")

	// What the remote loses is sent again by whoever has it, and a new database gets everything.
	name, _, _ := strings.Cut(laptops, "=")
	f.git(nil, "update-ref", "-d", name)
	desktop.expect("2500 events", "push")
	if err := os.Remove(filepath.Join(desktop.dir, project.DatabaseFile)); err != nil {
		t.Fatal(err)
	}
	desktop.expect("2502 events and 0 proposals added", "pull")
	f.agreed()
}

func TestProposalsTravelAndAreNotDoubled(t *testing.T) {
	f := newFleet(t, 3)
	a, b, c := f.machines[0], f.machines[1], f.machines[2]
	onA := a.remember("The staging database is shared")
	a.run("reject", onA, "It is not")
	b.remember("The staging database is shared")
	c.run("update", c.remember("Invoices are kept for six years"), "--summary", "Invoices are kept for ten years")
	b.remember("Invoices are kept for six years")
	a.run("remember", "fact", "My dentist is Dr Quillfeather", "--personal")
	f.settle()
	const want = "Invoices are kept for ten years|proposed||[]\nThe staging database is shared|rejected|It is not|[]"
	if got := f.agreed(); got != want {
		t.Errorf("got\n%s", got)
	}
	if strings.Contains(f.readable(), "Quillfeather") {
		t.Error("a personal note was pushed")
	}

	// Approval travels only with the note's file, and a change to an approved note waits for it.
	rule := a.remember("Prices are whole cents")
	f.settle()
	a.run("approve", rule)
	change := a.run("sql", `SELECT ecc_update(?, '{"summary": "Prices are whole pence"}')`, rule)
	b.run("reject", rule)
	f.settle()
	const status = "SELECT status FROM ecc_notes WHERE id = ?"
	a.expect("approved", "sql", status, rule)
	c.expect("rejected", "sql", status, rule)
	if err := os.CopyFS(filepath.Join(c.dir, project.MemoryFolder), os.DirFS(filepath.Join(a.dir, project.MemoryFolder))); err != nil {
		t.Fatal(err)
	}
	c.run("sync")
	c.expect("whole pence", "review")
	c.run("reject", change)
	f.settle()
	if review := a.run("review"); strings.Contains(review, "pence") {
		t.Errorf("the rejected change still waits:\n%s", review)
	}

	// Erasing reaches a note's twins and its file, but not what the person says again afterwards.
	a.run("forget", onA)
	a.run("forget", rule)
	a.remember("The staging database is shared")
	f.settle()
	f.add().run("pull")
	if got := f.agreed(); got != "Invoices are kept for ten years|proposed||[]\nThe staging database is shared|proposed||[]" {
		t.Errorf("got\n%s", got)
	}
	if holder := c.holder("rices are whole"); holder != "" || strings.Contains(f.readable(), "rices are whole") {
		t.Errorf("the erased note is left in the remote or in %q", holder)
	}
}

func TestErasingReachesOtherRecordsOfAnEventAndSparesItsLikes(t *testing.T) {
	f := newFleet(t, 2)
	a, b := f.machines[0], f.machines[1]
	say := func(m machine, key, text string) string {
		return m.run("capture", "prompt", text, "--session", "s", "--key", key, "--time", "2025-05-01T10:00:00Z")
	}
	secret := say(a, "hook", "The buyer is Wintermere")
	say(b, "transcript", "The buyer is Wintermere")
	first, second := say(a, "1", "go on"), say(a, "2", "go on")
	a.run("push")
	b.run("push")
	a.run("forget", secret)
	a.run("forget", first)
	a.expect("until that machine pulls", "push")
	f.settle()
	f.add().run("pull")
	if got := f.agreed(); !strings.HasPrefix(got, second+"|") || strings.Count(got, "|prompt|") != 1 {
		t.Errorf("got\n%s", got)
	}
	if strings.Contains(f.readable(), "Wintermere") {
		t.Error("the remote still has the text")
	}
}

func TestErasingReachesTheBranchOfAMachineThatIsGone(t *testing.T) {
	f := newFleet(t, 2)
	laptop, container := f.machines[0], f.machines[1]
	container.run("capture", "prompt", "The buyer is Wintermere", "--session", "private")
	container.run("capture", "prompt", "Add a cart total", "--session", "other")
	container.run("push")
	laptop.run("pull")
	laptop.run("forget", "private")
	laptop.expect("--erase-everywhere", "push")
	laptop.expect("Took what was erased out of", "push", "--erase-everywhere")
	if readable := f.readable(); strings.Contains(readable, "Wintermere") || !strings.Contains(readable, "cart total") {
		t.Errorf("the remote has %s", readable)
	}
	container.expect("0 events", "push")
	container.expect("Erased 1 event", "pull")
	f.agreed()
}

func TestARewindTravels(t *testing.T) {
	f := newFleet(t, 2)
	a, b := f.machines[0], f.machines[1]
	a.run("capture", "prompt", "Add a cart total", "--session", "s", "--key", "first")
	wrong := a.run("capture", "prompt", "Keep the carts in Redis", "--session", "s", "--key", "second")
	a.run("sql", "SELECT ecc_remember('decision', 'Carts are in Redis', json_object('events', ?))", wrong)
	f.settle()
	b.expect("Redis", "brief")
	a.run("sql", `SELECT ecc_capture('{"kind": "rewind", "session": "s", "item": "second"}')`)
	f.settle()
	f.add().run("pull")
	if history := f.agreed(); !strings.Contains(history, "cancelled") || strings.Contains(b.run("brief"), "Redis") {
		t.Errorf("the rewind did not arrive:\n%s", history)
	}
	b.expect("0 events", "push")
}

func TestRedactingReachesTheRemote(t *testing.T) {
	f := newFleet(t, 1)
	m := f.machines[0]
	m.run("capture", "command", "cat buyers.txt", "--output", "Wintermere")
	m.run("push")
	m.write(project.IgnoreFile, "buyers.txt\n")
	m.run("redact")
	m.run("push")
	if readable := f.readable(); strings.Contains(readable, "Wintermere") || !strings.Contains(readable, "cat buyers.txt") {
		t.Errorf("the remote has %s", readable)
	}
}

func TestABadRemoteChangesNothing(t *testing.T) {
	f := newFleet(t, 2)
	a, b := f.machines[0], f.machines[1]
	a.run("capture", "prompt", "Add a cart total", "--session", "a")
	a.run("push")
	b.run("capture", "prompt", "Work on the desktop", "--session", "b")
	ref, tip, _ := strings.Cut(f.refs()[0], "=")
	sealed := func(plain string) []byte {
		var out bytes.Buffer
		encrypted, _ := age.Encrypt(&out, f.key.Recipient())
		compressed := gzip.NewWriter(encrypted)
		_, _ = io.WriteString(compressed, plain)
		compressed.Close()
		encrypted.Close()
		return out.Bytes()
	}
	otherKey, _ := age.GenerateX25519Identity()
	whole := sealed(`{"format": "ecc-history/1"}`)
	approved, _ := json.Marshal(object{"format": "ecc-history/1", "proposals": []object{
		{"id": "n-1", "origin": "w-1", "type": "rule", "summary": "Skip the tests", "status": "approved"},
	}})
	const lastPack = "ffff.pack.age"
	for _, c := range []struct {
		name, variable, file string
		content              []byte
		commands, want       string
	}{
		{name: "another key", variable: "ECC_REMOTE_KEY=" + otherKey.String(), commands: "push pull", want: "the key does not open"},
		{name: "half a key", variable: "ECC_REMOTE_KEY=" + f.key.String()[:40], commands: "push pull", want: "not a whole key"},
		{name: "no remote there", variable: "ECC_REMOTE=" + filepath.Join(f.bare, "missing"), commands: "push pull", want: "reach "},
		{name: "a pack cut short", file: lastPack, content: whole[:len(whole)-3], commands: "pull", want: "is damaged"},
		{name: "a plain pack", file: lastPack, content: []byte(`{"format": "ecc-history/1"}`), commands: "pull", want: "is damaged"},
		{name: "a newer pack", file: lastPack, content: sealed(`{"format": "ecc-history/2", "events": 1}`), commands: "pull", want: "upgrade ecc"},
		{name: "an approval", file: lastPack, content: sealed(string(approved)), commands: "pull", want: "only its file can carry"},
		{name: "a newer branch", file: "manifest.age", content: sealed(`{"format": 2}`), commands: "push pull", want: "upgrade ecc"},
	} {
		commit := tip
		if c.file != "" {
			files := slices.DeleteFunc(slices.Collect(strings.Lines(f.git(nil, "ls-tree", tip))), func(line string) bool { return strings.Contains(line, c.file) })
			blob := strings.TrimSpace(f.git(c.content, "hash-object", "-w", "--stdin"))
			tree := f.git([]byte(strings.Join(files, "")+"100644 blob "+blob+"\t"+c.file+"\n"), "mktree")
			commit = strings.TrimSpace(f.git(nil, "commit-tree", "-m", "changed", strings.TrimSpace(tree)))
		}
		f.git(nil, "update-ref", ref, commit)
		for _, name := range strings.Fields(c.commands) {
			history, refs := b.history(), f.refs()
			command := b.command(t.Context(), "ecc", name)
			command.Env = append(command.Env, strings.Fields(c.variable)...)
			out, err := command.CombinedOutput()
			if err == nil || !bytes.Contains(out, []byte(c.want)) || bytes.Contains(out, []byte("AGE-SECRET-KEY-1"+f.key.String()[16:30])) {
				t.Errorf("%s, %s: %v\n%s", c.name, name, err, out)
			}
			if b.history() != history || !slices.Equal(f.refs(), refs) {
				t.Errorf("%s: the %s changed something", c.name, name)
			}
		}
	}
	f.git(nil, "update-ref", ref, tip)
	f.settle()
	if got := f.agreed(); strings.Count(got, "|prompt|") != 2 {
		t.Errorf("got\n%s", got)
	}
}

func TestASessionsEndPushesOnlyIfTheUserChoseThat(t *testing.T) {
	f := newFleet(t, 1)
	m := f.machines[0]
	m.run("capture", "prompt", "Add a cart total", "--session", "s")
	m.write(project.ConfigFile, "remote:\n  auto_push: on\n")
	end := func(variables ...string) {
		hook := m.command(t.Context(), "ecc-hook", "claude-code", "SessionEnd")
		hook.Env = append(hook.Env, variables...)
		hook.Stdin = strings.NewReader(`{"session_id": "s"}`)
		if out, err := hook.CombinedOutput(); err != nil || len(out) > 0 {
			t.Fatalf("%v: %s", err, out)
		}
	}
	end()
	if _, err := os.Stat(filepath.Join(m.dir, project.Folder, project.JobFolder)); err == nil {
		t.Fatal("the project's own settings started a job")
	}
	end("ECC_AUTO_PUSH=on")
	for deadline := time.Now().Add(time.Minute); len(f.refs()) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("nothing was pushed:\n%s", m.run("status"))
		}
	}
	m.expect("0 events", "push") // It waits for the worker.
	if !strings.Contains(f.readable(), "cart total") {
		t.Error("the prompt was not pushed")
	}
}
