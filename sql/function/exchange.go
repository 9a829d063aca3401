package function

import (
	"encoding/json"
	"errors"

	"ecc/core/upkeep/exchange"
)

func pack(c *call) (any, error) {
	var held []string
	if list := c.text("held"); list != "" && json.Unmarshal([]byte(list), &held) != nil {
		return nil, errors.New(`held must be a JSON array of names, such as ["first", "second"]`)
	}
	if c.text("name") == "" {
		return nil, errors.New("the name is empty (give each pack a new one)")
	}
	return exchange.Next(c.db, c.text("name"), held)
}

func merge(c *call) (any, error) {
	var o exchange.Options
	if err := c.options(&o); err != nil {
		return nil, err
	}
	p, err := exchange.Parse(c.text("pack"))
	if err != nil {
		return nil, err
	}
	return exchange.Merge(c.db, p, o)
}

func sift(c *call) (any, error) {
	var o exchange.SiftOptions
	if err := c.options(&o); err != nil {
		return nil, err
	}
	p, err := exchange.Parse(c.text("pack"))
	if err != nil {
		return nil, err
	}
	return exchange.Sift(c.db, p, o)
}
