package record

import (
	"slices"
	"strings"
)

// Choose returns one of two values.
func Choose[T any](yes bool, ifYes, ifNo T) T {
	if yes {
		return ifYes
	}
	return ifNo
}

// Distinct drops repeats and keeps the order.
func Distinct[T comparable](values []T) []T {
	if len(values) < 2 {
		return slices.Clone(values)
	}
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}

// Present drops the empty texts.
func Present(tags ...string) []string {
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
}

// Joined is a subtitle of the parts that are present.
func Joined(parts ...string) string { return strings.Join(Present(parts...), " · ") }

// Clip cuts a text that has more than so many bytes, and says so with an ellipsis.
func Clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}
