package function

import (
	"fmt"
	"strconv"

	"ecc/core/recall"
	"ecc/core/recall/walk"
)

func listPage(c *call) (recall.Page, error) {
	var o recall.ListOptions
	if err := c.options(&o); err != nil {
		return recall.Page{}, err
	}
	return recall.List(c.db, o)
}

func listResult(c *call) (any, error) { return listPage(c) }

func listRows(c *call) (any, error) {
	page, err := listPage(c)
	return page.Items, err
}

func graphBFS(c *call) (any, error) {
	depth := walk.UsualDepth
	if given := c.text("depth"); given != "" {
		var err error
		if depth, err = strconv.Atoi(given); err != nil {
			return nil, fmt.Errorf("depth must be a whole number, not %.40q (options come third)", given)
		}
	}
	var o walk.Options
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return walk.From(c.db, c.text("start"), depth, o)
}
