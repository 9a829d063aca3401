package redact

import (
	"strings"

	"github.com/google/uuid"
)

// looksChosen reports whether value has what people put in a password, and not in a word or an identifier.
func looksChosen(value string) bool {
	value = withoutTerms(value)
	if !has(value, isLetter) {
		return len(value) >= minWord && all(value, isDigit)
	}
	if strings.ContainsAny(strings.Trim(value, "&*!?@#"), "!@#$%^&*+~") {
		return true
	}
	value = strings.TrimRight(value, "!?#*@")
	number := value[skipBack(value, len(value), isDigit):]
	stem := strings.TrimSuffix(value, number)
	isIdentifier := len(number) == 1 && len(pieces(stem)) > 1
	endsInNumber := number != "" && !sizes.has(number) && !isIdentifier
	return endsInNumber || hasLeet(value)
}

// sizes are the numbers that end the names of types and algorithms.
const sizes wordList = " 8 16 32 64 128 256 384 512 1024 2048 4096 "

// hasLeet reports whether digits stand for letters in a word, as in "s3cret".
func hasLeet(value string) bool {
	value = withoutTerms(value)
	for number := range runs(value, isDigit) {
		if isLower(at(value, number.End)) {
			return true
		}
	}
	return false
}

// terms are technical words whose digits would make them look like a password.
const terms wordList = " argon2 argon2i argon2d argon2id pbkdf2 base64url base58 oauth2 k8s i18n e2e p2p 2fa secp256k1 secp256r1 ed25519 x25519" +
	" s3 ec2 md5 sha1 v1 v2 v3 v4 x509 pkcs1 pkcs12 auth0 web3 web3auth chacha20 poly1305 "

func withoutTerms(value string) string {
	var out strings.Builder
	done := 0
	for word := range runs(value, isAlphanumeric) {
		if terms.has(word.of(value)) {
			out.WriteString(value[done:word.Start] + "term")
			done = word.End
		}
	}
	return out.String() + value[done:]
}

// isGenerated reports whether value looks random: letters and digits alternate, or its letters make no words.
func isGenerated(value string) bool {
	value = withoutTerms(value)
	for word := range runs(value, isAlphanumeric) {
		if alternates(word.of(value)) {
			return true
		}
	}
	var inWords, inOthers, others int
	for _, piece := range pieces(value) {
		if isWord(piece) {
			inWords += len(piece)
			continue
		}
		inOthers += len(piece)
		others++
	}
	const manyPieces = 4
	hasEnough := others >= manyPieces || inOthers >= minGenerated
	isChopped := others >= manyPieces || others >= 2 && len(value) < 4*len(pieces(value))
	isScrambled := len(value) >= minGenerated && isChopped && all(value, isLetter)
	makesNoWords := hasEnough && 2*inOthers > inWords
	return (makesNoWords || isScrambled) && has(value, isLetter) && !isDated(value)
}

// alternates reports whether three numbers stand among the letters of one word.
func alternates(word string) bool {
	numbers := 0
	for range runs(word, isDigit) {
		numbers++
	}
	return numbers >= 3
}

// isDated reports whether value begins as a date does.
func isDated(value string) bool {
	return len(value) >= len("2006-01-02") && all(value[:4], isDigit) && value[4] == '-' && value[7] == '-'
}

// isWord reports whether a piece of an identifier could be said aloud.
func isWord(piece string) bool {
	const maxConsonants = 4
	if len(piece) < 3 {
		return shortWords.has(piece)
	}
	vowels, consonants := 0, 0
	for _, letter := range []byte(strings.ToLower(piece)) {
		if isOneOf(letter, "aeiouy") {
			vowels++
			consonants = 0
		} else if consonants++; consonants > maxConsonants {
			return false
		}
	}
	return vowels > 0
}

const shortWords wordList = " id to of in on is by or as at db my no up io ui "

func isHashOrUUID(value string) bool {
	isHash := (len(value) == 40 || len(value) == 64) && strings.Trim(value, "0123456789abcdef") == ""
	return isHash || len(value) == 36 && uuid.Validate(value) == nil
}
