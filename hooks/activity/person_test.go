package activity

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func told(events []Event) string {
	var lines []string
	for _, e := range events {
		lines = append(lines, strings.TrimSuffix(e.Kind+"|"+e.Text+"|"+e.Output, "|"))
	}
	return strings.Join(lines, " + ")
}

func TestPromptsThatCarryAPlanOrAnswers(t *testing.T) {
	const footer = "\n\nIf you need specific details from before exiting plan mode (like code), read the full transcript at: /t.jsonl"
	const fresh = "A previous agent produced the plan below to accomplish the user's task. Carry the work through implementation and verification."
	const replies = `[{"question":"Tabs?","answer":"No"},{"question":"Width?","answer":"80"}]`
	for _, c := range []struct{ prompt, want string }{
		{"Implement the following plan:\n\n# Paging\n\n1. Add a cursor\n" + footer, "plan|# Paging\n\n1. Add a cursor"},
		{"Implement the following plan:\n\n# Paging" + footer + "\n\nUser feedback on this plan: No new tables", "plan|# Paging + prompt|No new tables"},
		{"Implement the following plan: paging first", "prompt|Implement the following plan: paging first"},
		{fresh + "\n\n# Paging", "plan|# Paging"},
		{"<task-notification>\n<result>Use Vec&lt;u8&gt;</result>\n</task-notification>", "finding|Use Vec<u8>"},
		{`<subagent_notification>{"status":{"completed":"Two callers"}}</subagent_notification>`, "finding|Two callers"},
		{"PLEASE IMPLEMENT THIS PLAN:\n# Paging", "plan|# Paging"},
		{"<send_user_message_question_reply>\n" + replies + "\n</send_user_message_question_reply>", "answer|No|Tabs? + answer|80|Width?"},
	} {
		if got := told(Said(Prompt, c.prompt, "1")); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.prompt, got, c.want)
		}
	}
}

func TestToolsThatAskThePerson(t *testing.T) {
	const (
		options = `"options":[{"label":"Redis","description":"Fast"},{"label":"Redis, sharded","description":"Large"},{"label":"SQL"}]`
		one     = `{"questions":[{"id":"q","question":"Which store (v1.2)?",` + options + `},{"id":"r","question":"When?"}]}`
		several = `{"questions":[{"question":"Which?","multiSelect":true,` + options + `}]}`
		plan    = `{"plan":"# Paging"}`
		refused = "The user doesn't want to proceed with this tool use. "
		reason  = refused + "To tell you how to proceed, the user said:\n"
	)
	for _, c := range []struct{ tool, input, response, failure, want string }{
		{"AskUserQuestion", one, `{"answers":{"When?":"Now, please","Which store (v1.2)?":"Redis"}}`, "", "answer|Redis: Fast|Which store (v1.2)? + answer|Now, please|When?"},
		{"AskUserQuestion", one, `{"answers":{"Which store (v1.2)?":"SQL"},"annotations":{"Which store (v1.2)?":{"notes":"No ORM"}}}`, "", "answer|SQL\nNo ORM|Which store (v1.2)?"},
		{"AskUserQuestion", one, `{"answers":{"When?":"Later"},"annotations":{"When?":{"notes":"Later"}}}`, "", "answer|Later|When?"},
		{"AskUserQuestion", one, `{"answers":{"Which store (v1.2)?":"Redis, if it is free"}}`, "", "answer|Redis, if it is free|Which store (v1.2)?"},
		{"AskUserQuestion", several, `{"answers":{"Which?":"Redis, sharded, SQL, a file, maybe"}}`, "", "answer|Redis, sharded: Large\nSQL\na file, maybe|Which?"},
		{"AskUserQuestion", one, "", reason + "The user wants to clarify these questions.\n    Start by asking.", ""},
		{"request_user_input", one, `{"answers":{"q":{"answers":["Redis","user_note: One node"]},"r":{"answers":[]}}}`, "", "answer|Redis: Fast\nOne node|Which store (v1.2)?"},
		{"request_user_input", `{"questions":[{"id":"q","question":"Password?","isSecret":true}]}`, `{"answers":{"q":{"answers":["x"]}}}`, "", ""},
		{"ask_user", one, `{"answers":{"0":"Redis","1":"Now"}}`, "", "answer|Redis: Fast|Which store (v1.2)? + answer|Now|When?"},
		{"ask_user", `{"question":"Tabs?"}`, "User responded: Never", "", "answer|Never|Tabs?"},
		{"exit_plan_mode", `{}`, "Plan rejected. User feedback: Too big\n\nThe plan is stored at: /a.md", "", "prompt|Too big"},
		{"ExitPlanMode", plan, `{"plan":"# Paging, edited"}`, "", "plan|# Paging, edited"},
		{"ExitPlanMode", plan, "", refused + "STOP what you are doing.", "reply|# Paging"},
		{"ExitPlanMode", plan, "", reason + "Too big", "reply|# Paging + prompt|Too big"},
		{"Bash", `{"command":"npm i"}`, "", reason + "Use pnpm\n\nNote: The user's next message may contain a correction.", "prompt|Use pnpm"},
		{"bash", `{"command":"npm i"}`, "", "The user rejected permission to use this specific tool call with the following feedback: Use pnpm", "prompt|Use pnpm"},
	} {
		call := Call{Name: c.tool, Input: gjson.Parse(c.input), Response: gjson.Parse(c.response), Output: c.response + c.failure, Failed: c.failure != ""}
		if got := told(call.Events()); got != c.want {
			t.Errorf("%s %s%s\n got %q\nwant %q", c.tool, c.response, c.failure, got, c.want)
		}
	}
}

func TestCommandKeepsTheFolderThatItStartedIn(t *testing.T) {
	for field, want := range map[string]string{
		`"description":"x"`: "/p", `"workdir":"/p/api"`: "/p/api", `"dir_path":"web"`: "/p/web", `"Cwd":"C:\\p\\api"`: "C:/p/api",
		`"cwd":"file:///p/my%20app"`: "/p/my app", `"cwd":"file:///C:/p"`: "C:/p",
	} {
		call := Call{Name: "shell", Dir: "/p", Input: gjson.Parse(`{"command":"make",` + field + `}`)}
		if got := call.Events()[0].Dir; got != want {
			t.Errorf("%s: got %q, want %q", field, got, want)
		}
	}
}
