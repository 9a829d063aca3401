package event

import "ecc/internal/project"

// Shortener returns the function that capture uses to make the paths in a text relative to
// the checkout at root, or else to the home folder.
func Shortener(p *project.Project, root string) (func(string) string, error) {
	at, err := locate(p, root)
	return at.shorten, err
}
