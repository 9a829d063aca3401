package lexical

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func texts(terms []Term) (all []string) {
	for _, term := range terms {
		all = append(all, term.Text)
	}
	return all
}

func TestARecordHoldsEveryWordOfTheseQueries(t *testing.T) {
	for query, record := range map[string]string{
		"refresh token": "renew the refreshToken", "refreshtoken": "REFRESH_TOKEN", "http server": "newHTTPServer2()",
		"url": "parseURLs", "a.go": "see src/a.go:12", "3.11": "Python 3.11.7", "c++": "built as C++17",
		"caching": "it is cached", "wrote": "writes", "dont": "don’t", "user": "the user's", "utf-8": "UTF8",
		"cafe": "Café", "café": "cafe\u0301", "strasse": "Straße", "lodz": "Łódź", "istanbul": "İstanbul",
		"redis": "ＲＥＤＩＳ", "file": "ﬁle", "database": "data\u00adbase", "ecc": "ecc™", "🚀": "ship it🚀",
		"缓存": "修改了缓存策略和redis配置", "Redis 配置": "修改了缓存策略和redis配置", "猫": "我的猫很好",
		"キャッシュ": "ｷｬｯｼｭを削除した", "캐시": "캐시를 지웠다", "แคช": "ล้างแคชแล้ว",
		"ещё кэш": "Еще КЭШ", "οδος": "ΟΔΌΣ", "كتب": "كَتَبَ", "שלום": "שָׁלוֹם", "कैश": "कैश साफ़ करें",
	} {
		held, wanted := texts(Terms(record)), QueryTerms(query)
		if len(wanted) == 0 {
			t.Errorf("%q has no terms", query)
		}
		for _, term := range wanted {
			if !slices.Contains(held, term.Text) {
				t.Errorf("%q asks for %q, but %q has only %q", query, term.Text, record, held)
			}
		}
	}
}

func TestTheseQueriesAreToldApart(t *testing.T) {
	for query, record := range map[string]string{"C++": "C and C#", "20.04": "22.04 and 20", "缓存": "存在缓慢", "ガス": "カス"} {
		if held := texts(Terms(record)); slices.Contains(held, QueryTerms(query)[0].Text) {
			t.Errorf("%q matches %q, which has %q", query, record, held)
		}
	}
}

func TestFillerIsAskedForOnlyAlone(t *testing.T) {
	for query, want := range map[string]string{"why did we drop the cache?": "drop cach", "NOT": "not", "?!": ""} {
		if got := strings.Join(texts(QueryTerms(query)), " "); got != want {
			t.Errorf("%q asks for %q, want %q", query, got, want)
		}
	}
}

// A term must be exactly one token to FTS5, or it could not be found or removed again.
func FuzzTerms(f *testing.F) {
	for _, seed := range []string{`say "hi`, "a:b NOT c*", "C++ C# 1.2.3.", "缓存'", "\xff\x00", "don't_x", strings.Repeat("é9", 60)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		held := texts(Terms(text))
		for _, term := range held {
			breaks := strings.ContainsFunc(term, func(r rune) bool {
				return r < utf8.RuneSelf && !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789+#.", r)
			})
			if term == "" || breaks || !utf8.ValidString(term) || len(term) > maxTermBytes+1 {
				t.Errorf("%q gives the term %q", text, term)
			}
		}
		for _, term := range texts(QueryTerms(text)) {
			if !slices.Contains(held, term) {
				t.Errorf("%q does not find itself by %q", text, term)
			}
		}
	})
}
