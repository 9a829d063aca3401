#!/bin/sh
# Prints the licences of all that a package bundles, from what this build links.
# It fails on a Go module that has none.
# Usage, from the repository's root: notices.sh FOLDER-OF-ONNX-RUNTIME'S-LICENCES
set -eu
onnx=$1

heading() {
  printf '\n\n======== %s ========\n\n' "$*"
}

# licences FOLDER prints every licence and notice under FOLDER, and fails if there is none.
licences() {
  files=$(find "$1" -name testdata -prune -o -type f ! -name '*.go' \
    \( -iname 'licen[cs]e*' -o -iname '*.licen[cs]e*' -o -iname 'copying*' -o -iname '*notice*' \) -print | LC_ALL=C sort)
  if [ -z "$files" ]; then
    echo "notices.sh: $1 has no licence file" >&2
    exit 1
  fi
  echo "$files" | while read -r file; do
    printf -- '-- %s --\n' "${file#"$1"/}"
    cat "$file"
    echo
  done
}

echo "ecc bundles the works below, each under its own terms."
echo "The source of a Go module, unchanged, is at the path and version in its heading."

heading "Go $(go env GOVERSION)"
goroot=$(go env GOROOT)
cat "$goroot/LICENSE" 2>/dev/null || cat "$goroot/../LICENSE" # where Homebrew puts it

heading "SQLite"
echo "SQLite is in the public domain: https://www.sqlite.org/copyright.html"

heading "gitleaks (its rules for finding secrets)"
sed -n '/^\/\*$/,/^\*\/$/p' core/event/redact/scanner.go | sed '1d;$d'

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cli/ecc ./hooks/ecc-hook ./mcp/ecc-mcp ./ext)
echo "$modules" | LC_ALL=C sort -u | while read -r path version folder; do
  heading "$path $version"
  case $path in
    github.com/asg017/sqlite-vec-go-bindings) cat packaging/sqlite-vec.txt ;; # The module leaves it out.
    github.com/santhosh-tekuri/jsonschema/v6) echo "None of it is bundled: ecc has a package of its own in its place." ;;
    *) licences "$folder" ;;
  esac
done

heading "The review page's libraries"
licences cli/ui

heading "ONNX Runtime"
licences "$onnx"

# Debian's cross-compiler links this runtime into Windows programs.
mingw=/usr/share/doc/mingw-w64-common/copyright
if [ "$(go env GOOS)" = windows ] && [ -f $mingw ]; then
  heading "MinGW-w64"
  cat $mingw
fi
