//go:build ui

package ui

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestTheGraphHasAPersonalNotesEdgesOnce(t *testing.T) {
	s := newSite(t)
	s.propose("preference", "I like dark themes", object{"personal": true, "refs": "theme.css"})
	s.propose("caution", "The colours are generated", object{"refs": "theme.css"})
	address, _, _ := s.serve()
	response, err := http.Post(address+"api/graph", "application/json", strings.NewReader(`{"start": "theme.css", "k": 10}`))
	must(t, err)
	defer response.Body.Close()
	graph, err := io.ReadAll(response.Body)
	must(t, err)
	if strings.Count(string(graph), `"edge":"about","target":"file:theme.css"`) != 2 {
		t.Errorf("the graph is %s", graph)
	}
}
