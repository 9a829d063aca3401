package function

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ecc/core/note"
	"ecc/core/note/review"
	"ecc/core/recall"
	"ecc/core/recall/walk"
	"ecc/core/recall/why"
	"ecc/core/store/option"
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

func get(c *call) (any, error) {
	var o struct {
		viewpoint
		Around int `json:"around"`
	}
	reader, err := o.read(c, &o)
	if err := errors.Join(err, option.Between("around", o.Around, 0, recall.MaxAround)); err != nil {
		return nil, err
	}
	id := c.text("id")
	if exchange, found, err := recall.Get(c.db, id, o.Around); found || err != nil {
		return exchange, err
	}
	explanation, err := review.Explain(c.db, reader, id)
	if errors.Is(err, note.ErrNotFound) && strings.HasPrefix(id, "e-") {
		return nil, fmt.Errorf("no event has the id %.60q (it may have been pruned or erased)", id)
	}
	return explanation, err
}

func explainWhy(c *call) (any, error) {
	var o why.Options
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return why.Write(c.db, c.text("path"), o)
}
