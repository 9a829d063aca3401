package tests

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	eccsql "ecc/sql"
	"ecc/sql/function"
	"ecc/tests/manual"
)

func TestDocExamples(t *testing.T) {
	for _, page := range []string{"sql.md", "cookbook.md"} {
		t.Run(page, func(t *testing.T) { manual.Run(t, built(t, "ecc"), newMemory(t).Root, "../docs/"+page, "sql") })
	}
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// captured returns the first group of each match, and fails the test if there is none.
func captured(t *testing.T, pattern, source string) (groups []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1) {
		groups = append(groups, match[1])
	}
	if len(groups) == 0 {
		t.Errorf("nothing matches %s in %.200q", pattern, source)
	}
	return groups
}

// docSection returns the text between a heading and the next.
func docSection(t *testing.T, page, heading string) string {
	t.Helper()
	return strings.Join(captured(t, `(?s)\n#+ `+heading+`\n(.*?)(?:\n#+ |\z)`, page), "")
}

// docRow returns the rows of a table whose first cell has code that begins with name.
func docRow(t *testing.T, page, name string) string {
	t.Helper()
	return strings.Join(captured(t, "(?m)^(\\| [^|]*`"+regexp.QuoteMeta(name)+"[ `].*)$", page), "\n")
}

func expectNamed(t *testing.T, where, entry string, names ...string) {
	t.Helper()
	for _, name := range names {
		if !regexp.MustCompile("`" + regexp.QuoteMeta(name) + "[ `]").MatchString(entry) {
			t.Errorf("the entry for %s does not name `%s`", where, name)
		}
	}
}

// unheardOf is a key so far from any other that the error for it lists them all.
const unheardOf = "zzzzzzzzzzzz"

func knownKeys(t *testing.T, complaint string) []string {
	t.Helper()
	return strings.Split(strings.Join(captured(t, `use one of: (.*)\)`, complaint), ""), ", ")
}

func TestDocHasEveryFunction(t *testing.T) {
	m, page := newMemory(t), readPage(t, "../docs/sql.md")
	changeOptions := strings.Join(captured(t, `(?m)^\| \*change options\*(.*)`, page), "")
	for _, f := range function.All() {
		entry := strings.ReplaceAll(docSection(t, page, f.Name), "*change options*", changeOptions)
		if _, example, _ := strings.Cut(entry, "```sql"); !strings.Contains(example, f.Name+"(") {
			t.Errorf("%s has no example", f.Name)
		}
		expectNamed(t, f.Name, entry, f.Columns...)
		for _, object := range []string{"options", "changes", "event"} {
			at := slices.Index(f.Args, object)
			if at < 0 {
				continue
			}
			args := append(slices.Repeat([]any{"1"}, at), `{"`+unheardOf+`": 1}`)
			_, err := eccsql.Text(t.Context(), m.DB, "SELECT "+f.Name+"(?"+strings.Repeat(", ?", at)+")", args...)
			if err == nil {
				t.Fatalf("%s takes an unknown key in its %s", f.Name, object)
			}
			expectNamed(t, f.Name, entry, knownKeys(t, err.Error())...)
		}
	}
}

func TestDocHasEveryViewAndTable(t *testing.T) {
	m, schema := newMemory(t), readPage(t, "../schema.sql")
	for _, view := range captured(t, `CREATE VIEW (\w+)`, schema) {
		columns := strings.Split(m.text("SELECT group_concat(name) FROM pragma_table_info(?)", view), ",")
		expectNamed(t, view, docSection(t, readPage(t, "../docs/sql.md"), "The view "+view), columns...)
	}
	tables := docSection(t, readPage(t, "../docs/architecture.md"), "Tables")
	expectNamed(t, "the tables", tables, captured(t, `CREATE (?:VIRTUAL )?TABLE (\w+)`, schema)...)
}

func TestDocHasEveryCommand(t *testing.T) {
	page := readPage(t, "../docs/cli.md")
	shared := strings.NewReplacer("*filters*", docSection(t, page, "Filters"), "*change flags*", docSection(t, page, "Change flags"))
	var visit func(path ...string)
	visit = func(path ...string) {
		help, err := exec.CommandContext(t.Context(), built(t, "ecc"), append(path, "--help")...).Output()
		if err != nil {
			t.Fatal(path, err)
		}
		_, usage, _ := strings.Cut(string(help), "Usage:")
		commands, flags, _ := strings.Cut(usage, "\nFlags:")
		children := regexp.MustCompile(`(?m)^  ([a-z-]+)  +[A-Z]|^  ([a-z-]{10,}) [A-Z]`).FindAllStringSubmatch(commands, -1)
		for _, child := range children {
			if name := child[1] + child[2]; name != "help" && name != "completion" {
				visit(slices.Concat(path, []string{name})...)
			}
		}
		if len(children) == 0 {
			name := strings.TrimSpace("ecc " + strings.Join(path, " "))
			everywhere := "`--help` `--json` `--project-dir`"
			expectNamed(t, name, shared.Replace(docRow(t, page, name))+everywhere, captured(t, `(?m)^ +(?:-\w, )?(--[\w-]+)`, flags)...)
		}
	}
	visit()
}

func TestDocHasEveryTool(t *testing.T) {
	c, page := newMemory(t).connect("codex"), readPage(t, "../docs/mcp.md")
	var list struct{ Tools []struct{ Name string } }
	if err := json.Unmarshal(c.request("tools/list", object{}), &list); err != nil || len(list.Tools) == 0 {
		t.Fatal(list, err)
	}
	filters := strings.Join(captured(t, `(?s)The \*filters\* are(.*?)\n\n`, page), "")
	for _, tool := range list.Tools {
		row := strings.ReplaceAll(docRow(t, page, tool.Name), "*filters*", filters)
		expectNamed(t, tool.Name, row, knownKeys(t, c.call(tool.Name, object{unheardOf: 1}))...)
	}
}

func TestDocHasEverySetting(t *testing.T) {
	page := readPage(t, "../docs/configuration.md")
	for _, names := range captured(t, `\{"([\w.]+", "ECC_\w+)"`, readPage(t, "../internal/config/settings.go")) {
		key, variable, _ := strings.Cut(names, `", "`)
		expectNamed(t, key, docRow(t, page, key), variable)
	}
}
