package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A mean is a running average.
type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }

func (m *mean) String() string {
	if m.count == 0 {
		return ""
	}
	return fmt.Sprintf("%.3f", m.sum/m.count)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// A table is means by row and column, printed as Markdown in order of first use.
type table struct {
	title         string
	rows, columns []string
	cells         map[[2]string]*mean
}

func (t *table) add(row, column string, value float64) {
	if t.cells == nil {
		t.cells = map[[2]string]*mean{}
	}
	key := [2]string{row, column}
	if t.cells[key] == nil {
		t.cells[key] = &mean{}
		t.rows, t.columns = appendNew(t.rows, row), appendNew(t.columns, column)
	}
	t.cells[key].add(value)
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (t *table) print() {
	if len(t.rows) == 0 {
		return
	}
	fmt.Printf("| %s | %s |\n|---|%s\n", t.title, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)))
	for _, row := range t.rows {
		cells := []string{row}
		for _, column := range t.columns {
			cells = append(cells, cmp.Or(t.cells[[2]string{row, column}], &mean{}).String())
		}
		fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	}
	fmt.Println()
}
