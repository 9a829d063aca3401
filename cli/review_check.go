package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	eccsql "ecc/sql"
)

type finding struct {
	Kind, Path, Message string
	Line                int
}

// checkNotes judges the note files alone, so it opens no project's database and writes nothing.
func (a *app) checkNotes() error {
	_, checkout, err := a.project()
	if err != nil {
		return err
	}
	a.opened = eccsql.Open(":memory:", eccsql.DefaultWait)
	raw, err := fetch[json.RawMessage](a, "SELECT ecc_check(?)", eccsql.Options{"root": checkout.Dir}.String())
	if err != nil {
		return err
	}
	var report struct {
		Approved        int
		Faults, Remarks []finding
	}
	if err := json.Unmarshal(raw, &report); err != nil {
		return err
	}
	if a.json {
		err = printJSON(raw)
	} else {
		for _, f := range slices.Concat(report.Faults, report.Remarks) {
			say("%s:%d: %s: %s", f.Path, f.Line, f.Kind, f.Message)
		}
		say("Checked %s.", count(report.Approved, "approved note"))
	}
	if len(report.Faults) > 0 {
		return fmt.Errorf("the notes have %s", count(len(report.Faults), "fault"))
	}
	return err
}
