package redact

import (
	"cmp"
	"slices"
	"strings"
)

// A kind says what a name calls its value. The higher it is, the less the value has to look like a secret.
type kind int

const (
	ordinary kind = iota
	// possibleKey may be a secret or an index, as in "key" and "TOKEN_CACHE". Only a generated value counts.
	possibleKey
	// token is a secret that a program makes.
	token
	// password is a secret that a person may have chosen.
	password
)

const (
	passwordWords wordList = " password passwords passwd passphrase passcode pwd pw pass secret pepper "
	tokenWords    wordList = " token tokens credential credentials creds auth authorization bearer jwt pat psk secrets "
	keyWords      wordList = " key keys sig sessionid jsessionid phpsessid sessid salt "

	// secretKeys are the words that make a key a secret.
	secretKeys wordList = " api access private priv secret auth signing encryption master license licence account client shared app" +
		" application subscription admin service hmac deploy session consumer "
	// openKeys are the words that make a key or a token no secret.
	openKeys wordList = " public pub publishable cache primary foreign sort partition idempotency host object row page next cursor continuation max "
	// aboutSecrets are last words that make a name's value a fact about a secret.
	aboutSecrets wordList = " id ids name names file path dir url uri endpoint type length size count fingerprint arn ref address" +
		" email user username host backend provider algorithm chars prefix pattern regex ttl ms seconds expiry timeout limit "
	// identifiers are those of them whose values look generated.
	identifiers wordList = " id ids name names fingerprint arn ref address prefix chars "
	// variants are last words that leave a name's meaning as it is.
	variants wordList = " base data value string str hex b v raw plain prod production staging dev test live old new confirmation "
)

// kindOf judges a variable, a field, a flag or a header by the words in its name.
func kindOf(name string) kind {
	const longestName = 100
	if len(name) > longestName || !mayNameSecret(name) {
		return ordinary
	}
	words := pieces(name)
	for len(words) > 1 && (isDigit(words[len(words)-1][0]) || variants.has(words[len(words)-1])) {
		words = words[:len(words)-1]
	}
	last := len(words) - 1
	isSecretID := last > 0 && strings.EqualFold(words[last-1]+words[last], "secretid")
	strongest := ordinary
	if isVariable(name) && !identifiers.has(words[last]) && hasSecretWithin(words) {
		strongest = possibleKey
	}
	if aboutSecrets.has(words[last]) && !isSecretID {
		return strongest
	}
	for i, word := range words {
		previous := ""
		if i > 0 {
			previous = words[i-1]
		}
		k := kindOfWord(previous, strings.ToLower(word))
		if k == possibleKey && isVariable(name) {
			k = token
		}
		switch {
		case i == last:
		case isVariable(name) && !strings.EqualFold(word, "auth"):
			k = min(k, token)
		default:
			k = min(k, possibleKey)
		}
		strongest = max(strongest, k)
	}
	return strongest
}

// hasSecretWithin reports whether KEY, SECRET, TOKEN or PASSWORD is anywhere in a variable's words, as in MAPSKEY, and is not called open.
func hasSecretWithin(words []string) bool {
	previous := ""
	for _, word := range words {
		for _, part := range []string{"KEY", "SECRET", "TOKEN", "PASSW"} {
			before, _, found := strings.Cut(word, part)
			if found && !openKeys.has(cmp.Or(before, previous)) {
				return true
			}
		}
		previous = word
	}
	return false
}

// kindOfWord also knows words that were run together, as in PGPASSWORD and apikey.
func kindOfWord(previous, word string) kind {
	switch {
	case passwordWords.has(word), hasAnySuffix(word, "password", "passwd", "secret", "storepass", "keypass", "requirepass", "sshpass", "dbpass"):
		return password
	case openKeys.has(previous):
		return ordinary
	case tokenWords.has(word), hasAnySuffix(word, "token", "masterauth"):
		return token
	case word == "key" && secretKeys.has(previous), strings.HasSuffix(word, "key") && secretKeys.has(strings.TrimSuffix(word, "key")):
		return token
	case keyWords.has(word), word == "signature" && strings.EqualFold(previous, "amz"):
		return possibleKey
	}
	return ordinary
}

// mayNameSecret spares most words the work of kindOf. It looks for three letters of each word in the lists.
func mayNameSecret(name string) bool {
	const lowerCase = 0x20
	var last [3]byte
	for i := range len(name) {
		last = [3]byte{last[1], last[2], name[i] | lowerCase}
		switch string(last[:]) {
		case "key", "tok", "pas", "sec", "aut", "cre", "bea", "jwt", "pat", "psk", "sig", "ses", "sal", "pep":
			return true
		}
		if string(last[1:]) == "pw" {
			return true
		}
	}
	return false
}

// isVariable reports whether a name is written as those of the environment are.
func isVariable(name string) bool { return !has(name, isLower) }

// hasOtherSense reports whether a password's name is as often something else: a compiler's pass, or the working directory.
func hasOtherSense(name string) bool {
	words := pieces(name)
	isShort := slices.ContainsFunc(words, wordList(" pass pw pwd pepper ").has)
	return isShort && (len(words) == 1 || !isVariable(name))
}

// mentionsSecret reports whether a value has a word such as "token" in it, as the name of one would.
func mentionsSecret(value string) bool {
	return slices.ContainsFunc(pieces(value), func(word string) bool { return kindOfWord("", strings.ToLower(word)) != ordinary })
}
