package ui

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// policy lets the page load only its own files, and make HTML from text only in parts/markdown.js.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types markdown"

var headers = map[string]string{
	"Content-Security-Policy":      policy,
	"Cache-Control":                "no-store",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin", // The address holds the token.
	"X-Content-Type-Options":       "nosniff",
}

// guard passes on only the requests of the page itself, without the token in their path.
// Checking Host stops a site whose name has been pointed at this machine.
func guard(token, port string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		given, _, below := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !isOwnHost(r.Host, port), origin != "" && origin != "http://"+r.Host:
			http.Error(w, "ecc ui answers only its own page, at the address that it printed.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "Use the whole address that ecc ui printed. It changes at every start.", http.StatusForbidden)
		case !below:
			http.Redirect(w, r, "/"+token+"/", http.StatusTemporaryRedirect)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isOwnHost(host, port string) bool {
	name, given, hasPort := strings.Cut(host, ":")
	return (name == "127.0.0.1" || name == "localhost") && (given == port || !hasPort && port == "80")
}
