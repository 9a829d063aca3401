package coderef_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ecc/core/note/coderef"
)

// stateAfter returns what an edit of a file makes of a reference to it.
func stateAfter(t *testing.T, dir, path, before, after string) coderef.State {
	t.Helper()
	ref := coderef.Ref{Path: path}
	write(t, dir, ref.File(), before)
	ref.Hash = coderef.NewTree(dir).Hash(ref)
	write(t, dir, ref.File(), after)
	return coderef.NewTree(dir).Check(ref)
}

// Each IN is a part of what the reference names, and no OUT is.
func TestOnlyAnEditInsideCounts(t *testing.T) {
	dir := t.TempDir()
	for path, source := range map[string]string{
		"a.go#Cart.Total": "// Total OUT\nfunc (b Bill) Total() {\n\tOUT\n}\nfunc (c *Cart) Total(\n\tIN int,\n) int {\n\ts := `\n}\nIN`\nIN:\n\tIN\n}\nvar OUT",
		"a.go#limit":      "const (\n\tOUT = 1\n\tlimit = IN\n\tOUT = limit\n)",
		"a.py#total":      "x = total(OUT)\n@IN\nasync def total(\n    IN,\n):\n    s = '''\nIN\n'''\n# a remark\n\n    IN\n\n# OUT\ndef OUT(): pass",
		"a.py::B::run":    "class A:\n    def run(self):\n        OUT\nclass B:\n    def run(self):\n        IN\n    def OUT(self): pass",
		"a.ts#load":       "import { load, OUT } from 'x'\nload(() => {\n  OUT\n})\nclass A {\n  async load(id: string): Promise<IN> {\n    IN\n  }\n  OUT() {}\n}",
		"a.js#total":      "export const total = (IN) => {\n  IN\n};\ntotal(OUT);",
		"a.c#total":       "int total(OUT);\nstatic int\ntotal(IN)\n{\n#ifdef X\nIN\n#endif\n\tIN;\n}\nint OUT() {\n\tif (total(1)) {\n\t}\n}",
		"a.cpp#A::run":    "void B::run() {\n  OUT\n}\nvoid A::run() const {\n  IN\n}",
		"A.java#add":      "class A {\n  @IN\n  public int add(int a) throws X {\n    IN\n  }\n  int OUT;\n  void add(long a) {\n    IN\n  }\n}",
		"a.rs#parse":      "#[IN]\npub(crate) fn parse<T>(a: T)\nwhere\n    T: IN,\n{\n    IN\n}\nfn OUT() {}",
		"a.rb#total":      "class A\n  def self.total\n    IN\n  rescue\n    IN\n  end\n  OUT\nend",
		"a.yaml#cache":    "build:\n  cache: OUT\ncache:\n  - IN\nOUT: 1",
		"a.md#set-up":     "# OUT\n## Set up\nIN\n```\n# IN\n```\n### IN\n## OUT",
		"a.txt:2-3":       "OUT\none IN\ntwo IN\nOUT",
		"a.txt#L2-L3":     "OUT\none IN\ntwo IN\nOUT",
		"a.py:2":          "OUT\nif a:\n    IN\nOUT",
	} {
		moved := "\ufeff" + strings.ReplaceAll("\n\n"+strings.ReplaceAll(source, "OUT", "other"), "\n", "\r\n")
		if got := stateAfter(t, dir, path, source, moved); got != coderef.Fresh {
			t.Errorf("%s is %s after edits outside it", path, got)
		}
		parts := strings.Split(source, "IN")
		for i := 1; i < len(parts); i++ {
			edited := strings.Join(parts[:i], "IN") + "edit" + strings.Join(parts[i:], "IN")
			if got := stateAfter(t, dir, path, source, edited); got != coderef.Changed {
				t.Errorf("%s is %q after edit %d inside it", path, got, i)
			}
		}
	}
}

func TestWhatCannotBePickedOutIsTheWholeFile(t *testing.T) {
	dir := t.TempDir()
	const source = "same\nsame\nfunc A() {}\n"
	for _, path := range []string{"a.go#Typo", "a.go:1", "a.go:90-99", "a.go:3-1", "a.go:0", "a.go#", "a.go:-"} {
		if got := stateAfter(t, dir, path, source, source+"more\n"); got != coderef.Changed {
			t.Errorf("%s is %q", path, got)
		}
	}
	if got := stateAfter(t, dir, "a.go#A", source, "func B() { A() }\n"); got != coderef.Gone {
		t.Errorf("a deleted symbol is %q", got)
	}
	if got := stateAfter(t, dir, "a.py:1", "if a:\n  b\n", "if a:\n  b\n  c\n"); got != coderef.Changed {
		t.Errorf("a block that has grown is %q", got)
	}
}

// Go's parser says where each function of core is.
func TestSymbolsAgreeWithAParser(t *testing.T) {
	dir := t.TempDir()
	files, _ := filepath.Glob("../../*/*.go")
	functions := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		source := string(data)
		parsed, err := parser.ParseFile(token.NewFileSet(), file, data, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range parsed.Decls {
			f, isFunction := declaration.(*ast.FuncDecl)
			if !isFunction {
				continue
			}
			if namesakes := regexp.MustCompile(`(?m)^(func (\(.*?\) )?|type |var )`+f.Name.Name+`\b`).FindAllString(source, 2); len(namesakes) > 1 {
				continue
			}
			functions++
			start, end := int(f.Pos())-1, int(f.End())-1
			if got := stateAfter(t, dir, "a.go#"+f.Name.Name, source, source[start:end]); got != coderef.Fresh {
				t.Errorf("%s: %s alone is %s", file, f.Name, got)
			}
			if got := stateAfter(t, dir, "a.go#"+f.Name.Name, source, source[:end]+" // edit"+source[end:]); got != coderef.Changed {
				t.Errorf("%s: %s is %q after an edit of its last line", file, f.Name, got)
			}
		}
	}
	if functions < 100 {
		t.Fatalf("only %d functions were found", functions)
	}
}
