//go:build faults

package faults

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// sandbox makes Git's folder read-only, as Codex does for the commands that it runs, until leave is called.
func (d disk) sandbox() (leave func()) {
	git := filepath.Join(d.dir, ".git")
	for _, flags := range []uintptr{syscall.MS_BIND, syscall.MS_BIND | syscall.MS_REMOUNT | syscall.MS_RDONLY} {
		if err := syscall.Mount(git, git, "", flags, ""); err != nil {
			d.t.Fatal(err)
		}
	}
	leave = func() { _ = syscall.Unmount(git, 0) }
	d.t.Cleanup(leave)
	return leave
}

func TestReadingInASandbox(t *testing.T) {
	d := newDisk(t)
	d.expect("", "git init -q && ecc status")
	d.sandbox()
	d.expect("Keep the v1 API", "ecc recall v1 API")
	d.expect("invoice export", "ecc brief")
	d.expect("invoice export", `sqlite3 .engram-cc/ecc.db ".load $(ecc path --extension)" "SELECT ecc_recall('invoice')"`)
	d.expect("^ecc: .*read-?only", "! ecc remember fact lost")
}

func TestReadingInASandboxAfterAnotherProgramDeletedTheLog(t *testing.T) {
	d := newDisk(t)
	d.expect("", "git init -q && ecc status && sqlite3 .engram-cc/ecc.db 'SELECT 1 FROM ecc_events' && ! ls .git/ecc/*-wal")
	d.sandbox()
	d.expect("Keep the v1 API", "ecc recall v1 API")
}

func TestASandboxUsesAnOlderDatabaseWhereItIs(t *testing.T) {
	d := disk{t, t.TempDir(), t.TempDir()}
	archive, err := zip.OpenReader("../testdata/formats/1.zip")
	if err == nil {
		defer archive.Close()
		err = os.CopyFS(d.dir, archive)
	}
	if err != nil {
		t.Fatal(err)
	}
	count, _ := d.run("git init -q && sqlite3 .engram-cc/ecc.db 'SELECT count(*) + 1 FROM ecc_events'")
	leave := d.sandbox()
	d.expect(`\A`+count, "ecc capture prompt sandboxed >/dev/null && ecc sql 'SELECT count(*) FROM ecc_events'")
	leave()
	d.expect(`\A`+count, "ecc sql 'SELECT count(*) FROM ecc_events' && test -L .engram-cc/ecc.db")
}

func TestAFreshCloneIsReadInASandbox(t *testing.T) {
	d := newDisk(t)
	d.expect("", "git init -q && rm .engram-cc/ecc.db*")
	d.sandbox()
	d.expect("Keep the v1 API", "ecc recall v1 API")
}

// As on Windows, where making a link needs a privilege.
func TestWhereNoLinkCanBeMade(t *testing.T) {
	d := newDisk(t)
	const ecc = "strace -f -o /dev/null -e inject=symlink,symlinkat:error=EPERM ecc "
	d.expect("Keep the v1 API", "git init -q && "+ecc+"recall v1 API && ! ls .engram-cc/ecc.db")
	d.expect("invoice export", `sqlite3 "$(`+ecc+`path)" "SELECT text FROM ecc_events"`)
}

func TestAMoveOnAFullDiskWaits(t *testing.T) {
	d := newDisk(t)
	d.expect("No space", "git init -q && head -c 100000 /dev/zero > room && ! cat /dev/zero > filler && rm room")
	d.expect("Keep the v1 API", "ecc recall v1 API && ! test -L .engram-cc/ecc.db")
	d.expect("invoice export", "rm filler && ecc recall invoice && test -L .engram-cc/ecc.db")
}

// The process is killed as it first touches each of the names that a move goes through.
func TestAMoveThatIsKilledAtEachStep(t *testing.T) {
	const restore = "ecc backup copy && rm .engram-cc/ecc.db && mv copy .engram-cc/ecc.db"
	for _, before := range []string{"true", restore} {
		for _, step := range []struct{ calls, path string }{
			{"renameat,renameat2", ".engram-cc/ecc.db.leaving"},
			{"openat", ".engram-cc/ecc.db.leaving"},
			{"fsync", ".git/ecc/ecc.db.arrived.tmp"},
			{"unlinkat", ".engram-cc/ecc.db.leaving"},
			{"openat", ".git/ecc/ecc.db.arrived"},
			{"unlinkat", ".git/ecc/ecc.db-shm"},
			{"renameat,renameat2", ".git/ecc/ecc.db.arrived"},
			{"symlinkat", ".engram-cc/ecc.db"},
		} {
			d := newDisk(t)
			d.expect("", "git init -q && "+before)
			d.expect("killed by SIGKILL", fmt.Sprintf(`! strace -f -P "$PWD/%s" -e trace=%s -e inject=%[2]s:signal=KILL ecc status`, step.path, step.calls))
			d.expect("", `echo '{"session_id":"t","prompt":"hello there"}' | ecc-hook claude-code UserPromptSubmit`)
			d.expect(`\Aok\n2\n\z`, "ecc sql 'PRAGMA integrity_check; SELECT count(*) FROM ecc_events' && test -L .engram-cc/ecc.db")
		}
	}
}

// A checkpoint is safe from the WAL-reset bug while the write lock is held. SQLite's locks
// for writing and for a checkpoint are bytes 120 and 121 of the -shm file.
func TestAnOldHostCheckpointsOnlyUnderTheWriteLock(t *testing.T) {
	d := disk{t, t.TempDir(), t.TempDir()}
	d.expect("", "git init -q && ecc setup --assistant codex")
	trace, _ := d.run(`strace -e trace=fcntl sqlite3 .engram-cc/ecc.db ".load $(ecc path --extension)" \
		"CREATE TABLE mine AS SELECT zeroblob(5000000)" "INSERT INTO mine SELECT * FROM mine"`)
	trace, _, _ = strings.Cut(trace, "l_type=F_WRLCK, l_whence=SEEK_SET, l_start=1073741826") // The last close locks the whole file.
	locks := regexp.MustCompile(`l_type=(F_WRLCK|F_UNLCK), l_whence=SEEK_SET, l_start=(12[01]), l_len=1\}`)
	isWriting, checkpoints := false, 0
	for _, lock := range locks.FindAllStringSubmatch(trace, -1) {
		isTaken := lock[1] == "F_WRLCK"
		switch {
		case lock[2] == "120":
			isWriting = isTaken
		case isTaken && isWriting:
			checkpoints++
		case isTaken:
			t.Error("a checkpoint ran without the write lock")
		}
	}
	if checkpoints != 2 {
		t.Errorf("%d checkpoints, want 2:\n%s", checkpoints, trace)
	}
}
