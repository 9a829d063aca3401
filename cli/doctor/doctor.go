// Package doctor checks each link between an assistant and a project's memory,
// and rebuilds a corrupt database. Start at [Examine].
package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"ecc/hooks/wiring"
	"ecc/internal/config"
	"ecc/internal/project"
	"ecc/internal/text"
)

// The statuses of a check. ecc works in spite of a warning.
const (
	OK      = "ok"
	Warning = "warning"
	Failed  = "failed"
)

// A Check is what was found about one link. Unless it is OK, it has a Fix.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

const maxDetail = 600

func passed(name, detail string) Check { return Check{Name: name, Status: OK, Detail: detail} }

func failed(name string, cause error, fix string) Check {
	return Check{name, Failed, text.Line(cause.Error(), maxDetail), fix}
}

func warned(name, detail, fix string) Check {
	return Check{name, Warning, text.Line(detail, maxDetail), fix}
}

// Examine runs every check. It changes no record, unless repair is set and the database is corrupt.
func Examine(ctx context.Context, p *project.Project, checkout project.Checkout, repair bool) []Check {
	database, corrupt := checkDatabase(ctx, p)
	checks := []Check{database}
	if corrupt && repair {
		rebuilt := rebuild(ctx, p)
		database, _ = checkDatabase(ctx, p)
		checks = []Check{rebuilt, database}
	}
	settings := config.Load(p)
	site := wiring.Here(checkout.Dir)
	return slices.Concat(checks, checkOtherDatabases(p), checkRedaction(ctx, p, database), checkSettings(settings), CheckGit(p),
		[]Check{checkPath()}, checkAssistants(ctx, site),
		[]Check{checkServer(ctx)}, checkModels(ctx, settings), []Check{checkFailures(p, time.Now())})
}

func checkSettings(settings config.Config) []Check {
	if len(settings.Problems) == 0 {
		return []Check{passed("settings", "all understood")}
	}
	var checks []Check
	for _, problem := range settings.Problems {
		checks = append(checks, warned("settings", problem, "correct or remove that setting"))
	}
	return checks
}

// CheckGit finds ignore rules, such as those that engram-cc left, which keep
// approved notes out of Git or let the database in. It returns only faults.
func CheckGit(p *project.Project) []Check {
	ignored := func(name string) bool {
		_, err := p.Main().Git("check-ignore", "--quiet", name)
		return err == nil
	}
	if _, err := p.Main().Git("rev-parse", "--show-toplevel"); err != nil || !p.IsSetUp() {
		return nil
	}
	const note = project.MemoryFolder + "/note.md"
	const handoff = project.Folder + "/handoff.yaml"
	switch {
	case p.Main().Tracks(project.DatabaseFile):
		return []Check{warned("git", "Git tracks "+project.DatabaseFile+", and ecc uses no database that Git brings",
			"git rm "+project.DatabaseFile+"; or, to have ecc take it in, git rm --cached "+project.DatabaseFile)}
	case !ignored(project.DatabaseFile) || !ignored(handoff):
		return []Check{warned("git", "Git would commit private files in "+project.Folder,
			"delete "+project.Folder+"/.gitignore, run ecc setup, and untrack them")}
	case ignored(note):
		return []Check{warned("git", "Git ignores approved notes, so teammates will not get them",
			"remove the rule that `git check-ignore -v "+note+"` names")}
	}
	return nil
}

func checkPath() Check {
	var found []string
	for _, program := range []string{"ecc", "ecc-hook"} {
		path, err := exec.LookPath(program)
		if err != nil {
			return failed("programs", fmt.Errorf("%s is not on PATH, where assistants look for it", program),
				"add its folder to PATH, then restart the assistant")
		}
		found = append(found, path)
	}
	return passed("programs", strings.Join(found, ", "))
}

// checkFailures reads the log itself, because it matters most when the database cannot answer.
func checkFailures(p *project.Project, now time.Time) Check {
	const week = 7 * 24 * time.Hour
	log, _ := p.Private().ReadText(project.Failures) // With no failure there is no log.
	count, latest := 0, ""
	for line := range strings.Lines(log) {
		stamp, rest, _ := strings.Cut(line, "\t")
		if at, err := time.Parse(time.RFC3339, stamp); err == nil && now.Sub(at) < week {
			count, latest = count+1, stamp+" in "+strings.Replace(rest, "\t", ": ", 1)
		}
	}
	if count == 0 {
		return passed("failures", "none in the last week")
	}
	return warned("failures", fmt.Sprintf("%d in the last week, the latest at %s", count, latest),
		"mend the cause, then delete "+p.Private().Path(project.Failures))
}
