package wiring

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ecc/hooks"
)

// A jsonServer is the MCP server named ecc in a JSON file. An entry of that name
// which runs something else is the user's own: it is neither changed nor removed.
type jsonServer hooks.Server

func (s jsonServer) add(text string) (string, error) {
	d, err := openDocument(text, s.Seed)
	if err != nil {
		return "", err
	}
	servers, err := d.ensure([]string{s.Under}, "{}")
	if err != nil {
		return "", err
	}
	if member(servers, "ecc") == nil {
		err = d.insert(servers, "ecc", s.Entry)
	}
	return d.text, err
}

func (s jsonServer) remove(text string) (string, error) {
	if !strings.Contains(text, `"ecc"`) {
		return text, nil
	}
	d, err := parseDocument(text)
	if err != nil {
		return "", err
	}
	server := member(&d.root, s.Under, "ecc")
	command := member(server, "command")
	line := literal(command)
	for _, word := range append(items(command), items(member(server, "args"))...) {
		line += " " + literal(word.value)
	}
	if strings.TrimSpace(line) != "ecc mcp" {
		return text, nil
	}
	err = d.cutBranch(d.route(server))
	return closeDocument(d, ""), err
}

// tomlServer is the same in Codex's TOML. No library edits TOML and keeps its
// comments, so the edit is made on lines and then checked with the parser.
type tomlServer struct{}

const tomlEntry = "[mcp_servers.ecc]\ncommand = \"ecc\"\nargs = [\"mcp\"]"

var (
	tomlHeader    = regexp.MustCompile(`^\s*\[`)
	tomlOwnHeader = regexp.MustCompile(`^\s*\[mcp_servers\.ecc[].]`)
)

// splitTOML parses text into the server named ecc, if any, and everything else.
func splitTOML(text string) (server any, rest map[string]any, err error) {
	rest = map[string]any{}
	if err := toml.Unmarshal([]byte(text), &rest); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return nil, nil, fmt.Errorf("it does not parse as TOML: %w", err)
	}
	if servers, ok := rest["mcp_servers"].(map[string]any); ok {
		server = servers["ecc"]
		if delete(servers, "ecc"); len(servers) == 0 {
			delete(rest, "mcp_servers")
		}
	}
	return server, rest, nil
}

func (tomlServer) add(text string) (string, error) {
	if server, _, err := splitTOML(text); err != nil || server != nil {
		return text, err
	}
	text = appendLines(text, tomlEntry)
	if _, _, err := splitTOML(text); err != nil {
		return "", errors.New("its mcp_servers is written inline, so no table can be added to it")
	}
	return text, nil
}

func (tomlServer) remove(text string) (string, error) {
	if !strings.Contains(text, "[mcp_servers.ecc]") {
		return text, nil
	}
	server, rest, err := splitTOML(text)
	if err != nil {
		return "", err
	}
	if entry, _ := server.(map[string]any); entry["command"] != "ecc" || !reflect.DeepEqual(entry["args"], []any{"mcp"}) {
		return text, nil
	}
	text = cutTables(text)
	if server, left, err := splitTOML(text); err != nil || server != nil || !reflect.DeepEqual(left, rest) {
		return "", errors.New("its [mcp_servers.ecc] cannot be told from the settings around it")
	}
	return text, nil
}

// cutTables removes ecc's table and its subtables, leaving comments.
func cutTables(text string) string {
	kept, inside := "", false
	for line := range strings.Lines(text) {
		header := tomlHeader.MatchString(line)
		if header {
			inside = tomlOwnHeader.MatchString(line)
		}
		switch content := strings.TrimSpace(line); {
		case !inside || content == "" || content[0] == '#':
			kept += line
		case header:
			kept = cutLines(kept, "\n")
		case !strings.HasSuffix(line, "\n"):
			kept = trimNewline(kept)
		}
	}
	return kept
}
