package passage

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"", " \n", "One sentence. ", "字", "word ", "A line\n\n", "\xff", "x\u00a0"} {
		f.Add(strings.Repeat(seed, 700))
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, span := range Split(text) {
			if strings.TrimSpace(text[end:span.From]) != "" {
				t.Errorf("%q is in no passage", text[end:span.From])
			}
			end = span.To
			wide := span.Widen(text, 2*maxBytes)
			if len(span.Of(text)) > maxBytes || len(wide.Of(text)) > 2*maxBytes || wide.From > span.From || wide.To < span.To {
				t.Errorf("the passage %v widens to %v", span, wide)
			}
			if utf8.ValidString(text) && !utf8.ValidString(span.Of(text)+" "+wide.Of(text)) {
				t.Errorf("%v or %v cuts a character", span, wide)
			}
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Errorf("%q is in no passage", text[end:])
		}
	})
}
