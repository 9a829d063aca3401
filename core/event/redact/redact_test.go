package redact

import (
	"strings"
	"testing"
)

// body makes up a token at run time, so that no scanner takes this file for a leak.
func body(n int) string { return strings.Repeat("aB3dE5fG7hJ9kL2mN4pQ6rS8tU0vW1xYzC", 5)[:n] }

func TestSecretsAreRemoved(t *testing.T) {
	for _, c := range [][3]string{
		{"token ghp_", body(36), ", thanks"},
		{"(sk-ant-api03-", body(60), ")"},
		{"key=AKIA", strings.ToUpper(body(16)), ""},
		{"npm_", body(36), "."},
		{"AIza", body(35), " is the maps key"},
		{"SG.", body(22) + "." + body(43), ""},
		{"postgres://app:", "hunter2", "@localhost/db"},
		{"redis://:", "p@ss:word", "@localhost"},
		{`curl -H "Authorization: Bearer `, body(20), `" localhost`},
		{"export AWS_SECRET_ACCESS_KEY=", body(20) + "/" + body(19), ""},
		{`{"api_key": "`, body(24), `"}`},
		{"API_TOKEN=", strings.Repeat("0123456789abcdef", 3)[:40], ""},
		{"DB_PASSWORD=", "swordfish", " make run"},
		{"password: '", "correct horse", "'"},
		{"the password is ", "Tr0ub4dor&3", " for now"},
		{"mysql --password=", "swordfish", " shop"},
		{"-----BEGIN RSA PRIVATE KEY-----\n", body(64), "\n-----END RSA PRIVATE KEY-----"},
		{"-----BEGIN PRIVATE KEY-----\r\n", body(64), "\r\n(cut)"},
		{"a <private>", "my salary", "</private> b"},
		{"a <PRIVATE>x <private>y</private> ", "my salary", "</PRIVATE> b"},
		{"left open <private>", "my salary", ""},
		{"ghp_\x1b[1m", body(36), "\x1b[0m"},
	} {
		got := Text(strings.Join(c[:], ""))
		if strings.Contains(got, c[1][len(c[1])-6:]) || strings.Contains(got, c[1][:6]) {
			t.Errorf("%q became %q", c, got)
		}
		if again := Text(got); again != got {
			t.Errorf("%q changed again, to %q", got, again)
		}
	}
}

func TestOtherTextIsKept(t *testing.T) {
	for _, s := range []string{
		"sourcegraph broke at 3f786850e387550fdab836ed7e6dc881de23001b",
		"a linear history, 3f786850e387550fdab836ed7e6dc881de23001b",
		"session 39455aad-624f-48aa-9c8d-e4fc5c26d7ab",
		"key: 39455aad-624f-48aa-9c8d-e4fc5c26d7ab",
		"token := lexer.NextToken()",
		"password: string",
		"the password is hashed before it is stored",
		"password = os.environ['DB']",
		"postgres://app:${DB_PASSWORD}@localhost",
		"http://localhost:8080/a@b",
		"func TestRefreshTokenRotation2(t *testing.T)",
		"the task-management-service-v2 module",
		"List<private_type> and a stray </private>",
	} {
		if got := Text(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestClippingCutsNoSecretInHalf(t *testing.T) {
	filler := strings.Repeat("word ", 100)
	s := filler + "ghp_" + body(36) + " <private>" + filler + "salary</private> " + filler
	for limit := range len(s) {
		if got := Clipped(s, limit); strings.Contains(got, body(4)) || strings.Contains(got, body(36)[32:]) || strings.Contains(got, "salary") {
			t.Fatalf("at %d: %q", limit, got)
		}
	}
}

func TestEveryPatternCompiles(t *testing.T) {
	for _, r := range append(ownRules, scannerRules...) {
		if r.regexp() == nil || len(r.keywords) == 0 {
			t.Errorf("%s would never run", r.name)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("password = 'abcd' <private>x</private> ghp_" + body(36))
	f.Add("--password x")
	f.Fuzz(func(t *testing.T, s string) {
		if got := Clipped(s, 200); strings.ToValidUTF8(got, "") != got || strings.Contains(got, "\x1b") {
			t.Errorf("%q became %q", s, got)
		}
	})
}
