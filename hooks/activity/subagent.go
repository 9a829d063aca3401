package activity

// Delegated keeps what a subagent's events say about its parent's session: the
// work that was done. Its prompt is not the person's, its replies are not the
// session's last word, and its to-dos and turns are its own.
func Delegated(events []Event) []Event {
	var kept []Event
	for _, e := range events {
		switch e.Kind {
		case Prompt, Reply, Plan:
			e.Kind = Message
		case Todo, Start, Compact, Stop, End:
			continue
		}
		kept = append(kept, e)
	}
	return kept
}

// Automatic returns the events for a prompt that the host marks as sent by a schedule or another program.
func Automatic(prompt, id string) []Event { return Delegated(Said(Prompt, prompt, id)) }
