package redact

import "strings"

// maxColumnBytes is the longest list of columns that is read.
const maxColumnBytes = 1000

// insertedValues finds the strings that SQL's INSERT puts in a column whose name calls them secret.
func insertedValues(s string) []Span {
	if !containsAny(s, "VALUES", "values") {
		return nil
	}
	var found []Span
	done := 0
	for word := range runs(s, isLetter) {
		if word.Start < done || !strings.EqualFold(word.of(s), "values") {
			continue
		}
		kinds := columnKinds(s[max(word.Start-maxColumnBytes, done):word.Start])
		done = word.End
		for open := skip(s, done, isSpace); len(kinds) > 0 && at(s, open) == '('; {
			var secrets []Span
			secrets, done = rowSecrets(s, open, kinds)
			found = append(found, secrets...)
			open = skip(s, done, func(b byte) bool { return isSpace(b) || b == ',' })
		}
	}
	return found
}

// columnKinds judges the names in the parentheses that s ends with.
func columnKinds(s string) []kind {
	list, isClosed := strings.CutSuffix(strings.TrimSpace(s), ")")
	open := strings.LastIndexByte(list, '(')
	if !isClosed || open < 0 {
		return nil
	}
	var kinds []kind
	for column := range strings.SplitSeq(list[open+1:], ",") {
		kinds = append(kinds, kindOf(strings.Trim(column, " \t\n\\\"`[]")))
	}
	return kinds
}

// rowSecrets reads the row whose parenthesis is at open, and returns where it ends.
func rowSecrets(s string, open int, kinds []kind) (found []Span, end int) {
	column := 0
	depth := 0
	for i := open; i < len(s); i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return found, i + 1
			}
		case ',':
			if depth == 1 {
				column++
			}
		case '\'':
			v := readValue(s, i)
			if !v.isQuoted {
				continue
			}
			// Of a call, as in crypt('…', gen_salt('bf')), only the first level holds the secret.
			if column < len(kinds) && depth <= 2 && isSecret(kinds[column], inQuotes, v.of(s)) {
				found = append(found, v.Span)
			}
			i = v.End
		}
	}
	return found, len(s)
}
