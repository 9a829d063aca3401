package pull

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecc/core/model/catalog"
	"ecc/internal/config"
)

var (
	model   = catalog.Language[0]
	content = []byte("GGUF" + strings.Repeat("weights ", 100_000))
)

// hub answers as huggingface.co does for a large file: with its checksum, and a redirect to storage.
func hub(t *testing.T, storage http.HandlerFunc) (p Puller, path string) {
	t.Helper()
	routes := http.NewServeMux()
	routes.Handle("GET /storage", storage)
	routes.HandleFunc("/mirror/"+model.Repository+"/resolve/main/"+model.Files[0].Remote, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		w.Header().Set("X-Linked-Size", fmt.Sprint(len(content)))
		http.Redirect(w, r, "/storage", http.StatusFound)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	p = Puller{
		Config:   config.Config{ModelsDir: t.TempDir()},
		Hub:      Hub{Endpoint: server.URL + "/mirror/", Patience: time.Minute},
		Progress: func(string, int64, int64) {},
	}
	return p, model.Path(p.Config.ModelsDir, model.Files[0])
}

func serve(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

func wantInstalled(t *testing.T, p Puller, path string) {
	t.Helper()
	changed, err := p.Pull(t.Context(), model)
	got, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if err != nil || !changed || !bytes.Equal(got, content) || len(files) != 1 {
		t.Fatalf("changed %v, %d bytes, files %v: %v", changed, len(got), files, err)
	}
}

func wantRefused(t *testing.T, p Puller, path, message string) {
	t.Helper()
	if _, err := p.Pull(t.Context(), model); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got %v, want %q", err, message)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("it was installed")
	}
}

func TestBrokenDownloadResumes(t *testing.T) {
	ranges := make(chan string, 9)
	p, path := hub(t, func(w http.ResponseWriter, r *http.Request) {
		if ranges <- r.Header.Get("Range"); len(ranges) > 1 {
			serve(content)(w, r)
			return
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(content)))
		_, _ = w.Write(content[:300_000])
	})
	wantRefused(t, p, path, "pull again to resume")
	wantInstalled(t, p, path)
	if changed, err := p.Pull(t.Context(), model); changed || err != nil {
		t.Errorf("a third pull: changed %v, %v", changed, err)
	}
	if n, first, second := len(ranges), <-ranges, <-ranges; n != 2 || first != "" || second != "bytes=300000-" {
		t.Errorf("%d downloads, with the ranges %q and %q", n, first, second)
	}
}

func TestLeftoversDoNotSpoilAPull(t *testing.T) {
	whole := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	for name, c := range map[string]struct {
		suffix  string
		left    []byte
		storage http.HandlerFunc
	}{
		"part of another file":     {partial, []byte("other"), serve(content)},
		"too much":                 {partial, append([]byte("x"), content...), serve(content)},
		"a mirror without ranges":  {partial, content[:1000], whole},
		"a damaged installed file": {"", bytes.ToUpper(content), serve(content)},
	} {
		t.Run(name, func(t *testing.T) {
			p, path := hub(t, c.storage)
			_ = os.Mkdir(filepath.Dir(path), 0o700)
			if err := os.WriteFile(path+c.suffix, c.left, 0o600); err != nil {
				t.Fatal(err)
			}
			wantInstalled(t, p, path)
		})
	}
}

func TestWrongFileIsRefused(t *testing.T) {
	for message, storage := range map[string]http.HandlerFunc{
		"its SHA-256 is":  serve(bytes.ToUpper(content)),
		"its size is not": serve([]byte("<html>Sign in to the network</html>")),
		"404 Not Found":   http.NotFound,
	} {
		p, path := hub(t, storage)
		wantRefused(t, p, path, message)
	}
}

func TestSilentHubIsLeft(t *testing.T) {
	p, path := hub(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(content[:100_000])
		<-r.Context().Done()
	})
	p.Hub.Patience = 300 * time.Millisecond
	wantRefused(t, p, path, "stopped answering")
}

func TestOnePullAtATime(t *testing.T) {
	p, path := hub(t, serve(content))
	held, err := lock(p.Config.ModelsDir, model)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	wantRefused(t, p, path, "another ecc is pulling")
}
