package wordpiece

import (
	"strings"
	"testing"
)

// The real vocabulary is compared with the reference tokeniser in tests/models.
func TestEncode(t *testing.T) {
	names := strings.Fields(strings.Repeat("unused ", Mask+1) + "un unaff ##aff ##able cafe , 缓 存 ##e [ ]")
	names[Unknown], names[End] = "[UNK]", "[SEP]"
	vocabulary := Build(strings.Join(names, "\r\n"))
	for text, want := range map[string]string{
		"Unaffable":                    "unaff ##able",
		"CAFÉ,cafe\u0301":              "cafe , cafe",
		"un缓存un":                       "un 缓 存 un",
		"unaffablx cafe":               "[UNK] cafe",
		"ca\u200bfe\x00\xff":           "cafe",
		"un[SEP]un[":                   "un [SEP] un [",
		"un un un un un un":            "un un un un un",
		" \n":                          "",
		"un" + strings.Repeat("e", 99): "[UNK]",
	} {
		var got []string
		for _, id := range vocabulary.Encode(text, 5) {
			got = append(got, string(vocabulary.Piece(id)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Encode(%q) = %q, want %q", text, got, want)
		}
	}
}
