package redact

import "strings"

// A tag is <private> or </private>, in any case.
type tag struct {
	Span
	closes bool
}

// withoutPrivate removes <private> elements, nested ones too. One left open hides the rest.
func withoutPrivate(s string) string {
	tags := privateTags(s)
	if len(tags) == 0 {
		return s
	}
	var out strings.Builder
	depth := 0
	from := 0
	for i, t := range tags {
		isClosed := i+1 < len(tags) && tags[i+1].closes
		switch {
		case t.closes && depth > 0:
			depth--
			from = t.End
		case t.closes, !isClosed && isCode(s, t):
		default:
			if depth++; depth == 1 {
				out.WriteString(s[from:t.Start] + privateMark)
			}
		}
	}
	if depth == 0 {
		out.WriteString(s[from:])
	}
	return out.String()
}

// isCode reports whether an opening tag reads as a type's argument, as in Map<Private>, or is quoted as code.
func isCode(s string, t tag) bool {
	before := at(s, t.Start-1)
	followsType := isWordByte(before) || strings.HasSuffix(s[:t.Start], "::")
	isTypeArgument := followsType && t.of(s) == "<Private>"
	isQuoted := isQuote(before) && at(s, t.End) == before
	return isTypeArgument || isQuoted
}

func privateTags(s string) []tag {
	const name = "private"
	var tags []tag
	for start := range len(s) {
		if s[start] != '<' {
			continue
		}
		closes := at(s, start+1) == '/'
		i := start + 1
		if closes {
			i++
		}
		if !strings.EqualFold(s[i:min(i+len(name), len(s))], name) {
			continue
		}
		if i = skip(s, i+len(name), isSpace); at(s, i) == '>' {
			tags = append(tags, tag{Span{start, i + 1}, closes})
		}
	}
	return tags
}
