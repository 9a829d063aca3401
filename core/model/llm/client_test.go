package llm

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"ecc/internal/config"
)

const key = "key-for-tests"

// endpoint gives its nth request to the nth handler, and fails the test unless each gets one.
func endpoint(t *testing.T, handlers ...http.HandlerFunc) config.Config {
	t.Helper()
	t.Setenv("TEST_KEY", key+"\n")
	next := make(chan http.HandlerFunc, len(handlers))
	for _, handler := range handlers {
		next <- handler
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(next) == 0 || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("unexpected request for %s", r.URL)
			return
		}
		(<-next)(w, r)
	}))
	t.Cleanup(func() {
		if server.Close(); len(next) > 0 {
			t.Errorf("%d requests never came", len(next))
		}
	})
	return config.Config{ModelSeconds: 30, External: config.External{URL: server.URL, Model: "m", KeyEnv: "TEST_KEY"}}
}

func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func completion(content, finish string) http.HandlerFunc {
	return reply(http.StatusOK, fmt.Sprintf(`{"choices": [{"message": {"content": %q}, "finish_reason": %q}]}`, content, finish))
}

// ask returns the answer, or else the error's text.
func ask(t *testing.T, cfg config.Config) string {
	t.Helper()
	var answer struct{ Word string }
	client, err := External(cfg)
	if err == nil {
		err = client.Ask(t.Context(), Question{Schema: json.RawMessage(`{"type": "object"}`)}, &answer)
	}
	if err != nil {
		return err.Error()
	}
	return answer.Word
}

var hello = completion(`{"word": "hello"}`, "stop")

func TestAnswers(t *testing.T) {
	busy := func(wait string) http.HandlerFunc {
		return reply(http.StatusTooManyRequests, "slow down", "Retry-After", wait)
	}
	for want, handlers := range map[string][]http.HandlerFunc{
		"hello":                            {reply(http.StatusBadRequest, "no json_schema"), hello},
		"429 Too Many Requests: slow down": {busy("0"), busy("0"), busy("0"), busy("0")},
		"429":                              {busy("3600")},
		"401 Unauthorized: bad [key]":      {reply(http.StatusUnauthorized, "bad "+key)},
		"307":                              {reply(http.StatusTemporaryRedirect, "", "Location", "/elsewhere")},
		"not answer with a chat":           {reply(http.StatusOK, "<html>")},
		"not the JSON":                     {completion("Sure!", "stop")},
		"cut off":                          {completion(`{"word"`, "length")},
	} {
		if got := ask(t, endpoint(t, handlers...)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRetryAfterIsWaitedOut(t *testing.T) {
	start := time.Now()
	got := ask(t, endpoint(t, reply(http.StatusTooManyRequests, "", "Retry-After", "2"), hello))
	if waited := time.Since(start); got != "hello" || waited < 2*time.Second {
		t.Errorf("got %q after %s", got, waited)
	}
}

func TestSilentEndpointTimesOut(t *testing.T) {
	cfg := endpoint(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	cfg.ModelSeconds = 1
	if got := ask(t, cfg); !strings.Contains(got, "Timeout") {
		t.Errorf("got %q", got)
	}
}

func TestURLAsPeopleWriteIt(t *testing.T) {
	for _, path := range []string{"", "/", "/v1", "/v1/", "/v1/chat/completions"} {
		cfg := endpoint(t, hello)
		if cfg.External.URL += path; ask(t, cfg) != "hello" {
			t.Errorf("%q did not reach the model", path)
		}
	}
}

func TestKeyInPlaceOfItsVariableIsNotRepeated(t *testing.T) {
	cfg := endpoint(t)
	cfg.External.KeyEnv = key
	if got := ask(t, cfg); !strings.Contains(got, "key_env") || strings.Contains(got, key) {
		t.Errorf("got %q", got)
	}
}
