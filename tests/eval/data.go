package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

type record struct{ Group, ID, Text, Time, Session string }

// A query with no Gold has no answer in its group.
type query struct {
	Group, Text, Time string
	Gold              []string
}

// A link says that one record replaced another.
type link struct{ Group, Old, New string }

// A group is the records of one database, and the queries asked of it.
type group struct {
	set, name string
	records   []record
	queries   []query
}

type set struct {
	name   string
	groups []*group
	links  []link
}

// conversational tells the two families of set apart: only conversations have sessions.
func (s set) conversational() bool { return s.groups[0].records[0].Session != "" }

// readSets reads each folder of dir that has a corpus.jsonl, or only those named.
func readSets(dir string, names []string) ([]set, error) {
	corpora, err := filepath.Glob(filepath.Join(dir, "*", "corpus.jsonl"))
	if err != nil {
		return nil, err
	}
	var sets []set
	for _, corpus := range corpora {
		if folder := filepath.Dir(corpus); len(names) == 0 || slices.Contains(names, filepath.Base(folder)) {
			s, err := readSet(folder)
			if err != nil {
				return nil, err
			}
			sets = append(sets, s)
		}
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("no folder in %q has a corpus.jsonl (give DATA=, see docs/measurements/recall.md)", dir)
	}
	return sets, nil
}

func readSet(folder string) (set, error) {
	s := set{name: filepath.Base(folder)}
	records, recordsErr := readLines[record](filepath.Join(folder, "corpus.jsonl"))
	queries, queriesErr := readLines[query](filepath.Join(folder, "queries.jsonl"))
	links, linksErr := readLines[link](filepath.Join(folder, "links.jsonl"))
	if errors.Is(linksErr, fs.ErrNotExist) {
		linksErr = nil
	}
	if err := errors.Join(recordsErr, queriesErr, linksErr); err != nil {
		return s, err
	}
	s.links = links
	byName := map[string]*group{}
	for _, r := range records {
		if byName[r.Group] == nil {
			byName[r.Group] = &group{set: s.name, name: r.Group}
			s.groups = append(s.groups, byName[r.Group])
		}
		byName[r.Group].records = append(byName[r.Group].records, r)
	}
	for _, q := range queries {
		if byName[q.Group] == nil {
			return s, fmt.Errorf("%s: the group %q has a query but no records", folder, q.Group)
		}
		byName[q.Group].queries = append(byName[q.Group].queries, q)
	}
	if len(queries) == 0 {
		return s, fmt.Errorf("%s has no queries", folder)
	}
	return s, nil
}

func readLines[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var rows []T
	for decoder := json.NewDecoder(file); ; {
		var row T
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rows = append(rows, row)
	}
}
