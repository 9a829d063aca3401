package check

import "slices"

// all reports whether every element passes the test.
func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !test(element) })
}

// keep returns a new list of the elements that pass the test.
func keep[T any](list []T, test func(T) bool) []T {
	var kept []T
	for _, element := range list {
		if test(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

func subset(a, b []string) bool {
	return all(a, func(s string) bool { return slices.Contains(b, s) })
}

// with returns a list with one more element, and leaves the list that it was given as it is.
func with[T any](list []T, element T) []T { return append(slices.Clip(list), element) }
