package activity

// Delegated keeps what a subagent's events say about its parent's session: the
// work that was done. Its prompt is not the person's, its replies are not the
// session's last word, and its to-dos and turns are its own.
func Delegated(events []Event) []Event {
	var kept []Event
	for _, e := range events {
		switch e.Kind {
		case Prompt, Reply:
			e.Kind = Message
		case Todo, Start, Compact, Stop, End:
			continue
		}
		kept = append(kept, e)
	}
	return kept
}
