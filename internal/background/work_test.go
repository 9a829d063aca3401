package background

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"ecc/internal/project"
)

func leave(t *testing.T, p *project.Project, session string) {
	t.Helper()
	if err := p.Private().Replace(jobFolder+"/"+session+jobSuffix, []byte(session)); err != nil {
		t.Error(err)
	}
}

func TestJobAskedForWhileItRunsIsDoneAgain(t *testing.T) {
	p := &project.Project{Root: t.TempDir()}
	leave(t, p, "a")
	var done []string
	err := Work(t.Context(), p, func(job Job) {
		if done = append(done, job.Session); len(done) == 1 {
			leave(t, p, "a")
			leave(t, p, "a")
			leave(t, p, "b")
		}
	})
	if err != nil || !slices.Equal(done, []string{"a", "a", "b"}) {
		t.Errorf("did %v: %v", done, err)
	}
}

func TestRacingWorkersTakeTurnsAndMissNothing(t *testing.T) {
	p := &project.Project{Root: t.TempDir()}
	var running, done atomic.Int32
	for round := range 100 {
		var workers sync.WaitGroup
		for i := range 4 {
			workers.Go(func() {
				leave(t, p, fmt.Sprint(i))
				if err := Work(t.Context(), p, func(Job) {
					if running.Add(1) > 1 {
						t.Error("two jobs ran at once")
					}
					_ = nextJob(p) // gives another worker time to overlap
					done.Add(1)
					running.Add(-1)
				}); err != nil {
					t.Error(err)
				}
			})
		}
		workers.Wait()
		if n := done.Swap(0); n != 4 {
			t.Fatalf("round %d: %d of 4 jobs were done", round, n)
		}
	}
}

func TestNothingStartsWithoutAModel(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "ECC_MODELS_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	p := &project.Project{Root: t.TempDir()}
	err := Start(p, "s", true)
	if left, _ := os.ReadDir(p.Root); err != nil || len(left) > 0 {
		t.Errorf("left %v: %v", left, err)
	}
}
