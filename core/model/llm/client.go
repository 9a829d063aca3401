// Package llm asks a language model for JSON, through the OpenAI chat protocol.
// The model is behind the user's own endpoint (External), or in a llama-server
// that lives for one job (Serve).
package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"ecc/internal/text"
)

const (
	maxRetries     = 3
	maxRetryWait   = time.Minute // A longer Retry-After is a spent quota, and a lower tier should answer.
	maxAnswerBytes = 1 << 20
)

// A Client talks to one model.
type Client struct {
	url, model, key string
	http            *retryablehttp.Client
}

// A Question is one request. The model sees nothing of earlier ones.
type Question struct {
	Instructions, Input string
	// Schema is the JSON Schema of the answer. An endpoint may ignore it, so check the answer.
	Schema json.RawMessage
}

func newClient(url, model, key string, transport http.RoundTripper, timeout time.Duration) *Client {
	return &Client{url: url, model: model, key: key, http: &retryablehttp.Client{
		HTTPClient: &http.Client{
			Transport: transport,
			Timeout:   timeout,
			// The session goes to the address that the user gave, and to no other.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		RetryMax:     maxRetries,
		RetryWaitMin: time.Second,
		RetryWaitMax: maxRetryWait,
		Backoff:      retryablehttp.DefaultBackoff, // follows Retry-After
		CheckRetry:   isBusy,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}}
}

// isBusy reports whether the endpoint asked to be tried again soon.
func isBusy(_ context.Context, response *http.Response, _ error) (bool, error) {
	if response == nil || (response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusServiceUnavailable) {
		return false, nil
	}
	return retryablehttp.DefaultBackoff(0, 0, 0, response) <= maxRetryWait, nil
}

// A refusal is an answer with a status other than 200.
type refusal struct {
	status int
	body   string
}

func (r refusal) Error() string {
	return fmt.Sprintf("the model's endpoint answered %d %s: %s", r.status, http.StatusText(r.status), r.body)
}

func (c *Client) post(ctx context.Context, payload any) ([]byte, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.url, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	request.Close = true // An idle connection would outlive the job in a long-running host.
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("ask the model: %w", err)
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes)); err != nil {
		return nil, fmt.Errorf("read the model's answer: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, refusal{response.StatusCode, c.excerpt(body)}
	}
	return body, nil
}

// excerpt quotes a response for an error. Some endpoints repeat a key that they refuse.
func (c *Client) excerpt(body []byte) string {
	quoted := string(body)
	if c.key != "" {
		quoted = strings.ReplaceAll(quoted, c.key, "[key]")
	}
	return text.Line(quoted, 200)
}
