package positions

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// FieldChange is a field's value on each side, as text.
type FieldChange struct {
	Field string `json:"field"`
	From  string `json:"from,omitzero"`
	To    string `json:"to,omitzero"`
}

// LineChange is a position that was added, changed or removed.
type LineChange struct {
	Change string        `json:"change"`
	ID     model.ID      `json:"id"`
	Number string        `json:"number,omitzero"`
	Title  string        `json:"title,omitzero"`
	Fields []FieldChange `json:"fields,omitzero"`
}

// Pair is a line on each side; one is nil where it was added or removed.
type Pair struct {
	from, to *model.Line
	// moved marks a line that now stands before one that it used to follow.
	moved bool
}

func (p Pair) same() bool {
	return p.from != nil && p.to != nil && !p.moved && len(p.from.Differences(&p.to.Position)) == 0
}

// PairByID lists the lines of to, and then those that only from has.
func PairByID(from, to []model.Line) []Pair {
	places := make(map[model.ID]int, len(from))
	for i := range from {
		places[from[i].ID] = i
	}
	pairs := make([]Pair, len(to))
	last := -1
	for i := range to {
		pairs[i].to = &to[i]
		if place, ok := places[to[i].ID]; ok {
			pairs[i].from, pairs[i].moved, last = &from[place], place < last, place
			delete(places, to[i].ID)
		}
	}
	for _, place := range slices.Sorted(maps.Values(places)) {
		pairs = append(pairs, Pair{from: &from[place]})
	}
	return pairs
}

// CountChanges counts the lines that were added, changed and removed.
func CountChanges(pairs []Pair) (changes model.Changes) {
	for _, pair := range pairs {
		switch {
		case pair.from == nil:
			changes.Added++
		case pair.to == nil:
			changes.Removed++
		case !pair.same():
			changes.Changed++
		}
	}
	return changes
}

func (p Pair) describe() LineChange {
	line, change := p.to, "changed"
	var from, to model.Position
	switch {
	case p.from == nil:
		change, to = "added", p.to.Position
	case p.to == nil:
		line, change, from = p.from, "removed", p.from.Position
	default:
		from, to = p.from.Position, p.to.Position
	}
	fields := slices.DeleteFunc(FieldChanges(from, to), func(f FieldChange) bool {
		return f.Field == "id" || (f.Field == "number" && !p.moved)
	})
	return LineChange{Change: change, ID: line.ID, Number: line.PrintedNumber(), Title: line.Label(), Fields: fields}
}

// FieldChanges compares two values by their JSON members.
func FieldChanges[T any](from, to T) (changes []FieldChange) {
	before, after := membersAsText(from), membersAsText(to)
	for _, field := range record.Distinct(append(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))...)) {
		if before[field] != after[field] {
			changes = append(changes, FieldChange{field, before[field], after[field]})
		}
	}
	return changes
}

func membersAsText[T any](value T) map[string]string {
	var members map[string]jsontext.Value
	// What Encode wrote is an object.
	_ = json.Unmarshal(codec.Encode(value), &members)
	texts := make(map[string]string, len(members))
	for name, raw := range members {
		if text, err := jsontext.AppendUnquote(nil, raw); err == nil {
			raw = text
		}
		texts[name] = string(raw)
	}
	return texts
}

// Describe returns a page of the pairs that differ, from offset on. next is the offset of the page after it, or 0.
// size is the bytes that the rest of the result takes.
func Describe(pairs []Pair, offset uint, size int) (changes []LineChange, next uint) {
	pairs = slices.DeleteFunc(pairs, Pair.same)
	for i := offset; i < uint(len(pairs)); i++ {
		change := pairs[i].describe()
		if size += len(codec.Encode(change)) + 1; len(changes) == maxPagePositions || (size > record.MaxResultBytes-lateBytes && len(changes) > 0) {
			return changes, i
		}
		changes = append(changes, change)
	}
	return changes, 0
}
