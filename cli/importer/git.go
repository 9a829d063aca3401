package importer

import (
	"errors"
	"slices"
	"strings"

	"ecc/hooks/activity"
	"ecc/internal/git"
)

// commitKind is the kind of event that no assistant reports.
const commitKind = "commit"

// Git imports the commits that lead to the revisions, or to HEAD. Only those that are not stored are read.
func (im *Importer) Git(revisions []string) (Result, error) {
	result := Result{Path: im.root, Format: "git"}
	im.result = &result
	if len(revisions) == 0 {
		if !git.HasCommits(im.root) {
			return result, errors.New("it is not in a Git repository that has a commit")
		}
		revisions = []string{"HEAD"}
	}
	hashes, err := git.Hashes(im.ctx, im.root, revisions...)
	if err != nil {
		return result, err
	}
	total := len(hashes)
	hashes = slices.DeleteFunc(hashes, func(hash string) bool {
		_, known := im.stored[im.hash("", hash)]
		return known
	})
	result.Known = total - len(hashes)
	for batch := range slices.Chunk(hashes, batchEvents) {
		commits, err := git.Read(im.ctx, im.root, batch)
		if err != nil {
			return result, err
		}
		for _, c := range commits {
			e := activity.Event{Kind: commitKind, Key: c.Hash, Time: c.Authored, Text: c.Message, Output: strings.Join(c.Files, "\n"), Root: im.root}
			if err := im.add(e); err != nil {
				return result, err
			}
		}
	}
	err = im.flush()
	return result, err
}
