package redact

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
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

// examples returns the texts in a file of testdata, with their made-up secrets filled in.
func examples(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	fill := strings.NewReplacer("↵", "\n", "$KEY", body(32), "$HEX", "9c1185a5c5e9fc54612808977ee8f548", "$PASS", "Tr0ub4dor-x9Kq",
		"$LINE", body(64), "$PRIVATE", "PRIVATE KEY")
	var texts []string
	for line := range strings.SplitSeq(string(data), "\n") {
		if line != "" && !strings.HasPrefix(line, "# ") {
			texts = append(texts, fill.Replace(line))
		}
	}
	return texts
}

func TestExactlyTheSecretIsRemoved(t *testing.T) {
	secret := regexp.MustCompile(`(?s)⟦.*?⟧`)
	for _, example := range examples(t, "secrets.txt") {
		s := strings.NewReplacer("⟦", "", "⟧", "").Replace(example)
		want := secret.ReplaceAllString(example, secretMark)
		if got := Text(s); got != want {
			t.Errorf("%q became %q", example, got)
		}
		if again := Text(want); again != want {
			t.Errorf("%q changed again, to %q", want, again)
		}
	}
}

func TestOtherTextIsKept(t *testing.T) {
	for _, s := range examples(t, "ordinary.txt") {
		if got := Text(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestRandomTokensAreKnownAsSuch(t *testing.T) {
	const lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	const tries, allowed = 1000, 5
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{digits + "abcdef", lower + digits, upper + digits, lower + upper, lower + upper + digits + "+/", lower + upper + digits + "-_."} {
		for _, label := range []string{"SHOP_KEY=", "token: ", "--api-key ", "password: "} {
			missed := 0
			for range tries {
				value := make([]byte, 32)
				for i := range value {
					value[i] = alphabet[random.IntN(len(alphabet))]
				}
				if value[0] != '-' && strings.Contains(Text(label+string(value)), string(value[8:24])) {
					missed++
				}
			}
			if missed > allowed {
				t.Errorf("after %q, %d of %d tokens of %s were kept", label, missed, tries, alphabet)
			}
		}
	}
}

func TestACommandLabelsTheOneWordThatItPrints(t *testing.T) {
	const hash = "3f786850e387550fdab836ed7e6dc881de23001b"
	for _, c := range [][3]string{
		{"printenv MAPS_KEY", body(32) + "\n", secretMark + "\n"},
		{"gcloud auth print-access-token", body(32), secretMark},
		{"echo $DB_PASSWORD", "hunter2", secretMark},
		{"git rev-parse fix-token", hash, hash},
		{"grep -c password app.go", "12", "12"},
		{"grep -l token *", "lexer2.go", "lexer2.go"},
	} {
		if got := Printed(c[0], c[1]); got != c[2] {
			t.Errorf("the output %q of %q became %q", c[1], c[0], got)
		}
	}
}

func TestClippingPartsNoSecretFromItsName(t *testing.T) {
	filler := strings.Repeat("word ", 40)
	s := filler + `"password": "swordfish" ` + filler + "--token " + body(32) + " " + filler
	for limit := range len(s) {
		if got := Clipped(s, limit); strings.Contains(got, "swordfish") || strings.Contains(got, body(8)) {
			t.Fatalf("at %d: %q", limit, got)
		}
	}
}

func TestALongSecretGoesWhole(t *testing.T) {
	long := strings.Repeat(body(100), 20)
	for _, form := range []string{"TOKEN=%s next", `{"token": "%s"}`, "<token>%s</token>", "docker login -p %s"} {
		if got, want := Text(fmt.Sprintf(form, long)), fmt.Sprintf(form, secretMark); got != want {
			t.Errorf("got %.80q, want %q", got, want)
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
	f.Add("curl -sSu a:b -b c=d x://e:f@g mysql -p\\\n<key>token</key> &quot;pw&quot;: a;Pwd=b c; echo h | sudo -S")
	f.Fuzz(func(t *testing.T, s string) {
		if got := Clipped(s, 200); strings.ToValidUTF8(got, "") != got || strings.Contains(got, "\x1b") {
			t.Errorf("%q became %q", s, got)
		}
	})
}

func TestEveryListedWordNamesASecret(t *testing.T) {
	for word := range strings.FieldsSeq(string(passwordWords + tokenWords + keyWords)) {
		if kindOf(word) == ordinary || kindOf("DB_"+strings.ToUpper(word)) == ordinary {
			t.Errorf("%q is taken for an ordinary name", word)
		}
	}
}
