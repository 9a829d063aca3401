package ui

import (
	"fmt"
	"html"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// render turns a note's Markdown into HTML that loads nothing. A person approves what they see, so what
// Markdown would hide is shown: raw HTML and link definitions stay text, and a link is followed by its address.
func render(source string) (string, error) {
	markdown := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		)),
		goldmark.WithExtensions(
			extension.Linkify, extension.Strikethrough,
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(links{}, 0))),
	)
	var out strings.Builder
	if err := markdown.Convert([]byte(source), &out); err != nil || keepsWords(source, out.String()) {
		return out.String(), err
	}
	return "<pre>" + html.EscapeString(source) + "</pre>", nil
}

// keepsWords reports whether rendering dropped no word, as it would a table's surplus cell or a remark on a code fence.
func keepsWords(source, rendered string) bool {
	words := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	left := map[string]int{}
	for _, word := range words(rendered) {
		left[word]++
	}
	return !slices.ContainsFunc(words(source), func(word string) bool {
		left[word]--
		return left[word] < 0
	})
}

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted) })
}

// links writes links and images alike: their text, then their address.
type links struct{}

func (links) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage, ast.KindAutoLink} {
		r.Register(kind, writeLink)
	}
}

func writeLink(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if entering {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.AutoLink:
		_, err = w.WriteString(anchor(n.Label(source)))
	case *ast.Link:
		_, err = w.WriteString(aside(n.Destination, n.Title))
	case *ast.Image:
		_, err = w.WriteString(aside(n.Destination, n.Title))
	}
	return ast.WalkContinue, err
}

func aside(address, title []byte) string {
	return " (" + strings.TrimSpace(anchor(address)+" "+html.EscapeString(string(title))) + ")"
}

// anchor makes a web address clickable, and leaves any other as text.
func anchor(address []byte) string {
	escaped := html.EscapeString(string(address))
	if !strings.HasPrefix(escaped, "https://") && !strings.HasPrefix(escaped, "http://") {
		return escaped
	}
	return fmt.Sprintf(`<a href="%[1]s" target="_blank" rel="noreferrer">%[1]s</a>`, escaped)
}
