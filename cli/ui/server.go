// Package ui serves the page behind `ecc ui`.
//
// The page, in page/, is plain ES modules with no build step. All it can do to the memory is
// to run one of the named statements in queries.sql. Start at NewServer; guard.go decides
// who gets an answer. The routes are private to the page.
package ui

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"time"
)

//go:embed page
var embedded embed.FS

const (
	maxRequestBytes = 4 << 20          // Far more than the longest note.
	patience        = 15 * time.Second // For a request's headers, and for the last writes at exit.
)

// mediaTypes are fixed here because the system's table may be wrong, and a browser runs no module of the wrong type.
var mediaTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

// A Server answers one person's browser.
type Server struct {
	memory   *Memory
	listener net.Listener
	token    string
}

// NewServer returns a server with a new random token.
func NewServer(memory *Memory, listener net.Listener) *Server {
	return &Server{memory, listener, rand.Text()}
}

// Address returns the page's address. The token is its path and not a cookie,
// which a browser would also send to every other port of this machine.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/" + s.token + "/"
}

// Serve answers until ctx ends, and then lets the requests in progress finish.
func (s *Server) Serve(ctx context.Context) error {
	port := strconv.Itoa(s.listener.Addr().(*net.TCPAddr).Port)
	server := &http.Server{Handler: guard(s.token, port, s.routes()), ReadHeaderTimeout: patience}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		last, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		return server.Shutdown(last)
	}
}

func (s *Server) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // The name is a constant.
	files := http.FileServerFS(page)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if mediaType, known := mediaTypes[path.Ext(r.URL.Path)]; known {
			w.Header().Set("Content-Type", mediaType)
		}
		files.ServeHTTP(w, r)
	})
	mux.Handle("POST /api/version", api(func(*http.Request, []byte) (any, error) { return s.memory.version() }))
	mux.Handle("POST /api/markdown", api(func(_ *http.Request, input []byte) (any, error) {
		var source string
		if err := json.Unmarshal(input, &source); err != nil {
			return nil, err
		}
		return render(source)
	}))
	mux.Handle("POST /api/{name}", api(func(r *http.Request, input []byte) (any, error) {
		return s.memory.run(r.PathValue("name"), input)
	}))
	return mux
}

// api answers with JSON, or with an error's message as plain text.
func api(answer func(*http.Request, []byte) (any, error)) http.HandlerFunc {
	functionName := regexp.MustCompile(`\becc_\w+: `) // It tells a person nothing.
	return func(w http.ResponseWriter, r *http.Request) {
		var result any
		input, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err == nil {
			result, err = answer(r, input)
		}
		switch {
		case errors.Is(err, errNoStatement):
			http.NotFound(w, r)
		case err != nil:
			http.Error(w, functionName.ReplaceAllString(err.Error(), ""), http.StatusUnprocessableEntity)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(result) // It fails only if the browser has left.
		}
	}
}
