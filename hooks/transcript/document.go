package transcript

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// Older Gemini CLI sessions and OpenCode's exports are one JSON object with an
// array of messages. The array is streamed twice: the fields that say whose
// messages they are may come after it.

// documentHeader returns the first object in a file, with no messages in it.
func documentHeader(r io.Reader) gjson.Result {
	header, _ := walkDocument(r, func(json.RawMessage) bool { return true }) // A damaged file may still have a header.
	encoded, _ := json.Marshal(header)                                       // Each value has been decoded once.
	return gjson.ParseBytes(encoded)
}

func readDocument(r io.Reader, header gjson.Result, path string, out *output) {
	var read func(gjson.Result)
	switch {
	case header.Get("info.id").Exists():
		out.Assistant = openCodeOrKilo(path, header.Get("info.version").Str)
		beginOpenCode(out, header.Get("info.id").Str, header.Get("info.parentID").Str, activity.Field(header, "info.directory", "info.location.directory").Str)
		read = func(message gjson.Result) {
			if kind := message.Get("type").Str; kind != "" {
				readOpenCode2Message(message.Get("id").Str, kind, message, out)
			} else {
				readOpenCodeMessage(message.Get("info"), message.Get("parts"), activity.Time(header.Get("info.time.created")), out)
			}
		}
	case isGemini(header):
		out.Assistant = "gemini-cli"
		reader := newGemini(out)
		defer reader.finish()
		reader.read(header)
		read = reader.read
	default:
		return
	}
	_, err := walkDocument(r, func(message json.RawMessage) bool {
		read(gjson.ParseBytes(message))
		return out.err == nil
	})
	if err != nil {
		out.bad(0) // Nothing after the damage can be placed, so it counts as one.
	}
}

func walkDocument(r io.Reader, visit func(message json.RawMessage) bool) (map[string]json.RawMessage, error) {
	header, decoder := map[string]json.RawMessage{}, json.NewDecoder(r)
	if err := expect(decoder, '{'); err != nil {
		return header, err
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return header, err
		}
		name, _ := token.(string)
		if name != "messages" {
			var value json.RawMessage
			if err := decoder.Decode(&value); err != nil {
				return header, err
			}
			header[name] = value
			continue
		}
		header[name] = json.RawMessage("[]")
		if err := walkMessages(decoder, visit); err != nil {
			return header, err
		}
	}
	return header, expect(decoder, '}')
}

func walkMessages(decoder *json.Decoder, visit func(json.RawMessage) bool) error {
	if err := expect(decoder, '['); err != nil {
		return err
	}
	for decoder.More() {
		var message json.RawMessage
		if err := decoder.Decode(&message); err != nil {
			return err
		}
		if !visit(message) {
			break
		}
	}
	return expect(decoder, ']')
}

func expect(decoder *json.Decoder, delimiter json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != delimiter {
		return errors.New("expected " + delimiter.String())
	}
	return err
}
