package quote

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Word is the hash of a word's first few letters, which is as good as a stemmer for telling what is new.
type Word uint32

const (
	stemLetters = 6
	// An FNV-1a hash is made by hand, a letter at a time, since this runs over every word of a brief.
	emptyHash, hashPrime Word = 2166136261, 16777619
)

// Words returns the distinct words of a text that have at least the given number of letters, sorted. A name in
// camelCase is its parts. In a script without spaces, each pair of characters is a word.
func Words(text string, least int) []Word {
	words := make([]Word, 0, len(text)/stemLetters)
	hash, letters := emptyHash, 0
	endWord := func() {
		if letters >= least {
			words = append(words, hash)
		}
		hash, letters = emptyHash, 0
	}
	var previous rune
	for _, r := range text {
		switch {
		case isUnspaced(r):
			endWord()
			if isUnspaced(previous) {
				words = append(words, emptyHash.with(previous).with(r))
			}
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r):
			if unicode.IsUpper(r) && unicode.IsLower(previous) {
				endWord()
			}
			if letters++; letters <= stemLetters {
				hash = hash.with(unicode.ToLower(r))
			}
		default:
			endWord()
		}
		previous = r
	}
	endWord()
	slices.Sort(words)
	return slices.Compact(words)
}

func (w Word) with(r rune) Word { return (w ^ Word(r)) * hashPrime }

func isUnspaced(r rune) bool {
	const thai = 0xE00 // the first such script
	return r >= thai && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// Shared counts the words of a that are in b. Both are as Words returns them.
func Shared(a, b []Word) (count int) {
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			count++
		}
	}
	return count
}
