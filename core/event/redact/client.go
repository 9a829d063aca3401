package redact

import (
	"slices"
	"strings"
	"sync"
)

// A client is a program that takes a secret without naming it.
type client struct {
	programs wordList // or a subcommand
	flags    []string // whose value is a password, attached or as the next word
	attached []string // whose value is a password only if it is attached
	logins   []string // whose value is a user, one of ":%,", and a password
	pairs    []string // whose value is a name, "=" and a secret
	cookies  []string
	// last is set if the last of two or more arguments is a password.
	last bool
	// first reads the secrets in the argument that comes first, after any flags.
	first func(s string, i int) []Span
}

var clients = []client{
	{programs: " mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mariadb-admin 7z 7za rar unrar ", attached: []string{"-p"}},
	{programs: " login sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell twine rabbitmqadmin ", flags: []string{"-p"}},
	{programs: " sqlcmd bcp osql isql mosquitto_pub mosquitto_sub ipmitool zip unzip ", flags: []string{"-P"}}, //nolint:misspell // It is the name of the program.
	{programs: " redis-cli valkey-cli redis-benchmark ", flags: []string{"-a"}},
	{programs: " ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password add-internet-password ", flags: []string{"-w"}},
	{programs: " ssh-keygen ", flags: []string{"-N", "-P"}},
	{programs: " openssl nuget ", flags: []string{"-k", "-K"}},
	{programs: " doctl ", flags: []string{"-t"}},
	{programs: " secret ", flags: []string{"-b", "--body"}, pairs: []string{"--from-literal"}},
	{programs: " curl ", logins: []string{"-u", "-U", "--user", "--proxy-user"}, cookies: []string{"-b"}},
	{programs: " http https xh ", logins: []string{"-a", "--auth"}},
	{programs: " smbclient rpcclient lftp ", logins: []string{"-U", "-u", "--user"}},
	{programs: " htpasswd add_user change_password ", last: true},
	{programs: " sqlplus sqlldr expdp impdp ", first: oraclePassword},
	{programs: " ConvertTo-SecureString ", first: quotedPassword},
}

// stdinReaders take a password from the echo that is piped into them.
var stdinReaders = []string{"--password-stdin", "--with-token", "--passphrase-fd", "sudo -S", "chpasswd", "secret create", "secret put"}

