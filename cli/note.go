package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// A note is what the commands print of a note, or of a proposed change to one.
type note struct {
	ID, Type, Summary, Detail, Status string
	Reason, Assistant, Path           string
	ArchiveReason                     string `json:"archive_reason"`
	ApprovedBy                        string `json:"approved_by"`
	Moved                             []struct{ Path, Now string }
	Tags                              []string
	Refs                              []struct{ Path string }
	Links                             []struct{ Edge, To string }
	Stale                             []struct{ Path, State string }
	Evidence                          []struct{ Kind, Text string }
	Neighbours                        []struct{ Edge, Direction, ID, Summary string }
	Pending                           []struct{ ID string }
	Time                              time.Time
	Revision                          int
	Personal                          bool

	Change *struct {
		Retire           *string
		Suspect, Verdict string
	}
	Before   *note
	Outdated []struct{ Field, Then string }
}

// line is the note in a list.
func (n note) line() string {
	what := n.Type + ": " + n.Summary
	switch {
	case n.Change == nil:
	case n.Change.Retire != nil:
		what = fmt.Sprintf("retire %s (%s): %s", n.Before.ID, *n.Change.Retire, n.Summary)
	case n.Change.Verdict != "":
		what = fmt.Sprintf("judge %s as %q: %s", n.Change.Suspect, n.Change.Verdict, n.Summary)
	default:
		what = fmt.Sprintf("change %s: %s", n.Before.ID, n.Summary)
	}
	if len(n.Outdated) > 0 {
		what += " (the note has changed since)"
	}
	return n.ID + "  " + what
}

// fields returns the note's content as pairs of a name and a value.
func (n note) fields() [][2]string {
	var refs, links []string
	for _, ref := range n.Refs {
		refs = append(refs, ref.Path)
	}
	for _, link := range n.Links {
		links = append(links, link.Edge+" "+link.To)
	}
	return [][2]string{
		{"type", n.Type}, {"summary", n.Summary}, {"detail", n.Detail}, {"reason", n.Reason}, {"archived", n.ArchiveReason},
		{"tags", strings.Join(n.Tags, ", ")}, {"refs", strings.Join(refs, ", ")}, {"links", strings.Join(links, ", ")},
	}
}

func (n note) print() {
	say("%s", n.line())
	about := []string{n.Status, "from " + cmp.Or(n.Assistant, "no assistant"), minute(n.Time), fmt.Sprint("revision ", n.Revision)}
	if n.Personal {
		about = append(about, "personal")
	}
	say("  %s", strings.Join(about, ", "))
	if n.Before != nil {
		printDifference(*n.Before, n)
		for _, older := range n.Outdated {
			printField("proposed when the "+older.Field+" was", cmp.Or(older.Then, "(empty)"))
		}
		return
	}
	for _, field := range n.fields()[2:] {
		printField(field[0], field[1])
	}
	for _, other := range n.Neighbours {
		printField(map[string]string{"out": "→ ", "in": "← "}[other.Direction]+other.Edge, other.ID+"  "+other.Summary)
	}
	for _, ref := range n.Stale {
		printField("stale", ref.Path+" "+ref.State)
	}
	for _, ref := range n.Moved {
		printField("moved", ref.Path+" is now "+ref.Now)
	}
	printField("approved by", n.ApprovedBy)
	for _, quote := range n.Evidence {
		printField("from a "+quote.Kind, quote.Text)
	}
	for _, change := range n.Pending {
		printField("proposed change", change.ID)
	}
	printField("file", n.Path)
}

func printDifference(before, after note) {
	for i, field := range after.fields() {
		if old := before.fields()[i][1]; old != field[1] {
			printField("- "+field[0], old)
			printField("+ "+field[0], field[1])
		}
	}
}

func printField(name, value string) {
	if value != "" {
		say("  %s: %s", name, strings.ReplaceAll(value, "\n", "\n    "))
	}
}
