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
	Source   source         `json:"source,omitzero"`
}

// A source is what another session's hook needs in order to read on from a bookmark.
type source struct {
	Session     string `json:"session"`
	Assistant   string `json:"assistant"`
	Mode        string `json:"mode,omitempty"`
	Root        string `json:"root"`
	Transcript  string `json:"transcript"`
	OnlyReplies bool   `json:"only_replies,omitempty"`
}

func bookmarkName(report hooks.Report) string {
	return bookmarkFolder + "/" + activity.Digest(report.Session)
}

// readBookmark returns an empty bookmark if the file cannot be read.
func (at *place) readBookmark(name string) (b bookmark) {
	saved, err := at.project.Private().ReadText(name)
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

// keepOut marks a session of which nothing is to be stored, so that no import finds it. Its bookmark
// goes, or a later run would store what the transcript has gained since.
func (at *place) keepOut(report hooks.Report) error {
	if report.Session == "" {
		return nil
	}
	_ = os.Remove(at.project.Private().Path(bookmarkName(report))) // It has none unless it was resumed.
	if name := hooks.KeptOutName(report.Session); len(at.project.Private().Glob(name)) == 0 {
		return at.project.Private().Replace(name, nil)
	}
	return nil
}
