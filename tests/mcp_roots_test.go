package tests

import (
	"net/url"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
)

func TestMCPFindsItsProjectByTheClientsRoots(t *testing.T) {
	first, second := newMemory(t), newMemory(t)
	first.connect("cursor").expect("proposed", "remember", object{"type": "fact", "summary": "Parrots live in the first"})
	second.connect("cursor").expect("proposed", "remember", object{"type": "fact", "summary": "Parrots live in the second"})
	home := t.TempDir()
	c := startServer(t, home, "antigravity", object{"roots": object{}})

	list := func(folders ...string) string {
		var roots []mcp.Root
		for _, folder := range folders {
			roots = append(roots, mcp.Root{URI: (&url.URL{Scheme: "file", Path: folder}).String()})
		}
		var asked struct {
			ID     any
			Method string
		}
		var reply struct {
			Result struct{ Content []struct{ Text string } }
		}
		for _, step := range []func() error{
			func() error {
				return c.send.Encode(object{"jsonrpc": "2.0", "id": requestID.Add(1), "method": "tools/call", "params": object{"name": "list"}})
			},
			func() error { return c.receive.Decode(&asked) },
			func() error {
				return c.send.Encode(object{"jsonrpc": "2.0", "id": asked.ID, "result": object{"roots": roots}})
			},
		} {
			if err := step(); err != nil {
				t.Fatal(err)
			}
		}
		if asked.Method != "roots/list" || c.receive.Decode(&reply) != nil {
			t.Fatalf("the server sent %+v", asked)
		}
		return reply.Result.Content[0].Text
	}
	for want, folders := range map[string][]string{
		"in the first":  {home, first.Root, second.Root},
		"in the second": {second.Root},
		"--project-dir": {home},
	} {
		if got := list(folders...); !strings.Contains(got, want) {
			t.Errorf("with the roots %s: %s", folders, got)
		}
	}
	startServer(t, home, "windsurf", object{}).expect("not set up.*--project-dir", "list", object{})
}

func TestMCPTakesTheArgumentThatGeminiAdds(t *testing.T) {
	c := newMemory(t).connect("gemini-cli-mcp-client")
	c.expect("proposed", "remember", object{"type": "fact", "summary": "Parrots talk", "wait_for_previous": true})
}
