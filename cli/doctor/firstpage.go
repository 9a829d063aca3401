package doctor

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"slices"
)

// From sqlite.org/fileformat.html.
const (
	pageBytes    = 4096 // the default, which ecc keeps
	headerBytes  = 100
	interiorPage = 0x05
	leafPage     = 0x0D
)

// schemaRows are how a row of sqlite_schema begins: its type, then its name.
var schemaRows = []string{"tableecc_", "indexecc_", "indexsqlite_", "viewecc_", "triggerecc_"}

// rewriteFirstPage lets SQLite open a file whose start was overwritten or whose
// end was cut off. The first page holds only a header and the list of the
// schema's pages, and those can be told by their content.
func rewriteFirstPage(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	leaves := map[int]uint32{} // page numbers, by their first rowid
	page := make([]byte, pageBytes)
	for number := uint32(2); ; number++ {
		if _, err := file.ReadAt(page, int64(number-1)*pageBytes); err != nil {
			break // The end, or as far as the disk will go.
		}
		if rowid, ok := firstSchemaRow(page); ok {
			leaves[rowid] = number
		}
	}
	var children []uint32
	for _, rowid := range slices.Sorted(maps.Keys(leaves)) {
		children = append(children, leaves[rowid])
	}
	if len(children) > 0 {
		_, err = file.WriteAt(firstPage(children), 0)
	}
	return errors.Join(err, file.Close())
}

// firstSchemaRow returns the first rowid on a page, if it is a leaf of the schema.
func firstSchemaRow(page []byte) (rowid int, ok bool) {
	at := int(binary.BigEndian.Uint16(page[8:]))
	varint := func() (n int) {
		for more := true; more && at < len(page); at++ {
			n, more = n<<7|int(page[at]&0x7F), page[at] >= 0x80
		}
		return n
	}
	varint() // the row's size
	rowid = varint()
	if page[0] != leafPage || at >= len(page) || at+int(page[at]) >= len(page) {
		return 0, false
	}
	values := page[at+int(page[at]):] // past the row's own header, which starts with its length
	return rowid, slices.ContainsFunc(schemaRows, func(start string) bool { return bytes.HasPrefix(values, []byte(start)) })
}

// firstPage returns a file header and the root of a tree with the given children.
func firstPage(children []uint32) []byte {
	const cellBytes, maxChildren = 5, 127 // A cell is a page number and a key of one byte.
	children = children[:min(len(children), maxChildren)]
	page := make([]byte, pageBytes)
	// The page size, WAL mode and three fixed fractions. A page count of zero means "go by the file's size".
	copy(page, "SQLite format 3\x00\x10\x00\x02\x02\x00\x40\x20\x20")
	page[47], page[59] = 4, 1 // the current schema format; UTF-8

	tree, last := page[headerBytes:], len(children)-1
	tree[0] = interiorPage
	binary.BigEndian.PutUint16(tree[3:], uint16(last))
	binary.BigEndian.PutUint16(tree[5:], uint16(pageBytes-last*cellBytes))
	binary.BigEndian.PutUint32(tree[8:], children[last])
	for i, child := range children[:last] {
		cell := pageBytes - (i+1)*cellBytes
		binary.BigEndian.PutUint16(tree[12+2*i:], uint16(cell))
		binary.BigEndian.PutUint32(page[cell:], child)
		page[cell+4] = byte(i) // The schema is read in order, never by key.
	}
	return page
}
