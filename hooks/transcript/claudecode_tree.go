package transcript

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// maxLeadIn is more records than stand between a turn's last message and the next prompt.
const maxLeadIn = 8

// A Tree follows Claude Code's records, each of which names its parent. A rewind leaves
// no record: the next prompt just hangs from the place where an earlier one does.
type Tree struct {
	// LeadIn are digests of the ids of the last message and of the records since.
	LeadIn []string `json:"lead_in,omitempty"`
	// Branch is the mark of the turn that the records since then would replace, if any.
	Branch string `json:"branch,omitempty"`
}

// rootMark stands for the parent of a session's first record.
const rootMark = "root"

// enter notes where a record hangs.
func (c *claudeCode) enter(record gjson.Result) {
	parent := record.Get("parentUuid")
	mark := activity.Digest(parent.Str)
	if parent.Type == gjson.Null {
		mark = rootMark
	}
	if !parent.Exists() || slices.Contains(c.tree.LeadIn, mark) {
		return
	}
	c.tree = Tree{LeadIn: []string{mark}}
	// A compaction has no parent either, nor has a clear in older versions.
	startsOver := mark == rootMark && (len(c.turns) > 1 || record.Get("subtype").Str == "compact_boundary")
	if !startsOver && c.turns.find(mark) >= 0 {
		c.tree.Branch = mark
	}
}

// leave makes a record one that the next may hang from.
func (c *claudeCode) leave(record gjson.Result, isMessage bool) {
	if isMessage {
		c.tree = Tree{}
	}
	if uuid := record.Get("uuid").Str; uuid != "" {
		c.tree.LeadIn = append(slices.Clone(c.tree.LeadIn), activity.Digest(uuid))
		if len(c.tree.LeadIn) > maxLeadIn {
			c.tree.LeadIn = slices.Delete(c.tree.LeadIn, 1, 2)
		}
	}
}

// beginTurn records a prompt of the person's, after taking back the turns that it replaces.
func (c *claudeCode) beginTurn(prompt []activity.Event) {
	isRepeated := c.turns.has(prompt[0]) // A file may have a record twice.
	if from := c.turns.find(c.tree.Branch); from >= 0 && !isRepeated {
		sent := c.out.time
		c.out.time = sent.Add(-time.Millisecond) // The prompt itself may be stored already.
		for _, rewind := range c.turns.rewind(from) {
			rewind.Text = prompt[0].Keys()
			c.out.add(rewind)
		}
		c.out.time = sent
	}
	if !isRepeated {
		c.turns.add(prompt, c.tree.LeadIn...)
	}
	c.out.add(prompt...)
}
