//go:build faults

// Package faults runs ecc on a disk that really is full, and one that really is
// read-only. It mounts them, so `make test-faults` gives it a mount namespace of its own.
package faults

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	_ "ecc/tests/person" // It approves as one.
)

// A disk holds a project with a task and an approved note.
type disk struct {
	t         *testing.T
	dir, home string
}

func newDisk(t *testing.T) disk {
	d := disk{t, t.TempDir(), t.TempDir()}
	if err := syscall.Mount("tmpfs", d.dir, "tmpfs", 0, "size=4m"); err != nil {
		t.Fatalf("mount: %v (run make test-faults)", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(d.dir, 0) })
	d.expect("", "ecc setup --assistant claude-code")
	d.expect("e-", "ecc capture prompt 'Build the invoice export' --session s")
	d.expect("n-", "ecc remember rule 'Keep the v1 API' --json && ecc approve --all")
	return d
}

func (d disk) run(script string) (output string, code int) {
	build, _ := filepath.Abs("../../build")
	command := exec.Command("sh", "-c", script)
	command.Dir, command.Env = d.dir, []string{"HOME=" + d.home, "PATH=" + build + ":" + os.Getenv("PATH")}
	out, _ := command.CombinedOutput()
	return string(out), command.ProcessState.ExitCode()
}

func (d disk) expect(pattern, script string) {
	d.t.Helper()
	if out, code := d.run(script); code != 0 || !regexp.MustCompile(pattern).MatchString(out) {
		d.t.Errorf("%s: exit %d\n%s\nwant: %s", script, code, out, pattern)
	}
}

// expectRefusals checks that commands name the cause, and that hooks let the assistant go on.
func (d disk) expectRefusals(cause string) {
	d.t.Helper()
	for _, command := range []string{"ecc capture prompt lost", "ecc remember fact lost", "ecc approve --all"} {
		if out, code := d.run(command); code != 1 || !regexp.MustCompile(`^ecc: .*(`+cause+`)`).MatchString(out) {
			d.t.Errorf("%s: exit %d\n%s\nwant: %s", command, code, out, cause)
		}
	}
	for _, event := range []string{"SessionStart", "UserPromptSubmit", "Stop"} {
		d.expect("", fmt.Sprintf(`echo '{"session_id":"t","prompt":"hello there"}' | ecc-hook claude-code %s`, event))
	}
}

func (d disk) expectEarlierState() {
	d.t.Helper()
	d.expect(`\Aok\n1\napproved,proposed\n\z`, `ecc sql "PRAGMA integrity_check; SELECT count(*) FROM ecc_events WHERE session IS NOT 't';
		SELECT group_concat(status) FROM (SELECT status FROM ecc_notes ORDER BY 1)"`)
	d.expect(`\A1\n\z`, "find .engram-cc/memory -type f | wc -l")
	d.expect("e-", "ecc capture prompt 'works again'")
}

func TestAFullDisk(t *testing.T) {
	d := newDisk(t)
	d.expect("", "ecc remember fact 'Exports are slow'")
	d.expect("No space", "! cat /dev/zero > filler")
	d.expectRefusals("full|no space")
	d.expect("", "rm filler")
	d.expectEarlierState()
}

func TestADiskThatFillsDuringAWrite(t *testing.T) {
	d := newDisk(t)
	d.expect("", "ecc remember fact 'Exports are slow'")
	d.expect("full", `! ecc sql "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000)
		SELECT ecc_capture(json_group_array(json_object('kind', 'message', 'text', hex(randomblob(4000))))) FROM n"`)
	d.expectEarlierState()
}

func TestAReadOnlyDisk(t *testing.T) {
	d := newDisk(t)
	d.expect("", "ecc remember fact 'Exports are slow'")
	remount := func(flags uintptr) {
		if err := syscall.Mount("", d.dir, "", syscall.MS_REMOUNT|flags, ""); err != nil {
			t.Fatal(err)
		}
	}
	remount(syscall.MS_RDONLY)
	d.expectRefusals("read-?only")
	d.expect("Keep the v1 API", "ecc recall v1 API")
	d.expect("invoice export", `echo '{"session_id":"t"}' | ecc-hook claude-code SessionStart`)
	remount(0)
	d.expectEarlierState()
}

// A power cut keeps only what was synced. The database's last commit may go, so
// the note's file and its folder must be synced, and must be enough.
func TestAnApprovalSurvivesPowerLoss(t *testing.T) {
	d := newDisk(t)
	d.expect("", "ecc remember fact 'Exports are slow' && ecc backup before.db")
	trace, _ := d.run("strace -f -y -e trace=fsync,fdatasync,rename,renameat,renameat2 ecc approve --all")
	durable := `(?s)sync\(\d+<[^>]*/\.note-[^>]*>\).*rename[^\n]*\.md".*sync\(\d+<[^>]*/memory[^>.]*>`
	if !regexp.MustCompile(durable).MatchString(strings.ReplaceAll(trace, " <unfinished ...>", ")")) {
		t.Errorf("the file is not synced, renamed and its folder synced:\n%s", trace)
	}
	d.expect(`approved\n\z`, `rm .engram-cc/ecc.db* && mv before.db .engram-cc/ecc.db && ecc sync &&
		ecc sql "SELECT status FROM ecc_notes WHERE summary = 'Exports are slow'"`)
}
