#!/bin/sh
# Plays a short Claude Code session into a throw-away project, through the real
# hook program, and shows what the next session is told. Run it with `make demo`.
set -eu
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
git init -q .
export ECC_EMBED=off # Otherwise a background job could outlive the folder.
ecc setup --assistant claude-code </dev/null >/dev/null

# hook SESSION EVENT FIELDS sends what Claude Code would send.
hook() {
  printf '{"session_id":"%s","cwd":"%s","hook_event_name":"%s",%s}' "$1" "$project" "$2" "$3" | ecc-hook claude-code "$2"
}

{
  hook monday SessionStart '"source":"startup"'
  hook monday UserPromptSubmit '"prompt":"Add a total to the cart. Use integer cents instead of floats."'
  hook monday PostToolUse '"tool_name":"Write","tool_input":{"file_path":"cart.go","content":"func Total(items []Item) int"}'
  hook monday PostToolUseFailure '"tool_name":"Bash","tool_input":{"command":"go test ./..."},
    "error":"Exit code 1\n--- FAIL: TestTotal (0.00s)\n    cart_test.go:12: got 1998, want 1999\nFAIL"'
  hook monday Stop '"last_assistant_message":"I added Total. TestTotal is still one cent off. Next I will fix the rounding."'
} >/dev/null

echo "A new session starts, and is told:"
echo
reply=$(hook tuesday SessionStart '"source":"startup"')
ecc sql "SELECT ? ->> '\$.hookSpecificOutput.additionalContext'" "$reply"

query="SELECT type, verdict, text FROM ecc_recall('which test fails', '{\"k\": 1}')"
printf '\nThe same memory in SQL:\n\nsqlite> %s;\n' "$query"
ecc sql "$query"
