package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/internal/background"
	"ecc/internal/config"
	eccsql "ecc/sql"
)

// lockWait is for each write, and a moment has at most four. Events that cannot
// have the lock are spooled, so waiting longer would gain nothing.
const lockWait = 150 * time.Millisecond

// A hook is one run of the program.
type hook struct {
	args []string
	// at is where failures go once the payload has said. The deadline reads it from another goroutine.
	at atomic.Pointer[place]
}

func (h *hook) run() error {
	registered, event, err := parseArguments(h.args)
	if err != nil {
		return err
	}
	payload, err := readPayload(os.Stdin)
	if err != nil {
		return err
	}
	host := registered.Assistant.Host(payload, os.Getenv)
	at := locate(hooks.Folder(payload), host)
	h.at.Store(at)
	if !at.isSetUp() && !at.hasNotes() {
		_, _ = os.Stdout.Write(host.Reply(event, payload, "")) // It fails only if the host has gone.
		return nil
	}
	if registered.Yields(host, event, at.checkout.Dir) {
		if host.Name == registered.Assistant.Name { // Some hosts take silence for a fault.
			_, _ = os.Stdout.Write(host.Reply(event, payload, ""))
		}
		return nil
	}
	report, err := host.Read(event, payload, time.Now())
	if host.Name != registered.Assistant.Name {
		err = nil // Claude Code has events that this host has no use for.
	}
	var told string
	switch {
	case !at.isSetUp():
		if report.Has(activity.Start) && !config.CaptureIsOff() {
			told = cloneLine
		}
	case config.CaptureIsOff():
		err = at.keepOut(report)
	case err == nil && report.StartsSubagent:
		told, err = at.briefSubagent(report.Session)
	case err == nil && len(report.Events) > 0:
		told, err = at.remember(report)
	}
	_, _ = os.Stdout.Write(host.Reply(event, payload, told))
	return err
}

// logFailure reports on standard error, which hosts show only when debugging,
// and in the project's log if it has one.
func (h *hook) logFailure(cause error) {
	step := "ecc-hook " + strings.Join(h.args, " ")
	fmt.Fprintf(os.Stderr, "%s: %v\n", step, cause)
	_ = within(time.Second, "gave up", func() error { // Past this there is nowhere left to report to.
		if at := cmp.Or(h.at.Load(), locate("", hooks.Assistant{})); at.isSetUp() {
			return eccsql.LogFailure(at.project, step, cause)
		}
		return nil
	})
}

// open connects at once, since a database that is being moved cannot even be read.
func (at *place) open() (*sql.DB, error) {
	db, err := eccsql.OpenFound(at.project, lockWait)
	if err != nil {
		return nil, err
	}
	return db, db.PingContext(context.Background())
}

func (at *place) briefSubagent(session string) (string, error) {
	db, err := at.open()
	if err != nil {
		return "", err
	}
	defer db.Close()
	options := eccsql.Options{"session": session, "root": at.checkout.Dir, "detail": "subagent"}
	return statement{{sql: "ecc_brief(?)", args: []any{options.String()}, tells: true}}.run(db)
}

// remember stores a report's events and returns what the model should be told.
func (at *place) remember(report hooks.Report) (string, error) {
	db, openErr := at.open()
	if openErr != nil && !eccsql.IsBusy(openErr) {
		return "", openErr
	}
	var fileErr error
	if openErr == nil { // Otherwise a brief that is owed stays so.
		fileErr = at.trackOwedBrief(&report)
	}
	last := at.readBookmark(bookmarkName(report))
	next := at.complete(&report, last)
	if report.Has(activity.Start) {
		report.Missed = append(at.leftUntold(report), report.Missed...)
	}
	events := slices.Concat(report.Missed, report.Events)
	if openErr != nil || isLarge(events) {
		if err := at.spool(events); err != nil {
			return "", err
		}
		events = []activity.Event{} // Any capture stores what waits in the spool.
		shorten(report.Events)
	}
	if openErr != nil {
		return "", at.keepBookmark(report, last, next)
	}
	told, err := statementFor(report, events, at).run(db)
	if err != nil {
		next.Progress = last.Progress // The next hook reads that part again.
	}
	fileErr = errors.Join(fileErr, at.keepBookmark(report, last, next))
	var closing sync.WaitGroup // Closing mostly waits for the disk.
	closing.Go(func() { db.Close() })
	defer closing.Wait()
	if report.Has(activity.Stop, activity.Compact, activity.End) {
		err = errors.Join(err, background.Start(at.project, report.Session, report.Has(activity.Compact, activity.End)))
	}
	if report.Has(activity.End) {
		err = errors.Join(err, background.StartPush(at.project))
	}
	return told, cmp.Or(err, fileErr)
}

// complete adds what the payload does not say: where its events happened, and what the hooks missed.
func (at *place) complete(report *hooks.Report, last bookmark) (next bookmark) {
	branch := at.checkout.Branch()
	var events []activity.Event
	for _, e := range report.Events {
		e.Root = at.root
		e.Branch = branch
		e.Defer = true
		if e.Kind == activity.Command {
			e.Dir = cmp.Or(e.Dir, last.Shell)
		}
		events = append(append(events, activity.ShellFiles(e, at.root)...), e)
	}
	report.Events = events
	next = last
	next.Shell = cmp.Or(report.Shell, last.Shell)
	if report.Transcript == "" {
		return next
	}
	next.Branch = branch
	next.Source = source{
		Session: report.Session, Assistant: report.Events[0].Assistant, Mode: report.Mode,
		Root: at.root, Transcript: report.Transcript, OnlyReplies: report.OnlyReplies,
	}
	next.Progress = report.CatchUp(next.Source.Assistant, at.root, last.Progress)
	for i := range report.Missed {
		if e := &report.Missed[i]; !e.Defer { // The report's own are complete.
			e.Root = at.root
			e.Branch = cmp.Or(last.Branch, branch)
			e.Defer = true
		}
	}
	return next
}
