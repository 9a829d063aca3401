package main

import (
	"encoding/json"
	"os"
	"reflect"

	"ecc/hooks"
	"ecc/hooks/activity"
	"ecc/internal/project"
)

// bookmarkFolder has a file for each session that has not ended. Files work while the database is locked.
const bookmarkFolder = project.BookmarkFolder

// A bookmark is what one hook of a session leaves for the next. It holds nothing that was said.
type bookmark struct {
	Shell string `json:"shell,omitempty"`
	// Branch was checked out then, and so is the branch of what was said next.
	Branch   string         `json:"branch,omitempty"`
	Progress hooks.Progress `json:"progress,omitzero"`
}

func bookmarkName(report hooks.Report) string {
	return bookmarkFolder + "/" + activity.Digest(report.Session)
}

// readBookmark returns an empty bookmark if the session has none that can be read.
func (at *place) readBookmark(report hooks.Report) (b bookmark) {
	saved, err := at.project.Private().ReadText(bookmarkName(report))
	if err != nil || json.Unmarshal([]byte(saved), &b) != nil {
		return bookmark{}
	}
	return b
}

// keepBookmark replaces the last bookmark with the next, or removes it when the session ends.
func (at *place) keepBookmark(report hooks.Report, last, next bookmark) error {
	if report.Has(activity.End) {
		_ = os.Remove(at.project.Private().Path(bookmarkName(report))) // Most hosts need none.
		return nil
	}
	if reflect.DeepEqual(next, last) {
		return nil
	}
	encoded, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return at.project.Private().Replace(bookmarkName(report), encoded)
}
