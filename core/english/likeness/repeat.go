package likeness

import (
	"slices"
	"strings"
)

// A wording is a summary reduced to what it says, in order. Only words
// that can never change a claim are left out.
type wording struct {
	stems []string
	// loose means that it has a copula, and so may be another's passive.
	loose bool
	// rigid means that any change of order may change the claim, as in a list or a sequence.
	rigid bool
}

// repeats reports whether newer says nothing but what older does. Older may add its reason.
func repeats(newer, older []word) bool {
	a := reduce(newer)
	reason := slices.IndexFunc(older, func(w word) bool { return w.text == "because" })
	return a.same(reduce(older)) || reason > 0 && a.same(reduce(older[:reason]))
}

func reduce(words []word) (r wording) {
	numbers, negators := 0, 0
	for i, w := range words {
		r.rigid = r.rigid || (orderWord + "|and|or|but|instead|without").Is(w.text) || (w.pause || w.stop) && i < len(words)-1
		if w.numeric() {
			numbers++
		}
		if negator.Is(w.text) {
			negators++
		}
		switch {
		case w.name && w.text != "i" && len(w.text) == 1, // plan A
			negators > 0 && quantifier.Is(w.text), negators == 0 && w.text == "any": // "not all" is not "none", nor "any" "all"
			r.stems = append(r.stems, w.exact)
		case w.text == "is":
			r.loose = true
		case w.text == "use" && i > 0 && words[i-1].text == "not", filler.Is(w.text): // "avoid X" is "do not use X"
		case w.text == "live", (w.text == "go" || w.text == "goes") && !w.name:
			r.stems = append(r.stems, "live")
		default:
			r.stems = append(r.stems, uninflected(w.exact))
		}
	}
	r.rigid = r.rigid || numbers > 1 || negators > 1
	return r
}

// uninflected drops a plural or a tense, but no ending that makes another word.
func uninflected(text string) string {
	singular := strings.TrimSuffix(text, "s")
	if slices.ContainsFunc(derivations[:], func(ending string) bool { return strings.HasSuffix(singular, ending) }) {
		return singular
	}
	return stem(text)
}

// same allows one run of words to move, if it is a phrase such as "in UTC" or the verb of a passive.
// "The API calls the worker" is not "the worker calls the API", nor "copy A to B" "copy B to A".
func (r wording) same(other wording) bool {
	a, b := r.stems, other.stems
	if len(a) == 0 || slices.Equal(a, b) {
		return len(a) > 0
	}
	if r.rigid || other.rigid || !slices.Equal(governed(a), governed(b)) {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := 1; i < len(a); i++ {
		if slices.Equal(slices.Concat(a[i:], a[:i]), b) && (r.loose != other.loose || preposition.Is(a[0]) || preposition.Is(a[i])) {
			return true
		}
	}
	return false
}

// governed returns each preposition with the word after it, sorted.
func governed(stems []string) (pairs []string) {
	for i, s := range stems {
		if preposition.Is(s) {
			pairs = append(pairs, strings.Join(stems[i:min(i+2, len(stems))], " "))
		}
	}
	slices.Sort(pairs)
	return pairs
}
