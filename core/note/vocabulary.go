package note

import (
	"slices"
	"strings"

	"ecc/internal/refusal"
	"ecc/internal/text"
)

// A word is a name in ecc's vocabulary, with what other tools call the same thing.
type word struct {
	name    string
	aliases string
	section int // For a type: its place in the brief.
}

// The sections of the brief that types belong to, in order.
const (
	rules = iota + 1
	cautions
	openWork
	decisions
	recent
)

var types = []word{
	{"decision", "architecture adr choice design", decisions},
	{"rule", "principle constraint convention policy guideline instruction", rules},
	{"fact", "insight knowledge discovery learning observation config note project", recent},
	{"caution", "gotcha warning pitfall trap", cautions},
	{"problem", "bug issue blocker question", openWork},
	{"resolution", "fix bugfix solution answer", recent},
	{"intent", "todo task goal plan", openWork},
	{"state", "status progress change feature refactor", recent},
	{"workflow", "skill procedure howto how-to pattern", recent},
	{"preference", "feedback user style", rules},
	{"reference", "link doc anchor pointer", recent},
}

// The edges between notes that ecc acts on.
const (
	Answers       = "answers"
	Needs         = "needs"
	Replaces      = "replaces"
	ConflictsWith = "conflicts-with"
	About         = "about"
)

// RestsOn is the edge from a note to an event that is its evidence.
const RestsOn = "rests-on"

// edges are in the order in which a note's neighbours are shown.
var edges = []word{
	{name: ConflictsWith, aliases: "conflicts contradicts"},
	{name: Replaces, aliases: "supersedes"},
	{name: Needs, aliases: "depends-on requires"},
	{name: "because"},
	{name: Answers, aliases: "resolves"},
	{name: "builds-on", aliases: "extends"},
	{name: About, aliases: "related related-to relates-to"},
}

var statuses = []word{
	{name: Proposed, aliases: "draft"},
	{name: Approved, aliases: "active accepted"},
	{name: Superseded, aliases: "replaced"},
	{name: Retired, aliases: "archived deprecated"},
	{name: Rejected},
}

// ParseType returns the note type that name or its alias stands for, in any letter case.
func ParseType(name string) (string, error) {
	known, err := lookUp("type", types, name)
	return known, refusal.UnknownType.Mark(err)
}

// ParseEdge returns the edge that name or its alias stands for.
func ParseEdge(name string) (string, error) { return lookUp("edge", edges, name) }

// ParseStatus returns the status that name or its alias stands for.
func ParseStatus(name string) (string, error) { return lookUp("status", statuses, name) }

func lookUp(what string, words []word, name string) (string, error) {
	wanted := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(name), "_", " ")), "-")
	var names []string
	for _, w := range words {
		if w.name == wanted || slices.Contains(strings.Fields(w.aliases), wanted) {
			return w.name, nil
		}
		names = append(names, w.name)
	}
	return "", text.Unknown(what, name, names)
}

func rank(words []word, name string) int {
	return slices.IndexFunc(words, func(w word) bool { return w.name == name })
}

// Guessed is the section of the notes that the brief leaves out.
const Guessed = 100

// Section returns the note's place in the brief: lower comes first.
func (n Note) Section() int {
	if n.IsGuess() {
		return Guessed
	}
	if i := rank(types, n.Type); i >= 0 {
		return types[i].section
	}
	return recent
}
