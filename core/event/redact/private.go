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
		case t.closes, !isClosed && isCode(s, t), depth == 0 && isComponent(s, t):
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

// isComponent reports whether an opening tag is JSX: it is spelled as a component, and another one or its children follow.
func isComponent(s string, t tag) bool {
	next := skip(s, t.End, isSpace)
	wrapsComponent := at(s, next) == '<' && isUpper(at(s, next+1)) && isLower(at(s, next+2))
	return t.of(s) == "<Private>" && (wrapsComponent || strings.HasPrefix(s[next:], "{children}"))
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
