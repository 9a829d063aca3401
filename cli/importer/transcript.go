package importer

import (
	"cmp"
	"errors"
	"fmt"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

// Transcript imports one file, and folds the handoff of each session in it.
// What it had stored before an error stays stored.
func (im *Importer) Transcript(source transcript.Source) (Result, error) {
	result := Result{Path: source.Path}
	im.result = &result
	summary, err := transcript.Read(im.ctx, source, func(entry transcript.Entry) error {
		e := entry.Event
		// The session's folder stands for this project's, wherever that was then.
		e.Root, e.Path = cmp.Or(activity.Slashed(entry.Dir), im.root), activity.Slashed(e.Path)
		return im.add(e)
	})
	result.Format = summary.Assistant
	result.Bad += summary.BadLines
	if summary.FirstBadLine > 0 {
		result.Warnings = append(result.Warnings, fmt.Sprintf("line %d is the first that could not be read", summary.FirstBadLine))
	} else if summary.BadLines > 0 {
		result.Warnings = append(result.Warnings, "part of it is not valid JSON, or is cut short")
	}
	return result, errors.Join(err, im.flush())
}
