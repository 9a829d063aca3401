package activity

import (
	"slices"
	"strings"
	"unicode"
)

// injectedTags hold what ecc, or another hook, gave to the model.
var injectedTags = []string{"ecc-memory", "hook_context", "system-reminder", "user-prompt-submit-hook"}

// hostTags hold what a host adds to a prompt. None of it is the person's.
var hostTags = []string{
	// Claude Code
	"local-command-caveat", "local-command-stdout", "local-command-stderr",
	"bash-input", "bash-stdout", "bash-stderr", "task-notification", "teammate-message",
	"ide_opened_file", "ide_selection", "ide_diagnostics",
	// Codex
	"environment_context", "user_instructions", "user_shell_command", "turn_aborted",
	"subagent_notification", "hook_prompt", "recommended_plugins", "codex_internal_context", "in-app-browser-context",
	// Gemini CLI, Copilot, Cursor and Antigravity
	"session_context", "state_snapshot", "current_datetime", "system_reminder", "system_notification",
	"attached_files", "additional_data", "user_info", "ADDITIONAL_METADATA", "USER_SETTINGS_CHANGE",
}

// requestTags hold the person's words, and everything around them is the host's.
var requestTags = []string{"user_query", "USER_REQUEST", "userRequest"}

// hostOpenings begin messages that a host sends in the person's name.
var hostOpenings = []string{
	"[Request interrupted by user", "# AGENTS.md instructions for ",
	"This session is being continued from a previous conversation",
}

// envelopeTags hold a message of the host's if the prompt is nothing else. A person may write of such an element.
var envelopeTags = []string{"heartbeat", "skill", "user_action", "goal_context"}

// requestHeadings end what Codex's app and editor put before the person's words.
var requestHeadings = []string{"\n## My request for Codex:\n", "\n## My request:\n"}

// hostCommands are Claude Code's own commands whose arguments are for the host, though they may be sentences.
var hostCommands = []string{
	"/add-dir", "/btw", "/bug", "/compact", "/config", "/export", "/feedback", "/mcp", "/model",
	"/plugin", "/rename", "/resume",
}

// Words returns what the person typed, without the host's wrappers and without
// anything that ecc injected. It is empty if the person said nothing.
func Words(prompt string) string {
	prompt = strings.TrimSpace(without(WithoutInjected(prompt), hostTags))
	for _, opening := range hostOpenings {
		if strings.HasPrefix(prompt, opening) {
			return ""
		}
	}
	for _, tag := range envelopeTags {
		if before, _, after, ok := cutElement(prompt, tag); ok && before+after == "" {
			return ""
		}
	}
	if strings.HasPrefix(prompt, "<command-message>") || strings.HasPrefix(prompt, "<command-name>") {
		return slashCommand(prompt)
	}
	for _, tag := range requestTags {
		if _, request, _, ok := cutElement(prompt, tag); ok && strings.HasPrefix(prompt, "<") {
			return strings.TrimSpace(request)
		}
	}
	for _, heading := range requestHeadings {
		if _, request, ok := strings.Cut("\n"+prompt+"\n", heading); ok && strings.HasPrefix(prompt, "#") {
			return strings.TrimSpace(request)
		}
	}
	prompt, _, _ = strings.Cut(prompt, "\n--- Content from referenced files ---")
	return strings.TrimSpace(prompt)
}

// slashCommand returns a command of Claude Code's as it was typed, or "" if it only sets
// something in the host. The host's own commands are recorded with their name first,
// and a single word after one is a setting.
func slashCommand(record string) string {
	_, name, _, _ := cutElement(record, "command-name")
	_, arguments, _, _ := cutElement(record, "command-args")
	isRequest := len(strings.Fields(arguments)) > 1 || strings.ContainsFunc(arguments, isUnspaced)
	isBuiltIn := strings.HasPrefix(record, "<command-name>")
	if isBuiltIn && (!isRequest || slices.Contains(hostCommands, name)) {
		return ""
	}
	return strings.TrimSpace(name + " " + arguments)
}

// isUnspaced reports whether a letter is of a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// WithoutInjected removes what hooks gave to the model, so that memory is never
// remembered again.
func WithoutInjected(text string) string { return without(text, injectedTags) }

// Unquoted undoes the quoting that `opencode run` puts around its argument.
func Unquoted(prompt string) string {
	if len(prompt) < 2 || prompt[0] != '"' || prompt[len(prompt)-1] != '"' {
		return prompt
	}
	inner := prompt[1 : len(prompt)-1]
	if strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt // Two quotations, not one.
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

func without(text string, tags []string) string {
	if !strings.Contains(text, "</") {
		return text
	}
	for _, tag := range tags {
		var kept strings.Builder
		for {
			before, _, after, ok := cutElement(text, tag)
			if !ok {
				break
			}
			kept.WriteString(before)
			text = after
		}
		if kept.Len() > 0 {
			text = kept.String() + text
		}
	}
	return text
}

// cutElement splits text around its first complete element with that tag. A
// tag without its partner is only being talked about, and stays.
func cutElement(text, tag string) (before, inside, after string, found bool) {
	closing := "</" + tag + ">"
	for from := 0; ; {
		head, after, closed := strings.Cut(text[from:], closing)
		if !closed {
			return text, "", "", false
		}
		if start := max(strings.LastIndex(head, "<"+tag+">"), strings.LastIndex(head, "<"+tag+" ")); start >= 0 {
			_, inside, _ = strings.Cut(head[start:], ">")
			return text[:from+start], inside, after, true
		}
		from += len(head) + len(closing)
	}
}
