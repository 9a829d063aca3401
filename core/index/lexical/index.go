// Package lexical finds records by their words. Start at Terms, which turns text
// into what the index holds, and at Search.
//
// FTS5 only stores the lists of records for each term. Terms are made here, so
// the table needs no custom tokenizer, and scores are computed here, so a query
// can stop at a budget and a record can borrow words from its neighbours.
//
// A record is named by a doc: an event's seq, or minus a note's seq.
package lexical

import (
	_ "embed"
	"math"
	"math/bits"
	"strings"

	"ecc/core/store"
)

//go:embed lexical.sql
var queries store.Queries

// A posting is a rowid of the index. It packs all that scoring needs to know of a
// term in a record, so that scoring reads no other table:
//
//	doc | length (6 bits) | count (2 bits)
//
// A record has one row for each class of count, holding the terms that it uses so often.
type posting int64

const (
	countBits  = 2
	lengthBits = 6
	docShift   = countBits + lengthBits

	countClasses = 1 << countBits
	maxLength    = 1<<lengthBits - 1
	lengthSteps  = 4 // classes for each doubling
)

func (p posting) doc() int64       { return int64(p >> docShift) }
func (p posting) lengthClass() int { return int(p>>countBits) & maxLength }

// count is the typical count of a class: 1, 2, 3 to 4, or more.
func (p posting) count() float64 { return [countClasses]float64{1, 2, 3.4, 7}[p&(countClasses-1)] }

// A Record is what the index is told of a note or an event.
type Record struct {
	Doc  int64
	Text string
	// Tool marks what a tool did or printed, as against what someone said or wrote down.
	Tool bool
}

// toolMark begins each term of a tool's record, and no other. Tools print ten times what people say,
// and with lists of their own they neither slow a search of what was said nor make its words look common.
const toolMark = "#"

// The classes of ecc_term_total.
const (
	saidClass = iota
	noteClass
	toolClass
	classes
)

func (r Record) class() int {
	switch {
	case r.Doc < 0:
		return noteClass
	case r.Tool:
		return toolClass
	}
	return saidClass
}

// Add indexes a record that is already in its table. Call it inside Write.
func Add(db *store.DB, r Record) error {
	p, err := adopt(db)
	if err == nil && !p.awaits(r.Doc) {
		err = change(db, "add", 1, r)
	}
	if err != nil {
		return err
	}
	return p.advance(db, addRecords)
}

// Remove takes a record out of the index; it must be what Add was given.
// Its terms stay in the file until Purge. Call it inside Write.
func Remove(db *store.DB, r Record) error {
	if p, err := adopt(db); err != nil || p.awaits(r.Doc) {
		return err
	}
	return change(db, "remove", -1, r)
}

// Purge rewrites the index without the terms of removed records. Call it inside Write.
func Purge(db *store.DB) error { return db.Exec(queries.Named("purge"), nil) }

// Clear empties the index. Call it inside Write.
func Clear(db *store.DB) error {
	if err := db.Exec(queries.Named("clear"), nil); err != nil {
		return err
	}
	return db.Exec(queries.Named("clear-totals"), nil)
}

func change(db *store.DB, query string, sign int, r Record) error {
	mark := ""
	if r.Tool {
		mark = toolMark
	}
	var rows [countClasses][]string
	words := 0
	for _, term := range Terms(r.Text) {
		class := min(bits.Len(uint(term.Count-1)), countClasses-1)
		rows[class] = append(rows[class], term.Text)
		words += term.Count
	}
	if words == 0 {
		return nil
	}
	length := min(int64(math.Round(lengthSteps*math.Log2(float64(words)))), maxLength)
	first := r.Doc<<docShift | length<<countBits
	for class, terms := range rows {
		if len(terms) == 0 {
			continue
		}
		args := store.Args{"posting": first + int64(class), "terms": mark + strings.Join(terms, " "+mark)}
		if err := db.Exec(queries.Named(query), args); err != nil {
			return err
		}
	}
	return db.Exec(queries.Named("count"), store.Args{"class": r.class(), "records": sign, "words": sign * words})
}
