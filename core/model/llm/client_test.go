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

// wanting answers with handler, and fails the test unless the request has one text and lacks the other.
func wanting(t *testing.T, has, lacks string, handler http.HandlerFunc) http.HandlerFunc {
	t.Helper()
	return func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); !strings.Contains(string(body), has) || strings.Contains(string(body), lacks) {
			t.Errorf("want %s and no %s in %s", has, lacks, body)
		}
		handler(w, r)
	}
}

func TestReasoningModelsAnswer(t *testing.T) {
	for name, handlers := range map[string][]http.HandlerFunc{
		"OpenAI": {
			reply(http.StatusBadRequest, `{"error": {"message": "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}}`),
			wanting(t, `"max_completion_tokens"`, `"max_tokens"`,
				reply(http.StatusBadRequest, `{"error": {"message": "Unsupported value: 'temperature' does not support 0 with this model."}}`)),
			wanting(t, `"json_schema"`, `"temperature"`, hello),
		},
		"LM Studio": {
			reply(http.StatusOK, `{"choices": [{"message": {"content": "", "reasoning_content": "{\"word\": \"hello\"}"}, "finish_reason": "stop"}]}`),
		},
		"Ollama": {
			wanting(t, `"temperature":0`, `"reasoning_effort"`,
				reply(http.StatusOK, `{"choices": [{"message": {"content": "", "reasoning": "Let me see"}, "finish_reason": "length"}]}`)),
			wanting(t, `"reasoning_effort":"none"`, `"json_object"`, hello),
		},
	} {
		if got := ask(t, endpoint(t, handlers...)); got != "hello" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAnEndpointThatRefusesEverythingIsGivenUp(t *testing.T) {
	no := reply(http.StatusBadRequest, "max_completion_tokens, temperature")
	if got := ask(t, endpoint(t, no, no, no, no)); !strings.Contains(got, "400") {
		t.Errorf("got %q", got)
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
