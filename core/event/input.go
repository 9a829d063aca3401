package event

import (
	"errors"
	"fmt"
	"strings"

	"ecc/core/store"
	"ecc/core/store/option"
)

const (
	maxBatch     = 100_000
	maxNameBytes = 1024 // of a session, assistant, key or item
	maxPathBytes = 4096
)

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
	case max(len(in.Session), len(in.Assistant), len(in.Key), len(in.Item)) > maxNameBytes:
		return fmt.Errorf("session, assistant, key and item may have at most %d bytes each", maxNameBytes)
	case max(len(in.Path), len(in.Root)) > maxPathBytes:
		return fmt.Errorf("path and root may have at most %d bytes each", maxPathBytes)
	}
	return errors.Join(
		option.OneOf("kind", in.Kind, Kinds...),
		option.OneOf("status", in.Status, "pending", "in_progress", "completed", "cancelled"),
	)
}
