package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
	eccsql "ecc/sql"
)

// Transcript imports one file, and folds the handoff of each session in it but those that it skips.
// What it had stored before an error stays stored.
func (im *Importer) Transcript(source transcript.Source, skips func(session string) bool) (Result, error) {
	result := Result{Path: source.Path}
	im.result = &result
	ended := map[string]time.Time{}
	skipped := map[string]bool{}
	summary, err := transcript.Read(im.ctx, source, func(entry transcript.Entry) error {
		e := entry.Event
		if _, known := skipped[e.Session]; !known {
			skipped[strings.Clone(e.Session)] = skips(e.Session)
		}
		if skipped[e.Session] {
			result.Skipped++
			return im.ctx.Err()
		}
		if entry.Inexact && im.followed[e.Session] {
			result.Known++
			return im.ctx.Err()
		}
		// The session's folder stands for this project's, wherever that was then.
		e.Root, e.Path = cmp.Or(activity.Slashed(entry.Home), im.root), activity.Slashed(e.Path)
		if e.Session != "" && len(e.Session) <= activity.MaxNameBytes {
			ended[strings.Clone(e.Session)] = e.Time
		}
		return im.add(e)
	})
	result.Format = summary.Assistant
	result.Bad += summary.BadLines
	if summary.FirstBadLine > 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("line %d is the first that could not be read", summary.FirstBadLine))
	} else if summary.BadLines > 0 {
		result.Warnings = append(result.Warnings, "part of it is not valid JSON, or is cut short")
	}
	if err := errors.Join(err, im.flush()); err != nil {
		return result, err
	}
	sessions := slices.SortedFunc(maps.Keys(ended), func(a, b string) int { return ended[a].Compare(ended[b]) })
	return result, im.fold(sessions)
}

func (im *Importer) fold(sessions []string) error {
	options := eccsql.Options{"tier": "tier1", "root": im.root}.String()
	for _, session := range sessions {
		// A session is not there if rules dropped all its events, or the person erased it.
		stored, err := eccsql.Text(im.ctx, im.db, "SELECT count(*) FROM ecc_sessions WHERE id = ?", session)
		if err == nil && stored != "0" {
			_, err = eccsql.Text(im.ctx, im.db, "SELECT ecc_synthesize(?, ?)", session, options)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
