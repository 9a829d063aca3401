package redact

import (
	"slices"
	"strconv"
	"strings"
)

// A setting is how surely the place of a value makes it data, and not code or prose.
type setting int

const (
	// inProse is after a space, a comma or "is".
	inProse setting = iota
	// inCode is unquoted after ":" or "=", where an expression or a type may stand.
	inCode
	// inConfig is inCode, with the name and the value alone on their line.
	inConfig
	// inQuotes is a string in code or data, or the text of an XML element.
	inQuotes
	// inShell is after NAME=, a flag, or a field of a URL or a connection string.
	inShell
)

const (
	minPassword  = 4
	minWord      = 6 // of a password that nothing but its place tells from a word
	minToken     = 8
	minGenerated = 16
)

const (
	// stockValues stand where a secret would, in code, help texts and messages.
	stockValues wordList = " true false null none nil undefined empty string boolean number integer object unknown bytes buffer varchar text" +
		" required optional hidden masked redacted missing invalid incorrect correct expired enabled disabled default inherit include" +
		" password secret token hashed encrypted changed option argument parameter instead before prompt stdin bearer basic write read "
	// placeholderWords begin a value that the reader is to replace.
	placeholderWords wordList = " your insert replace enter example placeholder "
)

// isSecret tells a secret from what else may follow a name of this kind.
func isSecret(k kind, where setting, value string) bool {
	switch {
	case k == ordinary, len(value) < minPassword, isPlaceholder(value), isPath(value), isVersion(value), isPattern(value):
		return false
	case k != password && isConstant(value):
		return false
	case where != inQuotes && isExpression(value, where):
		return false
	case where == inProse && isAssignment(value):
		return false
	case k == possibleKey:
		isID := isHashOrUUID(value[strings.LastIndexByte(value, ':')+1:])
		return len(value) >= minGenerated && !strings.ContainsAny(value, ` \`) && isGenerated(value) && !isID
	case k == token:
		return isToken(where, value)
	}
	return isPassword(where, value)
}

func isToken(where setting, value string) bool {
	switch {
	case len(value) < minToken, has(value, isSpace):
		return false
	case all(value, isDigit):
		return len(value) >= minGenerated || where == inShell && len(value) > minToken
	case where == inProse:
		return len(value) >= minToken+minPassword && isGenerated(value)
	case isGenerated(value):
		return true
	case where == inShell:
		// TOKEN_KEY=auth_token names a place, and CACHE_KEY=user-profile is two words.
		return looksChosen(value) || all(value, isLetter) && len(value) >= minToken+minPassword
	}
	return looksChosen(value) && !mentionsSecret(value)
}

func isPassword(where setting, value string) bool {
	switch {
	case where == inShell:
		return true
	case where == inQuotes:
		return !isMessage(value)
	case len(value) < minWord:
		return false
	case isGenerated(value), looksChosen(value):
		return true
	case where == inConfig:
		isIdentifier := strings.Contains(value, "_") || has(value, isUpper) || has(value, isDigit)
		return all(value, isNameByte) && !isIdentifier && !mentionsSecret(value)
	}
	return false
}

// isMessage reports whether a string after a password's name is a form's label, an error or another name.
func isMessage(value string) bool {
	if !has(value, isSpace) {
		isName := !has(value, isDigit) && all(value, func(b byte) bool { return isWordByte(b) || b == '.' })
		return isName && len(pieces(value)) > 1 && mentionsSecret(value)
	}
	return isUpper(value[0]) && !has(value, isDigit) || mentionsSecret(value)
}

func isPlaceholder(value string) bool {
	if rest, isMarked := strings.CutPrefix(value, secretMark); isMarked {
		// Older rules stopped at a secret's first punctuation, and stored the rest.
		return !isOneOf(at(rest, 0), "!#$%^*@") || !has(rest, isAlphanumeric) || has(rest, isSpace)
	}
	if hasAnyPrefix(value, privateMark, "[withheld") || containsAny(value, "...", "…", "***", "xxxx", "XXXX") || isTemplate(value) {
		return true
	}
	first, last := value[0], value[len(value)-1]
	isEnclosed := slices.Contains([]string{"<>", "{}", "[]", "()", "%%"}, string([]byte{first, last}))
	if isEnclosed && !isGenerated(value) {
		return true
	}
	name := strings.TrimPrefix(value[1:], "env:")
	isReference := isOneOf(first, "$%") && all(name, isWordByte) && (isVariable(name) || !looksChosen(name) && !isGenerated(name))
	words := pieces(value)
	return isReference || len(words) == 0 || stockValues.has(value) || len(words) > 1 && placeholderWords.has(words[0])
}

// isTemplate reports whether a part of value is filled in later. A generated password may have the same signs by chance.
func isTemplate(value string) bool {
	openings := []string{"${", "{{", "$(", "#{"}
	return hasAnyPrefix(value, openings...) || containsAny(value, openings...) && !isGenerated(value)
}

// isAssignment reports whether value is a field of its own, with a name.
func isAssignment(value string) bool {
	name, _, found := strings.Cut(strings.TrimRight(value, "="), "=")
	return found && all(name, isWordByte) && !isGenerated(name)
}

// isPattern reports whether value is a regular expression, by its anchor or its classes.
func isPattern(value string) bool {
	hasClass := strings.Contains(value, "[") && containsAny(value, "a-z", "A-Z", "0-9", `\w*`, `\w+`, `\d+`, `\s*`, `\s+`)
	return hasClass || strings.HasPrefix(value, "/^")
}

// isConstant reports whether value is a number of up to 32 bits in hexadecimal, as flags and magic numbers are.
func isConstant(value string) bool {
	_, err := strconv.ParseUint(value, 0, 32)
	return err == nil && strings.HasPrefix(value, "0x")
}

// isVersion reports whether value begins with three numbers, as that of a package named for tokens does.
func isVersion(value string) bool {
	if alias, isAlias := strings.CutPrefix(value, "npm:"); isAlias {
		value = alias[strings.LastIndexByte(alias, '@')+1:]
	}
	numbers := strings.SplitN(strings.TrimLeft(value, "^~>=v"), ".", 3)
	return len(numbers) == 3 && all(numbers[0]+numbers[1], isDigit) && isDigit(at(numbers[2], 0)) && len(numbers[0]) < minPassword
}

// isPath reports whether value is a file or a URL. Base64 has slashes too, but no words between them.
func isPath(value string) bool {
	if scheme, _, found := strings.Cut(value, "://"); found && all(scheme, isNameByte) {
		return true
	}
	isPathByte := func(b byte) bool { return isNameByte(b) || isOneOf(b, `./\~:@$*`) }
	if !all(value, isPathByte) {
		return false
	}
	if hasAnyPrefix(value, "~/", "./", "../", "/tmp/", "/run/", "/var/", "/home/", "/Users/", "/private/", "arn:") || strings.HasPrefix(value[1:], `:\`) {
		return true
	}
	file, _, _ := strings.Cut(value, ":") // A line number may follow.
	dot := strings.LastIndexByte(file, '.')
	hasExtension := dot >= 0 && extensions.has(file[dot+1:])
	return hasExtension || strings.Contains(value, "/") && !isGenerated(value)
}

const extensions wordList = " go rs py rb js jsx ts tsx mjs java kt cs php c h cpp sh sql md txt json yaml yml toml xml html ini conf env pem key crt p12 jks "

// isExpression reports whether value is code: a product, a call, an index, a generic type or a member.
func isExpression(value string, where setting) bool {
	if where == inShell && goesOnAfterBracket(value) {
		return false
	}
	factor, operand, _ := strings.Cut(value, "*")
	if where == inCode && all(factor, isDigit) && operand != "" && all(operand, isLetter) && !isGenerated(operand) {
		return true
	}
	code := strings.TrimLeft(strings.ReplaceAll(value, "->$", "->"), "&*!([{$@:")
	end := skip(code, 0, func(b byte) bool { return isWordByte(b) || isOneOf(b, ".:?!->") })
	head := code[:end]
	if head == "" || isDigit(head[0]) || strings.ContainsAny(code, "#^~") {
		return false
	}
	for name := range runs(head, isWordByte) {
		if name.End-name.Start >= minToken && isGenerated(name.of(head)) {
			return false
		}
	}
	if isOneOf(at(code, end), "(<[{") {
		return !hasLeet(head)
	}
	isMember := end == len(code) && containsAny(strings.TrimRight(head, ".:"), ".", "::", "->")
	if where == inShell {
		return isMember && mentionsSecret(head)
	}
	return isMember && (mentionsSecret(head) || !looksChosen(strings.NewReplacer("?.", ".", "!.", ".").Replace(head)))
}

// goesOnAfterBracket reports whether a letter or a digit follows a closing parenthesis, as it does in no call.
func goesOnAfterBracket(value string) bool {
	_, rest, _ := strings.Cut(value, ")")
	return isAlphanumeric(at(rest, 0))
}
