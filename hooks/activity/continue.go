package activity

import "strings"

const continueOpening = "Continue the work of session "

// ContinuePrompt is the prompt with which `ecc continue` starts an assistant. Its second sentence serves one whose hooks do not run.
func ContinuePrompt(session string) string {
	return continueOpening + session + ". If you have not been given its handoff, first run ecc brief --from " + session
}

// continued returns the event for such a prompt, with the session as its item, or nil for any other.
func continued(prompt string) []Event {
	rest, opens := strings.CutPrefix(prompt, continueOpening)
	session, _, _ := strings.Cut(rest, ". ")
	if !opens || prompt != ContinuePrompt(session) {
		return nil
	}
	return []Event{{Kind: Prompt, Text: "Continue.", Item: session}}
}
