// Package llm asks a language model for JSON, through the OpenAI chat protocol.
// The model is behind the user's own endpoint (External), or in a llama-server
// that lives for one job (Serve).
package llm

import (
	"context"
	"encoding/json"
	"errors"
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
	maxTokens      = 2048 // Leaves a reasoning model room to think before it answers.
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

// Ask decodes the model's answer to q into answer.
func (c *Client) Ask(ctx context.Context, q Question, answer any) error {
	content, err := c.complete(ctx, q, map[string]any{
		"type":        "json_schema",
		"json_schema": map[string]any{"name": "answer", "strict": true, "schema": q.Schema},
	})
	// Some hosted models take no schema, only a request for JSON.
	if r, ok := errors.AsType[refusal](err); ok && r.status == http.StatusBadRequest {
		q.Instructions += "\nAnswer with JSON that follows this schema: " + string(q.Schema)
		content, err = c.complete(ctx, q, map[string]any{"type": "json_object"})
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(content), answer); err != nil {
		return fmt.Errorf("the model's answer is not the JSON that was asked for: %w", err)
	}
	return nil
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

func (c *Client) complete(ctx context.Context, q Question, format any) (string, error) {
	body, err := c.post(ctx, map[string]any{
		"model":           c.model,
		"messages":        []message{{"system", q.Instructions}, {"user", q.Input}},
		"response_format": format,
		"temperature":     0,
		"max_tokens":      maxTokens,
	})
	if err != nil {
		return "", err
	}
	var completion struct {
		Choices []struct {
			Message message `json:"message"`
			Finish  string  `json:"finish_reason"`
		} `json:"choices"`
	}
	if err := json.Unmarshal(body, &completion); err != nil || len(completion.Choices) == 0 {
		return "", fmt.Errorf("the model's endpoint did not answer with a chat completion: %s", c.excerpt(body))
	}
	if completion.Choices[0].Finish == "length" {
		return "", errors.New("the model's answer was cut off at its length limit")
	}
	return completion.Choices[0].Message.Content, nil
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
