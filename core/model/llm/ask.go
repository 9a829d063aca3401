package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

const (
	maxTokens = 2048
	// maxReasonedTokens is for the models that count their hidden reasoning too.
	maxReasonedTokens = 8192
)

var (
	errCutOff      = errors.New("the model's answer was cut off at its length limit")
	errOnlyThought = fmt.Errorf("%w, while it was still thinking", errCutOff)
)

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type format struct {
	Type   string         `json:"type"`
	Schema map[string]any `json:"json_schema,omitempty"`
}

type request struct {
	Model               string    `json:"model"`
	Messages            []message `json:"messages"`
	Format              format    `json:"response_format"`
	Temperature         *int      `json:"temperature,omitempty"`
	MaxTokens           int       `json:"max_tokens,omitempty"`
	MaxCompletionTokens int       `json:"max_completion_tokens,omitempty"`
	ReasoningEffort     string    `json:"reasoning_effort,omitempty"`
}

// Ask decodes the model's answer to q into answer.
func (c *Client) Ask(ctx context.Context, q Question, answer any) error {
	r := request{
		Model:       c.model,
		Messages:    []message{{"system", q.Instructions}, {"user", q.Input}},
		Format:      format{"json_schema", map[string]any{"name": "answer", "strict": true, "schema": q.Schema}},
		Temperature: new(0),
		MaxTokens:   maxTokens,
	}
	content, err := c.complete(ctx, r)
	for err != nil && r.adapt(err, q) {
		content, err = c.complete(ctx, r)
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(content), answer); err != nil {
		return fmt.Errorf("the model's answer is not the JSON that was asked for: %w", err)
	}
	return nil
}

// adapt changes what the endpoint objected to, and reports whether it changed anything. Each change is made once.
func (r *request) adapt(failure error, q Question) bool {
	if errors.Is(failure, errOnlyThought) && r.ReasoningEffort == "" { // Ollama thinks unless it is told not to.
		r.ReasoningEffort = "none"
		return true
	}
	refused, ok := errors.AsType[refusal](failure)
	if !ok || refused.status != http.StatusBadRequest {
		return false
	}
	switch {
	case r.MaxTokens > 0 && strings.Contains(refused.body, "max_completion_tokens"): // OpenAI's reasoning models
		r.MaxTokens = 0
		r.MaxCompletionTokens = maxReasonedTokens
	case r.Temperature != nil && strings.Contains(refused.body, "temperature"):
		r.Temperature = nil
	case r.Format.Schema != nil: // Some hosted models take no schema, only a request for JSON.
		r.Format = format{Type: "json_object"}
		r.Messages[0].Content += "\nAnswer with JSON that follows this schema: " + string(q.Schema)
	default:
		return false
	}
	return true
}

func (c *Client) complete(ctx context.Context, r request) (string, error) {
	body, err := c.post(ctx, r)
	if err != nil {
		return "", err
	}
	var completion struct {
		Choices []struct {
			Message struct {
				Content          string `json:"content"`
				Reasoning        string `json:"reasoning"`
				ReasoningContent string `json:"reasoning_content"`
			} `json:"message"`
			Finish string `json:"finish_reason"`
		} `json:"choices"`
	}
	if err := json.Unmarshal(body, &completion); err != nil || len(completion.Choices) == 0 {
		return "", fmt.Errorf("the model's endpoint did not answer with a chat completion: %s", c.excerpt(body))
	}
	choice := completion.Choices[0]
	thought := cmp.Or(choice.Message.ReasoningContent, choice.Message.Reasoning)
	switch {
	case choice.Finish == "length" && thought != "":
		return "", errOnlyThought
	case choice.Finish == "length":
		return "", errCutOff
	}
	return cmp.Or(choice.Message.Content, thought), nil // LM Studio applies the schema to the thought, and ends there.
}