// clientArguments finds the passwords on the command lines of common clients.
func clientArguments(s string) []Span {
	var found []Span
	var current *client
	var arguments []Span // of the current client
	done := 0
	for word := range runs(s, isVisible) {
		if word.Start < done {
			continue
		}
		argument := word.of(s)
		var secrets []Span
		switch {
		case argument == "|" || argument == "&&" || argument == "||":
			current = nil
		case argument == "echo" || argument == "printf":
			secrets = pipedPassword(s, word.End)
		case strings.HasPrefix(argument, "pass:") && strings.HasPrefix(s[skipBack(s, max(word.Start-1, 0), isVisible):], "-pass"):
			secrets = passwordAt(s, word.Start+len("pass:"))
		case current != nil && argument[0] == '-':
			secrets = current.flagValue(s, word)
		case current != nil && current.first != nil:
			secrets = current.first(s, word.Start)
			current = nil
		case current != nil && current.last:
			arguments = append(arguments, word)
		default:
			if named := clientNamed(argument); named != nil && (current == nil || !current.takesLogin()) {
				current = named
				arguments = nil
			}
		}
		endsCommand := at(s, skip(s, word.End, isBlank)) == '\n' && argument != `\` || strings.HasSuffix(argument, ";")
		if current != nil && endsCommand {
			if last := len(arguments) - 1; last > 0 && isSecret(password, inCode, readValue(s, arguments[last].Start).of(s)) {
				secrets = append(secrets, passwordAt(s, arguments[last].Start)...)
			}
			current = nil
		}
		for _, secret := range secrets {
			found = append(found, secret)
			done = secret.End
		}
	}
	return found
}

// takesLogin marks the clients whose arguments are URLs, where "/login" names no subcommand.
func (c *client) takesLogin() bool { return len(c.logins) > 0 }

var clientsByProgram = sync.OnceValue(func() map[string]*client {
	byProgram := map[string]*client{}
	for i := range clients {
		for program := range strings.FieldsSeq(string(clients[i].programs)) {
			byProgram[program] = &clients[i]
		}
	}
	return byProgram
})

// clientNamed returns the client that a word runs, or nil. A folder or a quote may come before its name.
func clientNamed(word string) *client {
	word = strings.TrimSuffix(word, ".exe")
	return clientsByProgram()[word[skipBack(word, len(word), func(b byte) bool { return isNameByte(b) || b == '.' }):]]
}

// flagValue returns the secrets in the value of the flag that word is, or begins with.
func (c *client) flagValue(s string, word Span) []Span {
	flag, _, _ := strings.Cut(word.of(s), "=")
	known := slices.Concat(c.flags, c.attached, c.logins, c.pairs, c.cookies)
	start := word.Start + len(flag)
	if last := "-" + flag[len(flag)-1:]; all(flag[1:], isLetter) && slices.Contains(c.logins, last) {
		flag = last // It ends a group of short flags, as in "curl -sSu".
	} else if !slices.Contains(known, flag) {
		flag = flag[:min(len(flag), len("-p"))]
		start = word.Start + len(flag)
	}
	isAttached := start < word.End
	if !isAttached {
		start = skip(s, start, isBlank)
	} else if s[start] == '=' {
		start++
	}
	switch {
	case slices.Contains(c.flags, flag), isAttached && slices.Contains(c.attached, flag):
		return passwordAt(s, start)
	case slices.Contains(c.logins, flag):
		return loginPassword(s, readValue(s, start).Span)
	case slices.Contains(c.pairs, flag):
		nameEnd := skip(s, start, func(b byte) bool { return isNameByte(b) || isQuote(b) || b == '.' })
		if at(s, nameEnd) == '=' {
			return passwordAt(s, nameEnd+1)
		}
	case slices.Contains(c.cookies, flag):
		values, _ := cookieValues(s, start)
		return values
	}
	return nil
}

func passwordAt(s string, i int) []Span {
	v := readValue(s, i)
	candidate := v.of(s)
	isPorts := all(candidate, func(b byte) bool { return isDigit(b) || isOneOf(b, ":.") }) && (len(candidate) < minWord || strings.Contains(candidate, ":"))
	if isPorts || at(s, i) == '-' || !isSecret(password, inShell, candidate) {
		return nil
	}
	return []Span{v.whole(s)}
}

func quotedPassword(s string, i int) []Span {
	if !isQuote(s[i]) {
		return nil
	}
	return passwordAt(s, i)
}

// oraclePassword reads user/password@database, whose last part may be left out.
func oraclePassword(s string, i int) []Span {
	login := readValue(s, i)
	user, rest, _ := strings.Cut(login.of(s), "/")
	password, _, _ := strings.Cut(rest, "@")
	if user == "" || password == "" || isStandIn(password) {
		return nil
	}
	start := login.Start + len(user) + 1
	return []Span{{start, start + len(password)}}
}

func loginPassword(s string, login Span) []Span {
	text := login.of(s)
	sign := strings.IndexAny(text, ":%,")
	switch {
	case sign < 0 || sign == len(text)-1:
		// Some services take a token as the user, with no password.
		if isSecret(token, inProse, text) {
			return []Span{login}
		}
	case !isStandIn(text[sign+1:]):
		return []Span{{login.Start + sign + 1, login.End}}
	}
	return nil
}

// pipedPassword returns what the echo that ends at i prints, if that goes to a program that reads a password.
func pipedPassword(s string, i int) []Span {
	line, _, _ := strings.Cut(s[i:min(i+2*maxValue, len(s))], "\n")
	printed, reader, isPiped := strings.Cut(line, " | ")
	if !isPiped || !containsAny(reader, stdinReaders...) {
		return nil
	}
	return passwordAt(s, i+skipBack(printed, len(printed), isVisible))
}
