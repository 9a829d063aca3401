package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
	"mvdan.cc/sh/v3/syntax"

	"ecc/cli/importer"
	"ecc/hooks"
	"ecc/hooks/transcript"
)

func importTranscriptCommand(a *app) *cobra.Command {
	var former []string
	c := &cobra.Command{
		Use:   "transcript [PATH...]",
		Short: "Import the assistants' past sessions",
		Long: "Import sessions of Claude Code, Codex, Gemini CLI, Copilot CLI, OpenCode, Kilo, Cursor or Antigravity.\n" +
			"A path is a file or a folder. With none, this project's own past sessions are found.",
		RunE: func(_ *cobra.Command, paths []string) error {
			im, err := a.importer()
			if err != nil {
				return err
			}
			others := transcript.Folders{}
			sources, err := a.transcripts(paths, former, others)
			if err != nil {
				return err
			}
			oldestFirst(sources)
			results, failures := []importer.Result{}, []error{}
			for _, source := range sources {
				result, err := importWithProgress(im, source)
				switch {
				case a.ctx.Err() != nil:
					return errors.New("interrupted (run the same command to go on from here)")
				case errors.Is(err, transcript.ErrUnrecognised) && !source.named:
				case err != nil:
					failures = append(failures, fmt.Errorf("%s: %w", source.Path, err))
				default:
					if results = append(results, result); !a.json {
						sayImported(result)
					}
				}
			}
			switch {
			case len(results)+len(failures) == 0 && len(paths) > 0:
				return fmt.Errorf("no transcript found in %s", strings.Join(paths, ", "))
			case a.json:
				failures = append(failures, printJSON(results))
			case len(results)+len(failures) == 0:
				say("No past sessions of this project were found.")
			}
			for _, folder := range others.Former(a.checkout(), len(results) == 0) {
				warn("There are sessions under %s, which no longer exists. If this project was there, run: ecc import transcript --from %s",
					folder, shellWord(folder))
			}
			return errors.Join(failures...)
		},
	}
	c.Flags().StringArrayVar(&former, "from", nil, "a folder that the project was in before it was moved or renamed")
	return a.withJSON(c)
}

// shellWord quotes a folder so that the hint can be pasted.
func shellWord(folder string) string {
	if quoted, err := syntax.Quote(folder, syntax.LangBash); err == nil {
		return quoted
	}
	return strconv.Quote(folder)
}

type transcriptSource struct {
	transcript.Source
	named bool // By the person, so it is an error if it is not a transcript.
	// keptOut reports whether a session ran with capture off. Only naming its file imports it.
	keptOut func(session string) bool
}

func (a *app) transcripts(paths, former []string, others transcript.Folders) ([]transcriptSource, error) {
	roots, err := a.worktrees()
	if err != nil {
		return nil, err
	}
	for _, folder := range former {
		if folder, err = filepath.Abs(folder); err != nil {
			return nil, err
		}
		roots = append(roots, folder)
	}
	p, _, err := a.project()
	if err != nil {
		return nil, err
	}
	keptOut := func(session string) bool { return len(p.Private().Glob(hooks.KeptOutName(session))) > 0 }
	var sources []transcriptSource
	if len(paths) == 0 {
		home, err := os.UserHomeDir()
		for _, source := range transcript.Discover(home, os.Getenv, roots, others) {
			sources = append(sources, transcriptSource{Source: source, keptOut: keptOut})
		}
		return sources, err
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		files := []string{path}
		if info.IsDir() {
			files = transcript.Files(path)
		}
		for _, file := range files {
			source := transcript.Source{Path: file, Wanted: transcript.Within(roots), Roots: roots}
			sources = append(sources, transcriptSource{Source: source, named: !info.IsDir(), keptOut: keptOut})
		}
	}
	return sources, nil
}

// oldestFirst lets sessions arrive as they happened, so that the latest has the last word.
func oldestFirst(sources []transcriptSource) {
	changed := map[string]time.Time{}
	for _, source := range sources {
		if info, err := os.Stat(source.Path); err == nil {
			changed[source.Path] = info.ModTime()
		}
	}
	slices.SortStableFunc(sources, func(a, b transcriptSource) int { return changed[a.Path].Compare(changed[b.Path]) })
}

// worktrees returns the folders of the project's main checkout and linked worktrees.
func (a *app) worktrees() ([]string, error) {
	p, _, err := a.project()
	if err != nil {
		return nil, err
	}
	roots := []string{p.Root}
	listing, _ := p.Main().Git("worktree", "list", "--porcelain") // A project need not be a repository.
	for line := range strings.Lines(listing) {
		if dir, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree "); ok {
			if checkout, err := p.Checkout(filepath.FromSlash(dir)); err == nil {
				roots = append(roots, checkout.Dir)
			}
		}
	}
	return roots, nil
}

func importWithProgress(im *importer.Importer, source transcriptSource) (importer.Result, error) {
	if info, err := os.Stat(source.Path); err == nil && info.Size() > 0 && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progressbar.NewOptions64(info.Size(),
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true), progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetDescription("Importing"))
		defer func() { _ = bar.Finish() }() // Nothing depends on the bar.
		source.Progress = growing{bar}
	}
	return im.Transcript(source.Source, func(session string) bool { return !source.named && source.keptOut(session) })
}

// growing lets a transcript outgrow its bar, as that of a running session does.
type growing struct{ bar *progressbar.ProgressBar }

func (g growing) Write(piece []byte) (int, error) {
	_ = g.bar.Add(len(piece))
	return len(piece), nil
}
