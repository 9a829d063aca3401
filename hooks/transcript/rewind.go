package transcript

import (
	"slices"

	"ecc/hooks/activity"
)

// maxTurns is how far back a rewind is followed.
const maxTurns = 100

// A Turn is a point that the person may go back to. It holds nothing that was said.
type Turn struct {
	Keys string `json:"keys,omitempty"` // Of its prompt; empty if that was the host's.
	// Marks are digests of the ids by which the transcript may name the point.
	Marks []string `json:"marks,omitempty"`
}

// turns are those that still count, oldest first. A change never writes to what an earlier [State] holds.
type turns []Turn

// add begins a turn with the events of its prompt.
func (t *turns) add(prompt []activity.Event, marks ...string) {
	turn := Turn{Marks: marks}
	if len(prompt) > 0 {
		turn.Keys = prompt[0].Keys()
	}
	*t = append(slices.Clip((*t)[max(0, len(*t)+1-maxTurns):]), turn)
}

// find returns the index of the turn with the mark, or -1.
func (t turns) find(mark string) int {
	return slices.IndexFunc(t, func(turn Turn) bool { return slices.Contains(turn.Marks, mark) })
}

// has reports whether the prompt began one of the turns.
func (t turns) has(prompt activity.Event) bool {
	keys := prompt.Keys()
	return slices.ContainsFunc(t, func(turn Turn) bool { return turn.Keys == keys })
}

// rewind takes back the turns from an index on, and returns the event that says so, if any.
func (t *turns) rewind(from int) []activity.Event {
	undone := (*t)[from:]
	*t = (*t)[:from]
	for _, turn := range undone {
		if turn.Keys != "" {
			return []activity.Event{activity.Rewound(turn.Keys)}
		}
	}
	return nil
}
