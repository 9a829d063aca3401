package handoff

import (
	"cmp"
	"slices"
	"strings"

	"ecc/core/event"
	"ecc/internal/text"
)

// The statuses of a to-do.
const (
	todoPending    = "pending"
	todoInProgress = "in_progress"
	todoCompleted  = "completed"
	todoCancelled  = "cancelled"
)

type todo struct {
	Item
	ID     string `json:"id,omitempty"`
	Status string `json:"status"`
}

func (t todo) isOpen() bool { return t.Status == todoPending || t.Status == todoInProgress }

var boxes = [...]struct{ mark, status string }{
	{"[ ]", todoPending}, {"[~]", todoInProgress}, {"[x]", todoCompleted}, {"[X]", todoCompleted}, {"[-]", todoCancelled},
}

// todo takes a whole checklist, which replaces the list, or one item, which is known by its id or its text.
func (s *state) todo(e event.Event) {
	s.usedTool()
	s.Listed = s.Turn.Number
	list := checklist(e)
	if len(list) > 0 || e.Text == "" && e.Item == "" {
		s.Todos = nil
	} else {
		list = []todo{{Item: itemOf(e, text.Clip(e.Text, maxItem)), ID: e.Item, Status: e.Status}}
	}
	for _, t := range list {
		s.setTodo(t)
	}
}

func (s *state) setTodo(t todo) {
	i := slices.IndexFunc(s.Todos, func(old todo) bool { return t.ID != "" && old.ID == t.ID && old.Session == t.Session })
	if i < 0 { // an id alone may name an item that an earlier session made
		i = slices.IndexFunc(s.Todos, func(old todo) bool { return old.Text == t.Text || t.Text == "" && old.ID == t.ID })
	}
	if i >= 0 {
		old := s.Todos[i]
		t.Text, t.ID, t.Status = cmp.Or(t.Text, old.Text), cmp.Or(t.ID, old.ID), cmp.Or(t.Status, old.Status)
		s.Todos[i] = t
		return
	}
	if t.Text == "" {
		return
	}
	t.Status = cmp.Or(t.Status, todoPending)
	var gone todo
	var full bool
	if s.Todos, gone, full = evict(append(s.Todos, t), maxTodos, todo.value); full && gone.isOpen() {
		s.Omitted++
	}
}

func (t todo) value() int { return slices.Index([]string{todoPending, todoInProgress}, t.Status) }

func checklist(e event.Event) []todo {
	var list []todo
	for line := range strings.Lines(e.Text) {
		line = strings.TrimLeft(line, " \t-*")
		for _, box := range boxes {
			if item, ok := strings.CutPrefix(line, box.mark); ok {
				list = append(list, todo{Item: itemOf(e, text.Clip(item, maxItem)), Status: box.status})
			}
		}
	}
	return list
}
