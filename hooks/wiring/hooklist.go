package wiring

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A hookList is ecc's handlers in a JSON file that lists handlers by event.
type hookList struct {
	launcher
	events []string
}

// A handler is one of ecc's, as found in a file.
type handler struct {
	event   string
	object  *hujson.Value
	element *hujson.Value // the handler, or its group if nothing else is in that
}

func (h hookList) find(d *document) []handler {
	var found []handler
	for _, event := range items(member(&d.root, h.path()...)) {
		for _, element := range items(event.value) {
			group := items(member(element.value, "hooks"))
			for _, it := range append(group, element) {
				object := it.value
				if !h.wrote(literal(member(object, "command"))) {
					continue
				}
				if len(group) == 1 {
					it = element
				}
				found = append(found, handler{event.key, object, it.value})
			}
		}
	}
	return found
}

// add corrects a handler where it stands, because Codex ties its trust to the
// position, and leaves its other settings as the user made them.
func (h hookList) add(text string) (string, error) {
	d, err := openDocument(text, h.Seed)
	if err != nil {
		return "", err
	}
	for _, event := range h.events {
		if err := h.register(d, event); err != nil {
			return "", err
		}
	}
	err = h.drop(d, func(found handler) bool { return !slices.Contains(h.events, found.event) })
	return d.text, err
}

func (h hookList) register(d *document, event string) error {
	list, err := d.ensure(append(h.path(), event), "[]")
	if err != nil {
		return err
	}
	if h.handlerOf(d, event) == nil {
		return d.insert(list, "", h.entry(event))
	}
	if err := d.set(h.handlerOf(d, event), "command", h.command(event)); err != nil || h.WindowsKey == "" {
		return err
	}
	return d.set(h.handlerOf(d, event), h.WindowsKey, h.windowsCommand(event))
}

// handlerOf returns ecc's handler for an event, or nil.
func (h hookList) handlerOf(d *document, event string) *hujson.Value {
	for _, found := range h.find(d) {
		if found.event == event {
			return found.object
		}
	}
	return nil
}

func (h hookList) drop(d *document, unwanted func(handler) bool) error {
	for {
		found := h.find(d)
		i := slices.IndexFunc(found, unwanted)
		if i < 0 {
			return nil
		}
		if err := d.cutBranch(d.route(found[i].element)); err != nil {
			return err
		}
	}
}

func (h hookList) remove(text string) (string, error) {
	if !strings.Contains(text, "ecc-hook") {
		return text, nil
	}
	d, err := parseDocument(text)
	if err != nil || len(h.find(d)) == 0 {
		return text, err
	}
	err = h.drop(d, func(handler) bool { return true })
	return closeDocument(d, h.Seed), err
}

// openDocument parses text, or starts a new file from seed.
func openDocument(text, seed string) (*document, error) {
	if strings.Trim(text, blanks) == "" {
		text = strings.TrimSpace("{\n  "+seed) + "\n}\n"
	}
	return parseDocument(text)
}

// closeDocument returns d's text, or "" if only what openDocument started with
// is left, or only a $schema, which OpenCode adds to any file it reads.
func closeDocument(d *document, seed string) string {
	left := d.text
	if top := items(&d.root); len(top) == 1 && top[0].key == "$schema" {
		left = d.text[:top[0].start] + strings.Replace(d.text[top[0].value.EndOffset:], ",", "", 1)
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if squeeze(left) == squeeze("{"+seed+"}") {
		return ""
	}
	return d.text
}
