//go:build ui

package ui

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
)

func TestOnlyThePageIsAnswered(t *testing.T) {
	s := newSite(t)
	id := s.propose("rule", "Deploy on Mondays", nil)
	address, _, _ := s.serve()
	other, _, _ := s.serve()
	own, err := url.Parse(address)
	must(t, err)
	origin, otherToken := "http://"+own.Host, other[strings.LastIndex(other[:len(other)-1], "/"):]
	if own.Hostname() != "127.0.0.1" || len(own.Path) < 26 || own.Path == otherToken {
		t.Fatalf("the addresses are %s and %s", address, other)
	}
	for _, c := range []struct {
		name, method, address, host, origin string
		want                                int
	}{
		{name: "the page", method: "GET", address: address, want: 200},
		{name: "no last slash", method: "GET", address: strings.TrimSuffix(address, "/"), want: 200},
		{name: "as localhost", method: "GET", address: address, host: "localhost:" + own.Port(), want: 200},
		{name: "no token", method: "GET", address: origin + "/", want: 403},
		{name: "a file with no token", method: "GET", address: origin + "/main.js", want: 403},
		{name: "an act with no token", method: "POST", address: origin + "/api/approve", want: 403},
		{name: "another run's token", method: "POST", address: origin + otherToken + "api/approve", want: 403},
		{name: "a foreign host", method: "POST", address: address + "api/approve", host: "example.com:" + own.Port(), want: 403},
		{name: "a foreign origin", method: "POST", address: address + "api/approve", origin: "https://example.com", want: 403},
		{name: "another port's origin", method: "POST", address: address + "api/approve", origin: "http://127.0.0.1:1", want: 403},
		{name: "an opaque origin", method: "POST", address: address + "api/approve", origin: "null", want: 403},
		{name: "an act by GET", method: "GET", address: address + "api/approve", want: 404},
		{name: "an unknown statement", method: "POST", address: address + "api/forget", origin: origin, want: 404},
		{name: "bad input", method: "POST", address: address + "api/update", origin: origin, want: 422},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, c.address, strings.NewReader(`{"id": "`+id+`"}`))
		must(t, err)
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		response.Body.Close()
		policy := response.Header.Get("Content-Security-Policy")
		if response.StatusCode != c.want || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: status %d, want %d; policy %q", c.name, response.StatusCode, c.want, policy)
		}
	}
	s.expect(id, "status", "proposed")
}

func TestItSaysWhyItCannotStart(t *testing.T) {
	s := newSite(t)
	address, _, _ := s.serve()
	taken, err := url.Parse(address)
	must(t, err)
	refuses := func(s site, port, want string) {
		if out, err := s.ecc("ui", "--no-open", "--port", port).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("--port %s: %v: %s", port, err, out)
		}
	}
	refuses(s, taken.Port(), "choose another --port")
	refuses(s, "70000", "--port")
	bare := site{t: t, dir: t.TempDir()}
	refuses(bare, "0", "ecc setup")
	if made, _ := os.ReadDir(bare.dir); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}
