//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"ecc/internal/project"
)

const (
	toolHook      = "Tool hook"
	promptHook    = "Prompt hook"
	startHook     = "Session start"
	stopHook      = "Turn end"
	outsideHook   = "A user-level hook outside any project"
	recallCommand = "`ecc recall`, lexical"

	turnsPerSession = 10
	peerEvery       = 5 // rounds, since it is slow
	warmUp          = 3 // rounds that are not counted
)

// rows are in the order of a turn, each with its target as a multiple of the baseline.
var rows = []struct {
	name   string
	target float64
}{{startHook, 5}, {promptHook, 8}, {toolHook, 3.5}, {stopHook, 6}, {recallCommand, 7}, {outsideHook, 2}}

// timeProcesses plays turns of a session in each project, with the baseline before every process.
func timeProcesses() error {
	s, err := loadSamples()
	if err != nil {
		return err
	}
	costs := map[string][]cost{}
	timed := func(round int, name string, command *exec.Cmd) {
		if err == nil {
			var c cost
			if c, err = run(command); round >= warmUp {
				costs[name] = append(costs[name], c)
			}
		}
	}
	began := time.Now().Unix()
	for round := 0; round < warmUp+*rounds && err == nil; round++ {
		session := fmt.Sprint("bench-", began, "-", round/turnsPerSession)
		for _, size := range sizes() {
			p := projectOf(size)
			for _, row := range rows {
				timed(round, "baseline", exec.Command("sqlite3", p.DatabasePath(), "select 1"))
				timed(round, fmt.Sprint(row.name, size), command(row.name, p, session, s, round))
				err = cmp.Or(err, settle(p))
			}
		}
		for _, row := range rows {
			if command := peerCommand(row.name, s, round); *peer != "" && command != nil && round%peerEvery == warmUp {
				timed(round, row.name+"peer", command)
			}
		}
	}
	if err == nil {
		report(costs)
	}
	return err
}

func command(name string, p *project.Project, session string, s samples, round int) *exec.Cmd {
	hook := func(event string, payload object) *exec.Cmd {
		payload["session_id"], payload["cwd"], payload["hook_event_name"] = session, p.Root, event
		payload["prompt_id"], payload["tool_use_id"] = fmt.Sprint("prompt-", round), fmt.Sprint("tool-", round)
		return withInput(exec.Command(filepath.Join(*bin, "ecc-hook"), "claude-code", event), payload)
	}
	switch name {
	case startHook:
		if round%turnsPerSession == 0 {
			return hook("SessionStart", object{"source": "startup"})
		}
		return hook("SessionStart", object{"source": "compact"})
	case promptHook:
		return hook("UserPromptSubmit", object{"prompt": pick(s.Prompts, round)})
	case stopHook:
		return hook("Stop", object{"last_assistant_message": pick(s.Replies, round)})
	case outsideHook:
		_, payload := toolPayload(pick(s.Tools, round))
		payload["session_id"] = session
		payload["cwd"] = os.TempDir()
		return withInput(exec.Command(filepath.Join(*bin, "ecc-hook"), "--user", "claude-code", "PostToolUse"), payload)
	case toolHook:
		return hook(toolPayload(pick(s.Tools, round)))
	}
	return ecc(p.Root, "recall", "--mode", "lexical", "--", pick(s.Queries, round))
}

func toolPayload(e record) (event string, payload object) {
	switch {
	case e.Kind == "read":
		return "PostToolUse", object{"tool_name": "Read", "tool_input": object{"file_path": e.Path}}
	case e.Kind == "edit":
		return "PostToolUse", object{"tool_name": "Edit", "tool_input": object{"file_path": e.Path, "new_string": e.Text}}
	case e.Exit != nil && *e.Exit != 0:
		return "PostToolUseFailure", object{"tool_name": "Bash", "tool_input": object{"command": e.Text}, "error": fmt.Sprintf("Exit code %d\n%s", *e.Exit, e.Output)}
	}
	return "PostToolUse", object{"tool_name": "Bash", "tool_input": object{"command": e.Text}, "tool_response": object{"stdout": e.Output}}
}

// settle waits for the detached process that a turn's end starts, as a person's next prompt would.
func settle(p *project.Project) error {
	jobs := p.Private().Path(project.JobFolder)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if waiting, _ := filepath.Glob(jobs + "/*.job"); len(waiting) > 0 {
			continue
		}
		if locks, _ := filepath.Glob(jobs + "/lock"); len(locks) == 0 {
			return nil
		}
		lock := flock.New(jobs + "/lock")
		err := lock.Lock()
		lock.Close()
		time.Sleep(5 * time.Millisecond) // It lets go of the lock just before it ends.
		return err
	}
	return fmt.Errorf("the background work in %s did not end", p.Root)
}

func report(costs map[string][]cost) {
	baseline := percentile(costs["baseline"], 50)
	fmt.Printf("\nBaseline, `sqlite3 db 'select 1'`: %.2f ms\n\n", baseline)
	fmt.Printf("| Process | Median, ms | × baseline | Target | p95 ÷ median | Peak MB | At %d events, × | engrim, × baseline |\n", *large)
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, row := range rows {
		usual := costs[fmt.Sprint(row.name, usualEvents)]
		median := percentile(usual, 50)
		ratio := func(others []cost, to float64, format string) string {
			if len(others) == 0 {
				return "–"
			}
			return fmt.Sprintf(format, percentile(others, 50)/to)
		}
		grown := costs[fmt.Sprint(row.name, *large)]
		peak := slices.MaxFunc(slices.Concat(usual, grown), func(a, b cost) int { return cmp.Compare(a.megabytes, b.megabytes) })
		fmt.Printf("| %s | %.1f | %.1f | %g | %.2f | %.0f | %s | %s |\n", row.name, median, median/baseline, row.target,
			percentile(usual, 95)/median, peak.megabytes, ratio(grown, median, "%.2f"), ratio(costs[row.name+"peer"], baseline, "%.0f"))
	}
}
