package function

import (
	"ecc/core/brief"
	"ecc/core/synthesis"
)

var handoffFunctions = []function{
	{name: "ecc_synthesize", args: []string{"session?", "options?"}, scalar: synthesize},
	{name: "ecc_brief", args: []string{"options?"}, scalar: writeBrief},
}

func synthesize(c *call) (any, error) {
	var options synthesis.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return synthesis.Synthesize(c.db, c.text("session"), options)
}

func writeBrief(c *call) (any, error) {
	var options brief.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return brief.Write(c.db, options)
}
