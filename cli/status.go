package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

func statusCommand(a *app) *cobra.Command {
	var line bool
	c := &cobra.Command{
		Use:   "status",
		Short: "Show what the memory holds, the tiers in use and recent failures",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if line {
				if p, _, err := a.project(); err != nil || !p.IsSetUp() {
					return err // A status bar runs this in every folder.
				}
				return show(a, status.printLine, "SELECT ecc_status()")
			}
			return show(a, status.print, "SELECT ecc_status()")
		},
	}
	c.Flags().BoolVar(&line, "line", false, "print one short line, for a status bar")
	return a.withJSON(c)
}

type status struct {
	Version, Compression                                                   string
	Events, Sessions, Notes, Approved, Proposals, Suspects, Bytes, Spooled int
	InjectedBytes                                                          int `json:"injected_bytes"`
	InjectedTokens                                                         int `json:"injected_tokens"`
	Recall                                                                 struct {
		Tier, Reason string
		Pending      int
	}
	Failures []struct {
		Time          time.Time
		Step, Message string
	}
	Problems []string
}

func (s status) print() {
	recall := s.Recall.Tier
	if s.Recall.Reason != "" {
		recall += ": " + s.Recall.Reason
	}
	rows := [][]string{
		{"Events", fmt.Sprintf("%d in %s", s.Events, count(s.Sessions, "session"))},
		{"Notes", fmt.Sprintf("%d, of which %d approved", s.Notes, s.Approved)},
		{"Recall", recall},
		{"Compression", s.Compression},
		{"Injected", fmt.Sprintf("%d bytes, about %d tokens", s.InjectedBytes, s.InjectedTokens)},
		{"Database", fmt.Sprintf("%.1f MB, ecc %s", float64(s.Bytes)/1e6, s.Version)},
	}
	for _, waiting := range []struct {
		count      int
		noun, next string
	}{
		{s.Proposals, "proposal", forPerson("run ecc approve")},
		{s.Suspects, "suspected conflict", "run ecc review"},
		{s.Recall.Pending, "record", "to be embedded after the next turn, or by ecc index"},
		{s.Spooled, "spooled call", "to be stored by the next capture"},
	} {
		if waiting.count > 0 {
			rows = append(rows, []string{"Waiting", fmt.Sprintf("%s (%s)", count(waiting.count, waiting.noun), waiting.next)})
		}
	}
	for _, problem := range s.Problems {
		rows = append(rows, []string{"Problem", problem})
	}
	for _, f := range s.Failures {
		rows = append(rows, []string{"Failed", fmt.Sprintf("%s %s: %s", minute(f.Time), f.Step, f.Message)})
	}
	printTable(rows)
}

func (s status) printLine() {
	parts := []string{count(s.Events, "event"), count(s.Notes, "note")}
	if n := s.Proposals + s.Suspects; n > 0 {
		parts = append(parts, fmt.Sprintf("%d to review", n))
	}
	if len(s.Failures)+len(s.Problems) > 0 {
		parts = append(parts, "run ecc doctor")
	}
	say("ecc: %s", strings.Join(parts, " · "))
}
