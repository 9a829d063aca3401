package refine

import (
	"fmt"
	"slices"
	"testing"
)

func TestFaithful(t *testing.T) {
	for _, c := range []struct {
		before, said, written string
		want                  bool
	}{
		{"", "Okay, so I really want us to use pnpm for the installs.", "Use pnpm for installs.", true},
		{"Shall I cache in Redis?", "Don't put sessions in it.", "Do not put sessions in Redis.", true},
		{"", "No, return an error.", "Return an error.", true},
		{"", "缓存必须放在内存里", "缓存必须放在内存里", true},
		{"", "Use Postgres for the queue.", "Use Redis for the queue.", false},
		{"Shall I use redis?", "keep the whole queue in postgres", "keep the whole queue in redis", false},
		{"", "Don't use npm, use pnpm.", "Don't use pnpm, use npm.", false},
		{"", "Don't use npm for the workspace installs.", "Use npm for the workspace installs.", false},
		{"", "Run the migration tests.", "Never run the migration tests.", false},
		{"Never push.", "Merge the branch.", "Merge the branch, never push.", false},
		{"", "Switch from yarn to pnpm.", "Switch from pnpm to yarn.", false},
		{"", "Retry the upload job two times.", "Retry the upload job three times.", false},
		{"", "Keep the request timeout < 30s.", "Keep the request timeout > 30s.", false},
		{"", "Cap the worker pool size at 16.", "Cap the worker pool size.", false},
		{"", "Store the billing audit trail in Postgres.", "Store the billing audit trail.", false},
		{"", "Delete the old billing tables and views only if empty.", "Delete the old billing tables and views.", false},
		{"", "In this repository lodash is not allowed.", "This repository is not allowed.", false},
		{"", "Fix the login test.", "The login test is fixed.", false},
		{"", "Fix the login test.", "", false},
	} {
		if got := faithful(c.written, line{text: c.said, before: c.before}); got != c.want {
			t.Errorf("faithful(%q, %q) = %v", c.written, c.said, got)
		}
	}
}

func TestWindowsHoldTheNewestLinesInOrder(t *testing.T) {
	for _, count := range []int{1, 300, 5000} {
		var lines []line
		for i := range count {
			lines = append(lines, line{text: fmt.Sprintf("Sentence %d of a session that goes on.", i)})
		}
		all := windows(lines)
		for _, window := range all {
			if size := len(render(window)); size > windowBytes {
				t.Errorf("%d lines: a window has %d bytes", count, size)
			}
		}
		read := slices.Concat(all...)
		if !slices.Equal(read, lines[count-len(read):]) || len(all) > maxWindows || (len(all) < maxWindows && len(read) != count) {
			t.Errorf("%d lines: %d windows hold %d", count, len(all), len(read))
		}
	}
}
