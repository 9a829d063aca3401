package importer

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdown "github.com/yuin/goldmark/text"
)

// ownBlock is what ecc itself wrote into a file.
var ownBlock = pattern(`(?ms)^<!-- ecc:(rules:)?begin -->.*?^<!-- ecc:(rules:)?end -->`)

// A block is a top-level part of a Markdown file, or an item of a list.
type block struct {
	node   ast.Node
	source string
	end    int
}

// A splitter gathers the pieces of one file, a section at a time.
type splitter struct {
	body     []byte
	allRules bool // The file is named for holding rules.
	pieces   []piece

	headings []*ast.Heading // Those above this place, outermost first.
	rest     []block        // The section's blocks that are no rule.
}

// split returns a piece for each rule in a file of instructions, and one for the rest of each section.
func split(body string, allRules bool) []piece {
	s := splitter{body: []byte(ownBlock().ReplaceAllString(body, "")), allRules: allRules}
	blocks := s.children(parseMarkdown(s.body), len(s.body))
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		switch node := b.node.(type) {
		case *ast.Heading:
			s.endSection()
			s.headings = slices.DeleteFunc(s.headings, func(h *ast.Heading) bool { return h.Level >= node.Level })
			s.headings = append(s.headings, node)
		case *ast.List:
			s.addList(b)
		case *ast.Paragraph, *ast.Blockquote:
			if tookNext := s.addParagraph(b, blocks[min(i+1, len(blocks)-1)]); tookNext {
				i++
			}
		case *ast.ThematicBreak:
		default:
			if !strings.HasPrefix(b.source, "<!--") {
				s.rest = append(s.rest, b)
			}
		}
	}
	s.endSection()
	return s.pieces
}

func parseMarkdown(body []byte) ast.Node {
	return goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(markdown.NewReader(body))
}

// children returns a node's blocks with their whole lines, the last of which ends at end.
func (s *splitter) children(parent ast.Node, end int) (blocks []block) {
	for node := parent.LastChild(); node != nil; node = node.PreviousSibling() {
		at := node.Pos()
		if node.Lines().Len() > 0 && node.Kind() == ast.KindHeading {
			at = node.Lines().At(0).Start // An underlined heading is placed at its underline.
		}
		start := bytes.LastIndexByte(s.body[:min(max(at, 0), end)], '\n') + 1
		blocks = append(blocks, block{node, strings.TrimSpace(string(s.body[start:end])), end})
		end = start
	}
	slices.Reverse(blocks)
	return blocks
}

// addParagraph reports whether the paragraph is a rule that goes on in the next block, its example or its steps.
func (s *splitter) addParagraph(b, next block) (tookNext bool) {
	words := plain(b.source)
	leadsToList := isLeadIn(words) && next.node.Kind() == ast.KindList
	switch {
	case preamble().MatchString(words):
	case leadsToList && isBulleted(next.node), !isOrder(words):
		s.rest = append(s.rest, b)
	case leadsToList, next.node.Kind() == ast.KindFencedCodeBlock:
		s.addRule("", b.source+"\n\n"+next.source)
		return true
	default:
		s.addRule("", b.source)
	}
	return false
}

// addList takes the rules out of a list. Steps, and lists of commands or files, stay with their section.
func (s *splitter) addList(list block) {
	leadIn := s.leadIn(list)
	above := s.heading() + " " + leadIn
	if !isBulleted(list.node) && !rulesHeading().MatchString(above) {
		s.rest = append(s.rest, list)
		return
	}
	for _, h := range s.headings {
		if h.Level > 1 { // The title of the whole file says little about one list.
			above += " " + s.text(h)
		}
	}
	isOfRules := s.allRules || rulesHeading().MatchString(above) || isOrder(leadIn)
	hasRest := false
	for _, item := range s.children(list.node, list.end) {
		words := plain(item.source)
		switch {
		case indexLine().MatchString(words):
		case isOrder(words), isOfRules && isSentence(words):
			s.addRule(leadIn, item.source)
		default:
			s.rest = append(s.rest, item)
			hasRest = true
		}
	}
	if leadIn != "" && !hasRest {
		s.rest = s.rest[:len(s.rest)-1]
	}
}

// leadIn returns the words of the paragraph that introduces a list, if one does.
func (s *splitter) leadIn(list block) string {
	if len(s.rest) == 0 {
		return ""
	}
	last := s.rest[len(s.rest)-1]
	if last.node != list.node.PreviousSibling() || last.node.Kind() != ast.KindParagraph || !isLeadIn(plain(last.source)) {
		return ""
	}
	return plain(last.source)
}

func (s *splitter) addRule(leadIn, source string) {
	s.pieces = append(s.pieces, piece{noteType: "rule", context: []string{s.heading(), leadIn}, source: source})
}

func (s *splitter) endSection() {
	p := piece{noteType: "fact", context: []string{s.heading()}}
	if s.allRules {
		p.noteType = "rule"
	}
	var source strings.Builder
	for i, b := range s.rest {
		if b.node.Kind() == ast.KindList || isCommands(b.source) {
			p.noteType = "workflow"
		}
		continuesList := i > 0 && b.node.Kind() == ast.KindListItem && b.node.Parent() == s.rest[i-1].node.Parent()
		if !continuesList {
			source.WriteString("\n")
		}
		source.WriteString(b.source + "\n")
	}
	if p.source = strings.TrimSpace(source.String()); plain(p.source) != "" {
		s.pieces = append(s.pieces, p)
	}
	s.rest = nil
}

// heading returns the nearest heading, unless that only names the file.
func (s *splitter) heading() string {
	if len(s.headings) == 0 {
		return ""
	}
	if words := s.text(s.headings[len(s.headings)-1]); !strings.HasSuffix(words, ".md") {
		return words
	}
	return ""
}

func (s *splitter) text(h *ast.Heading) string { return plain(string(h.Lines().Value(s.body))) }

func isBulleted(node ast.Node) bool {
	list, isList := node.(*ast.List)
	return isList && !list.IsOrdered()
}

// privateTag is <private> or </private>, with the quote before it if it is only mentioned.
var privateTag = pattern("(?i)`?</?private\\s*>")

// withoutPrivate removes the private passages. Redaction would come too late for one that is split into pieces.
func withoutPrivate(body string) string {
	var kept strings.Builder
	depth := 0
	from := 0
	for _, at := range privateTag().FindAllStringIndex(body, -1) {
		tag := body[at[0]:at[1]]
		closes := strings.Contains(tag, "/")
		isQuoted := tag[0] == '`' && strings.HasPrefix(body[at[1]:], "`")
		switch {
		case closes && depth > 0:
			depth--
			from = at[1]
		case !closes && !isQuoted:
			if depth++; depth == 1 {
				kept.WriteString(body[from:at[0]])
			}
		}
	}
	if depth == 0 {
		kept.WriteString(body[from:])
	}
	return kept.String()
}
