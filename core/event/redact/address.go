package redact

import "strings"

// addressPasswords finds the passwords that have no name, but a place in a URL or a connection string.
func addressPasswords(s string) []Span {
	if !containsAny(s, "@", ":5432:", ":*:") {
		return nil
	}
	var found []Span
	for word := range runs(s, func(b byte) bool { return isVisible(b) && !isQuote(b) }) {
		for _, secret := range passwordsIn(word.of(s)) {
			if secret.End > secret.Start && !isStandIn(secret.of(word.of(s))) {
				found = append(found, Span{word.Start + secret.Start, word.Start + secret.End})
			}
		}
	}
	return found
}

// isStandIn is isPlaceholder for a place where even a short word is a password.
func isStandIn(password string) bool {
	return isPlaceholder(password[:min(len(password), maxValue)]) || wordList(" pass pwd pw ").has(password)
}

func passwordsIn(word string) []Span {
	if !strings.Contains(word, "@") || strings.Contains(word, ":5432:") {
		return []Span{pgpassPassword(word)}
	}
	parts := strings.SplitAfter(word, "://")
	if len(parts) == 1 {
		return []Span{barePassword(word)}
	}
	var found []Span
	start := len(parts[0])
	for _, part := range parts[1:] {
		secret := urlPassword(part)
		found = append(found, Span{start + secret.Start, start + secret.End})
		start += len(part)
	}
	return found
}

// urlPassword reads what follows "://". People leave "@" in a user's name, and any punctuation in a password.
func urlPassword(rest string) Span {
	userEnd := strings.IndexAny(rest, ":/?#[")
	if userEnd < 0 {
		userEnd = len(rest)
	}
	if user, _, found := strings.Cut(rest[:userEnd], "@"); found && len(user) >= minGenerated && isGenerated(user[:min(len(user), maxValue)]) {
		return Span{0, len(user)} // A token alone.
	}
	if at(rest, userEnd) != ':' {
		return Span{}
	}
	start := userEnd + 1
	first := strings.IndexByte(rest[start:], '@')
	portEnd := skip(rest, start, isDigit)
	isPort := portEnd > start && portEnd-start <= len("65535") && isOneOf(at(rest, portEnd), "/?#,;)")
	if first < 0 || isPort || strings.HasPrefix(rest[start+first:], "@sha256:") || at(rest, start+first-1) == '/' {
		return Span{}
	}
	hostEnd := skip(rest, start+first, func(b byte) bool { return !isOneOf(b, "/?") })
	return Span{start, strings.LastIndexByte(rest[:hostEnd], '@')}
}

// barePassword reads user:password@host without a scheme, as Go's MySQL driver and Oracle's write it.
func barePassword(word string) Span {
	const oracle = "jdbc:oracle:thin:"
	end := strings.LastIndexByte(word, '@')
	if i := strings.Index(word[:end], oracle); i >= 0 {
		if slash := strings.IndexByte(word[i:end], '/'); slash >= 0 {
			return Span{i + slash + 1, end}
		}
	}
	colon := strings.IndexByte(word[:end], ':')
	if colon <= 0 || end-colon > maxValue {
		return Span{}
	}
	secret := Span{colon + 1, end}
	host := word[end+1:]
	if hasAnyPrefix(host, "tcp(", "unix(") {
		return secret
	}
	// An image's tag, a package's version and a mail address have the same form.
	hostEnd := skip(host, 0, func(b byte) bool { return isNameByte(b) || b == '.' })
	hasPortOrPath := at(host, hostEnd) == '/' || at(host, hostEnd) == ':' && isDigit(at(host, hostEnd+1))
	isServer := isLetter(at(host, 0)) && hasPortOrPath && !strings.HasPrefix(host, "sha256:")
	if isServer && !strings.Contains(secret.of(word), ":") && isSecret(password, inCode, secret.of(word)) {
		return secret
	}
	return Span{}
}

// pgpassPassword reads a line of PostgreSQL's password file: host:port:database:user:password.
func pgpassPassword(word string) Span {
	const count = 5
	if strings.Count(word, ":") < count-1 {
		return Span{}
	}
	fields := strings.SplitN(word, ":", count)
	if fields[1] != "5432" && fields[1] != "*" || isDigit(at(fields[2], 0)) || fields[3] == "*" && fields[2] == "*" {
		return Span{}
	}
	return Span{len(word) - len(fields[count-1]), len(word)}
}
