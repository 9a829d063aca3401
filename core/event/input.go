package event

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/store"
	"ecc/core/store/option"
)

const (
	maxBatch     = 100_000
	maxNameBytes = 1024 // of a session, assistant, key, item or branch
	maxPathBytes = 4096
)

var inputKinds = append(slices.Clone(Kinds), Rewind)

// Input is an event as a caller gives it.
type Input struct {
	Kind      string     `json:"kind"`
	Text      string     `json:"text"`
	Session   string     `json:"session"`
	Assistant string     `json:"assistant"`
	Time      store.Time `json:"time"`
	Key       string     `json:"key"`
	Path      string     `json:"path"`
	Exit      *int       `json:"exit"`
	Output    string     `json:"output"`
	// Item names a to-do, so that a later event can change its Status.
	Item   string `json:"item"`
	Status string `json:"status"`
	// Branch is the Git branch. An event that gives neither it nor a time is on the one checked out now.
	Branch string `json:"branch"`
	// Dir is the folder that a command started in.
	Dir string `json:"dir"`
	// Mode is Headless or Review for a run that is not a person's own conversation.
	Mode string `json:"mode"`
	// User is whose it is, in a database that a program keeps for many.
	User string `json:"user"`
	// Root is the checkout in which it happened.
	Root string `json:"root"`
	// Defer spools the event if the lock cannot be had.
	Defer option.Flag `json:"defer"`
}

func validateAll(inputs []Input) error {
	if len(inputs) > maxBatch {
		return fmt.Errorf("%d events are over the limit of %d in one call (send them in parts)", len(inputs), maxBatch)
	}
	for i, in := range inputs {
		if err := in.validate(); err != nil && len(inputs) > 1 {
			return fmt.Errorf("event %d: %w", i+1, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (in Input) validate() error {
	switch {
	case in.Kind == "":
		return fmt.Errorf("the field kind is missing (use one of: %s)", strings.Join(Kinds, ", "))
	case max(len(in.Session), len(in.Assistant), len(in.Key), len(in.Item), len(in.Branch)) > maxNameBytes:
		return fmt.Errorf("session, assistant, key, item and branch may have at most %d bytes each", maxNameBytes)
	case max(len(in.Path), len(in.Root), len(in.Dir)) > maxPathBytes:
		return fmt.Errorf("path, dir and root may have at most %d bytes each", maxPathBytes)
	}
	return errors.Join(
		option.OneOf("kind", in.Kind, inputKinds...),
		option.OneOf("mode", in.Mode, Headless, Review),
		option.OneOf("status", in.Status, "pending", "in_progress", "completed", "cancelled"),
	)
}
