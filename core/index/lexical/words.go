package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTermBytes keeps hashes and encoded data from bloating the index. Their beginning still matches.
const maxTermBytes = 48

// A scanner splits text into words, lower-cased and without accents but not yet stemmed.
// A name made of several words gives each word and also their concatenation, so
// refreshToken, refresh_token and refresh-token are alike and "refresh token" finds them all.
type scanner struct {
	text []rune
	// single asks for each character of an unspaced script beside each pair. Records are
	// indexed so, in order that a query of one character finds them.
	single bool
	emit   func(word string, compound bool)
}

func (s *scanner) scan() {
	for i := 0; i < len(s.text); {
		switch r := s.text[i]; {
		case unspaced(r):
			i = s.pairs(i)
		case spaced(r):
			i = s.name(i)
		case r >= utf8.RuneSelf && unicode.Is(unicode.So, r):
			s.emit(string(r), false) // an emoji is a word
			i++
		default:
			i++
		}
	}
}

// pairs emits the overlapping pairs of characters in the run that begins at start, and returns its end.
func (s *scanner) pairs(start int) int {
	end := start
	for end < len(s.text) && unspaced(s.text[end]) {
		end++
	}
	for i := start; i < end; i++ {
		if s.single || end-start == 1 {
			s.emit(string(s.text[i]), false)
		}
		if i+1 < end {
			s.emit(string(s.text[i:i+2]), false)
		}
	}
	return end
}

// name emits the words of the name that begins at start, and returns its end.
func (s *scanner) name(start int) int {
	var parts []string
	for {
		end := s.wordEnd(start)
		parts = append(parts, lower(s.text[start:end]))
		switch next := s.at(end); {
		case spaced(next):
			start = end
		case (next == '_' || next == '-') && spaced(s.at(end+1)):
			start = end + 1
		default:
			return s.finish(parts, end)
		}
	}
}

func (s *scanner) finish(parts []string, end int) int {
	last := &parts[len(parts)-1]
	switch next := s.at(end); {
	case next == '+' && s.at(end+1) == '+' && len(*last) == 1: // C++, g++
		*last += "++"
	case next == '#' && len(*last) == 1 && !spaced(s.at(end+1)): // C#
		*last += "#"
	case (next == '\'' || next == '’') && unicode.IsLetter(s.at(end+1)):
		after := s.wordEnd(end + 1)
		switch ending := lower(s.text[end+1 : after]); ending {
		case "t":
			*last, end = *last+ending, after
		case "s", "d", "m", "ll", "re", "ve":
			end = after
		}
	}
	for _, part := range parts {
		s.emit(part, false)
		// A version is also its leading numbers, so 3.11 finds 3.11.7.
		for i := strings.LastIndexByte(part, '.'); i > 0; i = strings.LastIndexByte(part[:i], '.') {
			s.emit(part[:i], true)
		}
	}
	if len(parts) > 1 {
		s.emit(strings.Join(parts, ""), true)
	}
	return end
}

// wordEnd finds the end of the word or number at start: HTTPServer2 is HTTP, Server and 2, and 20.04 is one number.
func (s *scanner) wordEnd(start int) int {
	end := start + 1
	if unicode.IsDigit(s.text[start]) {
		for unicode.IsDigit(s.at(end)) || s.at(end) == '.' && unicode.IsDigit(s.at(end+1)) && end-start < maxTermBytes {
			end++
		}
		return end
	}
	for ; spaced(s.at(end)) && !unicode.IsDigit(s.at(end)); end++ {
		if !unicode.IsUpper(s.text[end]) {
			continue
		}
		plural := s.at(end+1) == 's' && !unicode.IsLower(s.at(end+2)) // URLs
		if unicode.IsLower(s.text[end-1]) || unicode.IsLower(s.at(end+1)) && !plural {
			break
		}
	}
	return end
}

func (s *scanner) at(i int) rune {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

// spaced reports whether r belongs to a word in a script that puts spaces between words.
func spaced(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unspaced(r)
}

// unspaced reports whether r belongs to a script whose words cannot be told apart without a
// dictionary. Korean has spaces, but joins particles to its words.
func unspaced(r rune) bool {
	const thai = 0xE00 // the first such script
	return r >= thai && !unicode.IsPunct(r) && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana,
		unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

// plain returns text without accents, vowel points or invisible characters, and with
// ligatures and full-width forms spelled out.
func plain(text string) []rune {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return []rune(text)
	}
	return []rune(norm.NFC.String(strings.Map(func(r rune) rune {
		const accents, accentsEnd, variation, variationEnd = 0x300, 0x36F, 0xFE00, 0xFE0F
		switch {
		case r < utf8.RuneSelf:
			return r
		case accents <= r && r <= accentsEnd, variation <= r && r <= variationEnd, unicode.Is(unicode.Cf, r):
			return -1
		case 0x591 <= r && r <= 0x6FF && unicode.Is(unicode.Mn, r): // Hebrew and Arabic
			return -1
		case r == utf8.RuneError:
			return ' '
		}
		return r
	}, norm.NFKD.String(strings.ReplaceAll(text, "™", " ")))))
}

// lower also respells the letters that Unicode does not treat as accented but people type without their stroke.
func lower(word []rune) string {
	var b strings.Builder
	for _, r := range word {
		switch r = unicode.ToLower(r); r {
		case 'ß':
			b.WriteString("ss")
		case 'æ':
			b.WriteString("ae")
		case 'œ':
			b.WriteString("oe")
		case 'ø':
			b.WriteByte('o')
		case 'ł':
			b.WriteByte('l')
		case 'đ':
			b.WriteByte('d')
		case 'ı':
			b.WriteByte('i')
		case 'ς':
			b.WriteRune('σ')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
