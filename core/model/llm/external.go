package llm

import (
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"

	"ecc/internal/config"
)

// External returns a client for the endpoint in the user's settings. It sends nothing yet.
// The URL may be the server's, its API's (ending in /v1), or that of chat completions.
func External(cfg config.Config) (*Client, error) {
	endpoint := cfg.External
	if endpoint.URL == "" || endpoint.Model == "" {
		return nil, errors.New("no endpoint is set (give compression.external.url and compression.external.model in your own ecc/config.yaml)")
	}
	address, err := url.Parse(endpoint.URL)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, errors.New("compression.external.url must start with http:// or https://")
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")
	if address.Path == "" {
		address.Path = "/v1"
	}
	key := strings.TrimSpace(os.Getenv(strings.TrimPrefix(endpoint.KeyEnv, "$")))
	if endpoint.KeyEnv != "" && key == "" {
		// The setting is not quoted, since the likely mistake is to put the key itself there.
		return nil, errors.New("compression.external.key_env names no variable that is set (it takes the variable's name, not the key)")
	}
	return newClient(address.JoinPath("chat/completions").String(), endpoint.Model, key, http.DefaultTransport, cfg.ModelTimeout()), nil
}
