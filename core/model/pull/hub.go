package pull

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"ecc/core/model/catalog"
)

// A Hub is huggingface.co or a mirror of it.
type Hub struct {
	Endpoint string
	Token    string
	// Patience is how long the hub may send nothing. A whole download has no limit.
	Patience time.Duration
}

// HubFromEnvironment reads the variables that Hugging Face's own tools read.
func HubFromEnvironment() Hub {
	hub := Hub{Endpoint: cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), Token: os.Getenv("HF_TOKEN"), Patience: time.Minute}
	if seconds, err := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")); err == nil && seconds > 0 {
		hub.Patience = time.Duration(seconds) * time.Second
	}
	return hub
}

var errSilent = errors.New("the hub stopped answering")

func (h Hub) source(ctx context.Context, m catalog.Model, f catalog.File) (source, error) {
	endpoint, err := url.Parse(strings.TrimSpace(h.Endpoint))
	if err != nil || (endpoint.Scheme != "http" && endpoint.Scheme != "https") {
		return source{}, errors.New("HF_ENDPOINT must be a URL that starts with https:// or http://")
	}
	address := endpoint.JoinPath(m.Repository, "resolve", m.Revision, f.Remote)
	from := source{name: address.Redacted(), size: f.Size, sha256: f.SHA256}
	from.open = func(offset int64) (io.ReadCloser, int64, error) {
		response, err := h.request(ctx, http.DefaultClient, http.MethodGet, address, offset)
		if err != nil {
			return nil, 0, err
		}
		if response.StatusCode != http.StatusPartialContent {
			offset = 0
		}
		return response.Body, offset, nil
	}
	if from.sha256 == "" {
		from.size, from.sha256, err = h.describe(ctx, address)
	}
	return from, err
}

// describe returns a large file's size and SHA-256. The hub states them in its
// redirect to the storage; a mirror that serves the file itself, in its answer.
func (h Hub) describe(ctx context.Context, address *url.URL) (size int64, sum string, err error) {
	client := &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.Response.Header.Get("X-Linked-Etag") != "" || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := h.request(ctx, client, http.MethodHead, address, 0)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	header := response.Header.Get
	sum = strings.Trim(strings.TrimPrefix(cmp.Or(header("X-Linked-Etag"), header("Etag")), "W/"), `"`)
	size, err = strconv.ParseInt(cmp.Or(header("X-Linked-Size"), header("Content-Length")), 10, 64)
	if err != nil || len(sum) != 2*sha256.Size {
		return 0, "", fmt.Errorf("%s comes with no size and SHA-256 to check it by (download it yourself and use --from)", address.Redacted())
	}
	return size, sum, nil
}

func (h Hub) request(ctx context.Context, client *http.Client, method string, address *url.URL, offset int64) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	body := &watched{patience: h.Patience, timer: time.AfterFunc(h.Patience, func() { cancel(errSilent) })}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if h.Token != "" {
		request.Header.Set("Authorization", "Bearer "+h.Token) // net/http drops it on a redirect to another host
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w (set HF_ENDPOINT to a mirror, or name a folder with --from)", err)
	}
	body.ReadCloser, response.Body = response.Body, body
	if response.StatusCode >= http.StatusBadRequest {
		return nil, errors.Join(fmt.Errorf("%s: %s (check HF_ENDPOINT and HF_TOKEN, or name a folder with --from)", address.Redacted(), response.Status), body.Close())
	}
	return response, nil
}

// watched is a response body that puts off its request's cancellation whenever it is read.
type watched struct {
	io.ReadCloser
	patience time.Duration
	timer    *time.Timer
}

func (w *watched) Read(p []byte) (int, error) {
	w.timer.Reset(w.patience)
	return w.ReadCloser.Read(p)
}
