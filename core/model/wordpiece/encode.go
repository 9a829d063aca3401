package wordpiece

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord is the length, in characters, past which BERT calls a word unknown.
const maxWord = 100

// reserved are the names that the reference tokeniser reads as one token wherever they stand.
var reserved = [...]struct {
	name string
	id   int
}{{"[PAD]", Pad}, {"[UNK]", Unknown}, {"[CLS]", Start}, {"[SEP]", End}, {"[MASK]", Mask}}

// Encode returns the ids of the first limit pieces of text, without Start and End.
// It reads no further than it needs to.
func (v Vocabulary) Encode(text string, limit int) []int {
	var ids []int
	for text != "" && len(ids) < limit {
		plain, id, rest := cutReserved(text)
		for word := range words(plain) {
			if ids = v.appendWord(ids, word); len(ids) >= limit {
				return ids[:limit]
			}
		}
		if len(plain) < len(text) {
			ids = append(ids, id)
		}
		text = rest
	}
	return ids
}

// cutReserved cuts text around its first reserved name. With none, before is all of text.
func cutReserved(text string) (before string, id int, after string) {
	for i := range len(text) {
		if text[i] != '[' {
			continue
		}
		for _, r := range reserved {
			if rest, ok := strings.CutPrefix(text[i:], r.name); ok {
				return text[:i], r.id, rest
			}
		}
	}
	return text, 0, ""
}

// appendWord covers word with the longest pieces, left to right, or else with one Unknown.
func (v Vocabulary) appendWord(ids []int, word []byte) []int {
	if utf8.RuneCount(word) > maxWord {
		return append(ids, Unknown)
	}
	first := len(ids)
	piece := make([]byte, 0, 64)
	for prefix := ""; len(word) > 0; prefix = "##" {
		piece = append(append(piece[:0], prefix...), word...)
		id, ok := v.find(piece)
		for !ok {
			_, size := utf8.DecodeLastRune(piece)
			if piece = piece[:len(piece)-size]; len(piece) == len(prefix) {
				return append(ids[:first], Unknown)
			}
			id, ok = v.find(piece)
		}
		ids = append(ids, id)
		word = word[len(piece)-len(prefix):]
	}
	return ids
}

// words yields text's words in lower case, without accents or control characters.
// Each punctuation mark and ideograph is a word. A word is valid until the next.
func words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var word []byte
		flush := func() bool {
			done := word
			word = word[:0]
			return len(done) == 0 || yield(done)
		}
		for _, r := range norm.NFD.String(text) {
			switch {
			case ignored(r):
			case unicode.IsSpace(r):
				if !flush() {
					return
				}
			case standsAlone(r):
				if !flush() {
					return
				}
				if word = utf8.AppendRune(word, r); !flush() {
					return
				}
			default:
				word = utf8.AppendRune(word, unicode.ToLower(r))
			}
		}
		flush()
	}
}

func ignored(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf, unicode.Co)
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return unicode.IsPunct(r) || unicode.Is(&ideographs, r)
}

// ideographs are the blocks that BERT counts as Chinese, which are fewer than unicode.Han.
var ideographs = unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}
