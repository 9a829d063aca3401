package transcript

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// maxRunningOutput bounds what is kept of a server or watcher that is polled for hours.
const maxRunningOutput = 1 << 20

func (c *codex) called(item gjson.Result) {
	name := cmp.Or(item.Get("name").Str, "local_shell")
	if name == "exec" && item.Get("type").Str == "custom_tool_call" {
		return // A script, whose own calls are recorded one by one.
	}
	if namespace := item.Get("namespace").Str; strings.HasPrefix(namespace, "mcp__") {
		name = strings.TrimSuffix(namespace, "__") + "__" + name
	}
	input := activity.Decoded(activity.Field(item, "arguments", "input", "action"))
	c.calls.add(activity.Call{ID: item.Get("call_id").Str, Name: name, Input: input, Dir: c.cwd})
}

// ended records a call from Codex's own account of it, and forgets the model's.
func (c *codex) ended(call activity.Call) {
	call.Dir = cmp.Or(call.Dir, c.cwd)
	c.calls.take(call.ID)
	maps.DeleteFunc(c.running, func(_ string, running activity.Call) bool { return running.ID == call.ID })
	if c.told.take(call.ID).ID == "" {
		c.out.add(call.Events()...)
	}
}

// tell records a call from the model's side. Codex's own account may still follow.
func (c *codex) tell(call activity.Call) {
	c.told.add(activity.Call{ID: call.ID})
	c.out.add(call.Events()...)
}

// returned records a call from what the model was told: a report of a few
// labelled lines and then the output, or in older versions a JSON object.
func (c *codex) returned(call activity.Call, result gjson.Result) {
	report, output, labelled := strings.Cut(activity.Text(result), "\nOutput:\n")
	if old := activity.Decoded(result); old.Get("metadata").Exists() {
		output, call.Exit = old.Get("output").Str, activity.Code(old.Get("metadata.exit_code"))
	} else if labelled {
		call.Exit = cmp.Or(activity.CodeAfter(report, "Process exited with code "), activity.CodeAfter(report, "Exit code: "))
	} else {
		output = report
	}
	if call.Name == "write_stdin" { // More from a command that was still running.
		process, exit := call.Input.Get("session_id").String(), call.Exit
		call = c.running[process]
		delete(c.running, process)
		if call.Exit = exit; len(call.Output) < maxRunningOutput {
			output = call.Output + output
		}
	}
	call.Output = output
	if _, process, ok := strings.Cut(report, "Process running with session ID "); ok && labelled && call.Name != "" {
		process, _, _ = strings.Cut(process, "\n")
		c.running[process] = call
		return
	}
	call.Failed = call.Exit != nil && *call.Exit != 0 || call.Name == "apply_patch" && call.Exit == nil && !strings.Contains(output, "Success")
	c.tell(call)
}

// finish records the commands that are still running, with no exit code.
func (c *codex) finish() {
	c.settlePrompt()
	c.settlePlan()
	for _, process := range slices.Sorted(maps.Keys(c.running)) {
		c.tell(c.running[process])
	}
	clear(c.running)
}
