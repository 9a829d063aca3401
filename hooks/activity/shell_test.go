package activity

import (
	"strings"
	"testing"
)

func TestFilesOfAShellCommand(t *testing.T) {
	for _, c := range []struct {
		line string
		exit int
		want string
	}{
		{`sed -n '1,80p' src/a.go && nl -ba b.go | head -n 20`, 0, "read src/a.go, read b.go"},
		{`cat "my notes.md" a.go a.go; tail -n 5 /p/log.txt`, 0, "read my notes.md, read a.go, read log.txt"},
		{`cd api && sed -i.bak -e 's/a/b/' x.go ../y.go`, 0, "edit api/x.go, edit y.go"},
		{`(cd api && cat x.go); cat y.go`, 0, "read api/x.go, read y.go"},
		{"cat > a.md <<'EOF'\nrm b.go\nEOF", 0, "edit a.md"},
		{`echo done | tee -a a.md; perl -pi -e 's/a/b/' b.go`, 0, "edit a.md, edit b.go"},
		{`mv a.go lib/ && rm b.go && cp c.go d.go`, 0, "edit a.go, edit lib/a.go, edit b.go, edit d.go"},
		{`git add a.go b.go docs && git commit -m "cat c.go"`, 0, "staged a.go, staged b.go"},

		// What is not sure is left out.
		{`cat $FILE *.go ~/a.go /etc/hosts ../a.go`, 0, ""},
		{`cd "$DIR" && cat a.go`, 0, ""},
		{`test -f a.go || touch a.go; if true; then rm b.go; fi`, 0, ""},
		{`make > build.log; make | tee out.log; rm -r old.d; echo x > /dev/null`, 0, ""},
		{`git add -n a.go; git add .engram-cc/memory/a.md; cat .git/HEAD`, 0, ""},
		{`cat missing.go`, 1, ""},
		{`make && rm a.go`, 2, ""},
		{`sed -i s/a/b/ a.go && make`, 2, "edit a.go"},
		{`cat 'a.go`, 0, ""},
	} {
		var got []string
		for _, e := range ShellFiles(Event{Kind: Command, Text: c.line, Exit: &c.exit, Key: "1:a"}, "/p") {
			if e.Item == StagedItem {
				e.Kind = StagedItem
			}
			got = append(got, e.Kind+" "+strings.TrimPrefix(e.Path, "/p/"))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s\n got %q\nwant %s", c.line, got, c.want)
		}
	}
}

// Any line gives only reads and edits, each with a path.
func FuzzShellFiles(f *testing.F) {
	for _, line := range []string{"cd a && sed -n 1,9p b | head -n 3 c", "git mv a b; git add -- c", "cat <<E >a\nx\nE", `bash -lc 'perl -pi -e s/a/b/ "c d"'`} {
		f.Add(line, " create mode 100644 a")
	}
	f.Fuzz(func(t *testing.T, line, output string) {
		for _, e := range ShellFiles(Event{Kind: Command, Text: line, Output: output, Exit: new(0), Key: "1"}, "/p") {
			if isFile := e.Kind == Read || e.Kind == Edit; !isFile || e.Path == "" {
				t.Errorf("got %+v", e)
			}
		}
	})
}
