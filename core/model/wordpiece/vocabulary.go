// Package wordpiece tokenises text as uncased BERT models expect.
//
// A Vocabulary is a hash table laid out in bytes, so that a hook can use it
// straight from a mapped file: parsing 30,000 words would take longer than the
// rest of the hook. Start at Vocabulary.Encode.
package wordpiece

import (
	"encoding/binary"
	"strings"
)

// The ids that BERT vocabularies reserve.
const (
	Pad     = 0
	Unknown = 100
	Start   = 101
	End     = 102
	Mask    = 103
)

// slots is the hash table's size: twice BERT's vocabulary, so probes are short.
const slots = 1 << 16

// A Vocabulary maps word pieces to ids. Its layout, little-endian, is:
//
//	uint32          n, the number of pieces
//	[slots]uint16   id+1 of the piece that hashes here, or 0
//	[n+1]uint32     where each piece starts in the text
//	text            the pieces, in order of id
type Vocabulary []byte

const offsetsAt = 4 + 2*slots

var order = binary.LittleEndian

// Build makes a Vocabulary from a vocab.txt: one piece a line, fewer than 65,535 of them.
func Build(file string) Vocabulary {
	pieces := strings.Fields(file)
	table := make([]byte, offsetsAt)
	order.PutUint32(table, uint32(len(pieces)))
	var text []byte
	for id, piece := range pieces {
		slot := hash([]byte(piece))
		for order.Uint16(table[4+2*int(slot):]) != 0 {
			slot++
		}
		order.PutUint16(table[4+2*int(slot):], uint16(id+1))
		table = order.AppendUint32(table, uint32(len(text)))
		text = append(text, piece...)
	}
	table = order.AppendUint32(table, uint32(len(text)))
	return append(table, text...)
}

// Len returns the number of pieces.
func (v Vocabulary) Len() int { return int(order.Uint32(v)) }

// Piece returns the text of id. A piece that continues a word starts with "##".
func (v Vocabulary) Piece(id int) []byte {
	text := v[offsetsAt+4*(v.Len()+1):]
	bounds := v[offsetsAt+4*id:]
	return text[order.Uint32(bounds):order.Uint32(bounds[4:])]
}

func (v Vocabulary) find(piece []byte) (id int, ok bool) {
	slot := hash(piece)
	for range slots { // bounded, since a damaged table may have no empty slot
		id = int(order.Uint16(v[4+2*int(slot):])) - 1
		if id < 0 {
			break
		}
		if string(v.Piece(id)) == string(piece) {
			return id, true
		}
		slot++
	}
	return 0, false
}

// hash is FNV-1a, folded to a slot.
func hash(piece []byte) uint16 {
	h := uint32(2166136261)
	for _, b := range piece {
		h = (h ^ uint32(b)) * 16777619
	}
	return uint16(h ^ h>>16)
}
