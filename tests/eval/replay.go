package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	eccsql "ecc/sql"
)

// pastEvents gives each event as ecc_capture takes it, oldest first. The patch drops the nulls.
const pastEvents = `SELECT json_group_array(json_patch('{}', json_object(
	'kind', kind, 'session', session, 'assistant', assistant, 'time', time, 'text', text,
	'output', output, 'path', path, 'exit', exit, 'mode', mode)) ORDER BY time, seq) FROM ecc_events WHERE kind <> 'todo'`

// A pastEvent is what the replay needs to know of an event.
type pastEvent struct{ Kind, Session, Text, Time, Mode string }

// A reminded is a prompt, what the assistant had said just before it, and what it would have been told.
type reminded struct {
	Before   string `json:"before"`
	Prompt   string `json:"prompt"`
	Reminder string `json:"reminder"`
}

// A replayer does to a new database what the hooks would have done.
type replayer struct {
	memory
	waiting   []string          // the events since the last prompt
	sessions  []string          // of those
	lastReply map[string]string // by session
	briefed   map[string]bool   // the sessions whose context window has had its brief
}

// replay captures the events of the database at path again, in order, and asks for a reminder
// before each prompt. It prints the reminders for someone to judge.
func (e *evaluation) replay(path string) error {
	events, err := e.readPast(path)
	if err != nil {
		return err
	}
	r := replayer{memory: e.open("replay", ""), lastReply: map[string]string{}, briefed: map[string]bool{}}
	defer r.Close()
	prompts, reminders := 0, 0
	for _, raw := range events {
		var event pastEvent
		if err := json.Unmarshal(raw, &event); err != nil {
			return err
		}
		if event.Kind == "prompt" && event.Mode == "" {
			told, err := r.remind(event)
			if err != nil {
				return err
			}
			prompts++
			if told {
				reminders++
			}
		}
		r.add(event, raw)
	}
	fmt.Fprintf(os.Stderr, "%d reminders for %d prompts\n", reminders, prompts)
	return nil
}

func (e *evaluation) readPast(path string) (events []json.RawMessage, err error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	past := memory{eccsql.Open(path, eccsql.DefaultWait), e.ctx}
	defer past.Close()
	text, err := past.text(pastEvents)
	if err != nil {
		return nil, err
	}
	return events, json.Unmarshal([]byte(text), &events)
}

func (r *replayer) add(event pastEvent, raw json.RawMessage) {
	r.waiting = append(r.waiting, string(raw))
	if event.Session != "" && !slices.Contains(r.sessions, event.Session) {
		r.sessions = append(r.sessions, event.Session)
	}
	switch event.Kind {
	case "reply":
		r.lastReply[event.Session] = event.Text
	case "compact":
		r.briefed[event.Session] = false
	}
}

// remind ends the turns before prompt, which may propose notes, and prints the prompt's reminder if it has one.
func (r *replayer) remind(prompt pastEvent) (bool, error) {
	if _, err := r.text("SELECT ecc_capture(?)", "["+strings.Join(r.waiting, ",")+"]"); err != nil {
		return false, err
	}
	for _, session := range r.sessions {
		if _, err := r.text(`SELECT ecc_synthesize(?, '{"tier": "tier1"}')`, session); err != nil {
			return false, err
		}
	}
	r.waiting, r.sessions = nil, nil
	options := eccsql.Options{"session": prompt.Session, "now": prompt.Time}
	if !r.briefed[prompt.Session] { // A reminder does not repeat the brief's notes.
		if _, err := r.text("SELECT ecc_brief(?)", options.String()); err != nil {
			return false, err
		}
		r.briefed[prompt.Session] = true
	}
	reminder, err := r.text("SELECT ecc_remind(?, ?)", prompt.Text, options.String())
	if err != nil || reminder == "" {
		return false, err
	}
	return true, json.NewEncoder(os.Stdout).Encode(reminded{r.lastReply[prompt.Session], prompt.Text, reminder})
}
