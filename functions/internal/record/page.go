package record

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// MaxResultBytes is the longest result of a tool. Clients cut the middle out of longer ones.
const MaxResultBytes = 30_000

// Page is part of a list, newest first. It may be empty and still have a next.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor,omitzero"`
	// Partial marks a search in which no record has every word.
	Partial bool `json:"partial,omitzero"`

	after func(i int) string
}

// PageOf returns a page that can be cut short. after gives the cursor that goes on after an item.
func PageOf[T any](items []T, after func(i int) string, nextCursor string) Page[T] {
	return Page[T]{Items: items, NextCursor: nextCursor, after: after}
}

// Paged is a Page of any type.
type Paged interface {
	// Lean returns the page as a tool does: its items shortened, and no more of them than fit a result.
	Lean() jsontext.Value
}

// Lean implements Paged.
func (p Page[T]) Lean() jsontext.Value {
	// The frame of the page, and a cursor.
	const reserved = 400
	out := jsontext.Value(`{"items":[`)
	for i, item := range p.Items {
		if long, ok := any(item).(interface{ Shorten() }); ok {
			long.Shorten()
		}
		encoded := codec.Encode(item)
		if i > 0 && p.after != nil && len(out)+len(encoded) > MaxResultBytes-reserved {
			p.NextCursor = p.after(i - 1)
			break
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, encoded...)
	}
	if out = append(out, ']'); p.NextCursor != "" {
		out = append(append(out, `,"nextCursor":`...), codec.Encode(p.NextCursor)...)
	}
	if p.Partial {
		out = append(out, `,"partial":true`...)
	}
	return append(out, '}')
}
