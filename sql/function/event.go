package function

import (
	"strings"

	"ecc/core/event"
	"ecc/core/store/option"
	"ecc/core/upkeep"
)

// capture takes (kind, text), one event as a JSON object, or a JSON array of them.
func capture(c *call) (any, error) {
	source := strings.TrimSpace(c.text("event"))
	inputs := make([]event.Input, 1)
	isBatch := c.count == 1 && strings.HasPrefix(source, "[")
	var err error
	switch {
	case isBatch:
		err = option.Decode("field", source, &inputs)
	case c.count == 1 && strings.HasPrefix(source, "{"):
		err = option.Decode("field", source, &inputs[0])
	default:
		inputs[0] = event.Input{Kind: source, Text: c.text("text")}
	}
	if err != nil {
		return nil, err
	}
	ids, err := upkeep.Capture(c.db, inputs)
	if err != nil || isBatch {
		return ids, err
	}
	return ids[0], nil
}
