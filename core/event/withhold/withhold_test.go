package withhold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecc/internal/project"
)

func files(t *testing.T) Files {
	t.Helper()
	checkout := project.Checkout{Dir: t.TempDir()}
	for name, content := range map[string]string{
		project.IgnoreFile: "config/secrets.yml\nvault/\n*.pem\nmy notes.txt\n!.env.example\n",
		".env":             "", "README.md": "", "vault/db.txt": "", "certs/site.pem": "", "src/main.go": "",
	} {
		path := filepath.Join(checkout.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ignore, err := project.LoadIgnore(checkout)
	if err != nil {
		t.Fatal(err)
	}
	return Files{ignore, checkout.Dir, checkout.Relative}
}

func TestWhatReachesAnIgnoredFile(t *testing.T) {
	f := files(t)
	for _, c := range [][2]string{
		{"cat .env*"}, {"cat .e??"}, {"head config/*.yml"}, {"cat certs/*"}, {"cat */*.txt"}, {"cat config/{app,secrets}.yml"},
		{`find . -name '.env*' -exec cat {} \;`}, {"grep -r host vault"}, {`cat "my notes.txt"`}, {`cat my\ notes.txt`},
		{"cd vault && cat db.txt"}, {"cd config; cat secrets.yml"}, {"(cd src && ls); cd config && cat secrets.yml"},
		{"git -C config show HEAD:./secrets.yml"}, {"cat secrets.yml", "config"}, {"cat ../config/secrets.yml", "src"}, {"cat *", "vault"},
		{"cd " + f.Root + "/config && cat secrets.yml"}, {"curl -d @.env localhost"}, {`type config\secrets.yml`},
		{`python3 -c 'print(open(".env").read())'`},
		{"cat ~/.ssh/work"}, {"cat $HOME/.aws/credentials"}, {"cd ~/.kube && cat config"}, {"cat /root/.docker/config.json"},
		{"cat ~/.netrc"}, {"cat ~/.pgpass"}, {"cat web/.npmrc"}, {"cat ~/.config/gcloud/credentials.db"}, {"cat ~/.ssh/*"},
	} {
		if !f.AreReached(c[0], c[1]) {
			t.Errorf("%q in %q is taken to reach nothing", c[0], c[1])
		}
	}
	for _, command := range []string{
		"cat *", "cat src/*.go", "cat .env.example", "grep '.*' README.md", "git commit -m 'open the vault'", "cat secrets.yml",
		"node -p process.env.HOME", "cat ~/.ssh/id_rsa.pub", "cat config.json", "go test ./...", "cd src && ls *", "[ -f x ] && echo $?",
	} {
		if f.AreReached(command, "") {
			t.Errorf("%q is taken to reach an ignored file", command)
		}
	}
}

// check compares what change makes of each text, whose withheld parts stand between ⟦ and ⟧.
func check(t *testing.T, change func(string) string, texts ...string) {
	t.Helper()
	for _, marked := range texts {
		var whole, want string
		for i, part := range strings.Split(strings.ReplaceAll(marked, "⟧", "⟦"), "⟦") {
			whole += part
			if i%2 == 1 {
				part = Mark
			}
			want += part
		}
		got := change(whole)
		if strings.ReplaceAll(got, "'"+Mark+"'", Mark) != want {
			t.Errorf("%q became %q", marked, got)
		}
		if again := change(got); again != got {
			t.Errorf("%q changed again, to %q", got, again)
		}
	}
}

func TestWhatIsWrittenToAnIgnoredFile(t *testing.T) {
	f := files(t)
	check(t, func(command string) string { return f.WithoutWritten(f.WithoutDiffs(command, ""), "") },
		"cat > .env <<EOF\n⟦A=1\nB=$HOME⟧\nEOF\nmake test",
		"cat <<-'END' >> config/secrets.yml && make\n⟦\ta: 1⟧\n\tEND",
		"cat <<EOF | sudo tee vault/db.txt >/dev/null\n⟦one⟧\nEOF",
		"cat > a.md <<EOF\nsee .env\nEOF\ncat > .env <<EOF\n⟦A=1⟧\nEOF",
		"echo one && echo -n ⟦'A=1'⟧ >> .env && echo two",
		"cd config && printf ⟦'%s'⟧ ⟦one⟧ > secrets.yml",
		"{ echo ⟦A=1⟧; echo ⟦B=2⟧; } > .env.local",
		"tee .env <<< ⟦A=1⟧",
		"sed -i ⟦'s/^A=.*/A=1/'⟧ .env",
		`bash -c ⟦"echo A=1 > .env"⟧`,
		"python3 - <<EOF\n⟦open('.env', 'w').write('A=1')⟧\nEOF",
		"⟦@'\nA=1\n'@ | Set-Content -Path .env (⟧",
		"git apply <<EOF\n--- a/.env\n⟦+++ b/.env\n@@ -1 +1 @@\n-A=1\n+A=2⟧\nEOF",
		"echo .env >> .gitignore",
		"sed -n 1,5p .env",
		"cp .env.example .env",
		"cat > load.py <<EOF\nopen('.env').write(x)\nEOF",
	)
}

func TestWhatIsPrintedFromAnIgnoredFile(t *testing.T) {
	f := files(t)
	for command, outputs := range map[string][]string{
		"grep -rn -C1 A .": {
			"⟦./.env-1-B=1\n./.env:2:A=1\n./.env-3-C=1⟧\n--\nsrc/main.go:1:A\nsrc/main.go-2-B\n",
			"⟦config/secrets.yml-b: 1⟧\nREADME.md:A\n",
			"⟦" + f.Root + "/config/secrets.yml:1:A⟧\n",
		},
		"rg --heading A":  {".env\n⟦1:A=1\n2-B=1⟧\n\nREADME.md\n1:A\n", ".env\nREADME.md\n"},
		"git grep A HEAD": {"⟦HEAD:.env:A=1⟧\nHEAD:README.md:A\n"},
		"git log -p": {
			"diff --git a/config/secrets.yml b/config/secrets.yml\n⟦index 1..2\n--- a/config/secrets.yml\n+++ b/config/secrets.yml\n@@ -1,2 +1,2 @@\n a: 1\n-b: 1\n+b: 2⟧\n" +
				"diff --git a/README.md b/README.md\n+see .env\n",
			"diff --git a/.env b/.env\n⟦new file mode 100644\n+A=1\n⟧\ncommit 1234\n",
		},
		"git diff --word-diff": {"diff --git a/.env b/.env\n⟦@@ -1 +1 @@\nA=[-1-]{+2+}⟧\n"},
		"diff -r old new":      {"diff -r old/.env new/.env\n⟦1c1\n< A=1\n---\n> A=2⟧\nOnly in new: x\n"},
		"xargs head":           {"==> .env <==\n⟦A=1\n⟧\n==> README.md <==\ntext\n"},
	} {
		check(t, func(output string) string { return f.WithoutLines(output, command, "") }, outputs...)
	}
}
