package when

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecc/core/store"
	"ecc/internal/text"
)

//go:embed when.sql
var queries store.Queries

const maxVersionLength = 100

// A Release is the moment at which the project took a version.
type Release struct {
	Version string     `json:"version"`
	Time    store.Time `json:"time"`
}

// SetVersion records a release by hand. It overrides a Git tag of the same name.
func SetVersion(db *store.DB, version string, at store.Time) (Release, error) {
	release := Release{text.Line(version, maxVersionLength), at}
	if release.Version == "" || release.Version != strings.TrimSpace(version) {
		return release, fmt.Errorf("the version must be one line of 1 to %d characters, such as 1.4.0", maxVersionLength)
	}
	return release, db.Write(func() error {
		return db.Exec(queries.Named("set"), store.Args{"version": release.Version, "time": at})
	})
}

// during returns the time from a version's release to the next version's.
// A series such as 1.4 runs from its first release to the end of its last.
func during(db *store.DB, version string) (Span, error) {
	all, err := releases(db)
	if err != nil {
		return Span{}, err
	}
	if len(all) == 0 {
		return Span{}, errors.New("the project has no versions (make a Git tag, or run ecc set-version)")
	}
	matching := slices.DeleteFunc(slices.Clone(all), func(r Release) bool {
		return !strings.HasPrefix(bare(r.Version)+".", bare(version)+".")
	})
	if len(matching) == 0 {
		const shown = 10
		var latest []string
		for _, r := range all[max(0, len(all)-shown):] {
			latest = append(latest, text.Line(r.Version, maxVersionLength))
		}
		return Span{}, fmt.Errorf("unknown version %.40q (the latest are %s)", version, strings.Join(latest, ", "))
	}
	span := Span{matching[0].Time, Always.Before}
	last := matching[len(matching)-1].Time
	if next := slices.IndexFunc(all, func(r Release) bool { return r.Time > last }); next >= 0 {
		span.Before = all[next].Time
	}
	return span, nil
}

// releases returns the versions set by hand and the Git tags that hold a digit, oldest first.
func releases(db *store.DB) ([]Release, error) {
	ready, err := db.Ready()
	var all []Release
	if ready {
		all, err = store.All[Release](db, queries.Named("all"), nil)
	}
	byHand := slices.Clone(all)
	for _, tag := range tags(db) {
		if !slices.ContainsFunc(byHand, func(r Release) bool { return bare(r.Version) == bare(tag.Version) }) {
			all = append(all, tag)
		}
	}
	slices.SortStableFunc(all, func(a, b Release) int { return cmp.Compare(a.Time, b.Time) })
	return all, err
}

func tags(db *store.DB) []Release {
	if db.Project() == nil {
		return nil
	}
	// A project without Git has no tags, which is no error.
	out, _ := db.Project().Main().Git("for-each-ref", "--format=%(creatordate:unix) %(refname:lstrip=2)", "refs/tags")
	var found []Release
	for line := range strings.Lines(out) {
		date, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seconds, err := strconv.ParseInt(date, 10, 64); err == nil && strings.ContainsAny(name, "0123456789") {
			found = append(found, Release{name, store.At(time.Unix(seconds, 0))})
		}
	}
	return found
}

// bare makes v1.4 and 1.4 the same version.
func bare(version string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(version)), "v")
}
