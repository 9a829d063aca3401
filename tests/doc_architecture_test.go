package tests

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestDocHasEveryRoomAndItsPackages(t *testing.T) {
	table := docSection(t, readPage(t, "../docs/architecture.md"), "The rooms of core")
	if listed := captured(t, "(?m)^\\| `(\\w+)`", table); !slices.Equal(listed, rooms) {
		t.Errorf("the table has the rooms %v, want %v", listed, rooms)
	}
	for _, room := range rooms {
		entries, err := os.ReadDir("../core/" + room)
		if err != nil {
			t.Fatal(err)
		}
		folders := []string{room}
		for _, entry := range entries {
			if entry.IsDir() && entry.Name() != "testdata" {
				folders = append(folders, entry.Name())
			}
		}
		listed := captured(t, "`(\\w+)`", docRow(t, table, room))
		slices.Sort(listed)
		slices.Sort(folders)
		if !slices.Equal(listed, folders) {
			t.Errorf("the row of %s names %v, want %v", room, listed, folders)
		}
	}
}

func TestDocFollowsAPromptThroughFunctionsThatExist(t *testing.T) {
	steps := docSection(t, readPage(t, "../docs/architecture.md"), "One prompt, from the hook to the brief")
	for _, step := range captured(t, "\\]\\((\\S+\\.go\\) \\| `\\w+)`", steps) {
		file, name, _ := strings.Cut(step, ") | `")
		if !regexp.MustCompile(`(?m)^func (\(.*?\) )?` + name + `\(`).MatchString(readPage(t, file)) {
			t.Errorf("%s has no function %s", file, name)
		}
	}
}
