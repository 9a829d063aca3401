package tests

import (
	"fmt"
	"strings"
	"testing"
)

func TestHookNamesTheLimitOfAPayload(t *testing.T) {
	m := newMemory(t)
	payload := `{"session_id":"s","last_assistant_message":"` + strings.Repeat("x", 64<<20) + `"}`
	m.hookFrom(strings.NewReader(payload), "claude-code", "Stop")
	if log := m.hookFailures(); !strings.Contains(log, "over the limit of 64 MiB") {
		t.Errorf("it logged %q", log)
	}
	m.expect("0", "SELECT count(*) FROM ecc_events")
}

// Encoded for SQL, where each "<" takes six bytes, this output would be over the limit of an argument.
func TestHookClipsALargeOutputByTheUsualRules(t *testing.T) {
	m := newMemory(t)
	output := "first " + strings.Repeat("<< ", 6<<20) + "<private>" + strings.Repeat("hidden ", 4000) + "</private> last"
	m.sendHook("claude-code", "PostToolUse", fmt.Sprintf(
		`{"session_id":"s","tool_name":"Bash","tool_use_id":"t","tool_input":{"command":"make"},"tool_response":{"stdout":%q}}`, output))
	m.expect("1", "SELECT output GLOB 'first *bytes clipped*[[]private] last' AND output NOT LIKE '%hidden%' FROM ecc_events WHERE text = 'make'")
	m.expect("0", "SELECT ecc_status() ->> 'spooled'")
}
