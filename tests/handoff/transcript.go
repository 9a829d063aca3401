package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// A transcript is a real session's events, as the importer stores them.
type transcript struct {
	name   string
	events []event
}

func importAll(program string, paths []string) ([]transcript, error) {
	var all []transcript
	for _, path := range paths {
		events, err := importOne(program, path)
		if err != nil {
			return nil, fmt.Errorf("import %s: %w", path, err)
		}
		all = append(all, transcript{filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path), events})
	}
	return all, nil
}

func importOne(program, path string) (events []event, err error) {
	dir, err := os.MkdirTemp("", "ecc-eval-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	db, err := eccsql.Create(&project.Project{Root: dir})
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if out, err := exec.Command(program, "import", "transcript", path, "--project-dir", dir).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	m := &memory{DB: db}
	text := m.text(`SELECT json_group_array(json_object('kind', kind, 'text', text, 'time', time, 'path', path, 'exit', exit,
		'output', output, 'item', item, 'status', status, 'session', 's')) FROM (SELECT * FROM ecc_events ORDER BY seq)`)
	if m.err != nil {
		return nil, m.err
	}
	err = json.Unmarshal([]byte(text), &events)
	return events, err
}
