package imports

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
)

// MaxChanges bounds the values that a preview shows before and after.
const MaxChanges = 50

// Change is a value that a row replaces.
type Change struct {
	Row int `json:"row"`
	// Name is the record's, as it was.
	Name string `json:"name"`
	positions.FieldChange
}

// noteChanges lists what a dry run would replace.
func noteChanges[T any](run *importRun, index int, name string, before, after T) {
	const shown = 120
	if !run.target.DryRun || len(run.Changes) >= MaxChanges {
		return
	}
	for _, changed := range positions.FieldChanges(before, after) {
		changed.From, changed.To = Excerpt(changed.From, shown), Excerpt(changed.To, shown)
		run.Changes = append(run.Changes, Change{index + 1, name, changed})
	}
	run.Changes = run.Changes[:min(len(run.Changes), MaxChanges)]
}

// What errors and changes may take of a result, which clients cut past 30,000 bytes.
const (
	MaxErrorBytes  = 14_000
	MaxChangeBytes = 9_000
)

// Within returns as many of the first items as fit in that much JSON, and always one.
func Within[T any](items []T, bytes int) []T {
	for i, item := range items {
		if bytes -= len(codec.Encode(item)); bytes < 0 && i > 0 {
			return items[:i]
		}
	}
	return items
}

// Excerpt keeps a text from swelling a message.
func Excerpt(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}

// nameBytes is as much of a name as a message shows.
const nameBytes = 80
