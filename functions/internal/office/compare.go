package office

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// Comparing names two documents, or two versions of one.
type Comparing struct {
	ID           model.ID `json:"id" is:"required" doc:"The earlier document"`
	Version      int      `json:"version,omitzero" is:"min=1" doc:"Its version. Default: the present one, or without otherId the one before otherVersion"`
	OtherID      model.ID `json:"otherId,omitzero" doc:"The later document; default the same"`
	OtherVersion int      `json:"otherVersion,omitzero" is:"min=1" doc:"Its version; default the present one"`
	Cursor       string   `json:"cursor,omitzero" doc:"nextCursor, for more positions"`
}

// Comparison says what differs between two documents.
type Comparison struct {
	From          Compared      `json:"from"`
	To            Compared      `json:"to"`
	NetDifference money.Amount  `json:"netDifference"`
	Fields        []FieldChange `json:"fields,omitzero"`
	Changes       model.Changes `json:"changes"`
	Positions     []LineChange  `json:"positions"`
	NextCursor    string        `json:"nextCursor,omitzero"`
}

// Compared is one side of a Comparison.
type Compared struct {
	Seen
	Totals model.Totals `json:"totals"`
}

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

// Compare returns what differs, with a page of the positions that do.
func (d *Desk) Compare(ctx context.Context, want Comparing) (result Comparison, err error) {
	bound := d.bind("compare", string(want.ID), string(want.OtherID), strconv.Itoa(want.Version), strconv.Itoa(want.OtherVersion))
	place, err := bound.place(want.Cursor)
	if err != nil {
		return result, err
	}
	var offset uint
	if place != "" {
		if _, err := fmt.Sscan(place, &want.Version, &want.OtherVersion, &offset); err != nil {
			return result, errBadCursor()
		}
	}
	from, to, err := d.bothWithLines(ctx, want)
	if err != nil {
		return result, err
	}
	pairs := pairByID(from.Lines, to.Lines)
	if from.ID != to.ID {
		pairs = pairByName(pairs)
	}
	result = Comparison{
		From:          Compared{Seen{from.ID, from.Version}, from.Totals},
		To:            Compared{Seen{to.ID, to.Version}, to.Totals},
		NetDifference: to.Totals.Net.Minus(from.Totals.Net),
		Fields:        fieldChanges(comparedHeading(from), comparedHeading(to)),
		Changes:       countChanges(pairs),
	}
	pairs = slices.DeleteFunc(pairs, linePair.same)
	size := 0
	for i := offset; i < uint(len(pairs)); i++ {
		if len(result.Positions) == maxPagePositions || size > maxPageBytes {
			result.NextCursor = bound.cursor(fmt.Sprint(from.Version, to.Version, i))
			break
		}
		change := pairs[i].describe()
		size += len(codec.Encode(change))
		result.Positions = append(result.Positions, change)
	}
	return result, nil
}

func (d *Desk) bothWithLines(ctx context.Context, want Comparing) (from, to *model.Document, err error) {
	if to, err = Documents.loadVersion(ctx, d, cmp.Or(want.OtherID, want.ID), want.OtherVersion); err != nil {
		return nil, nil, err
	}
	if to.ID == want.ID && want.Version == 0 {
		want.Version = max(1, to.Version-1)
	}
	if from, err = Documents.loadVersion(ctx, d, want.ID, want.Version); err != nil {
		return nil, nil, err
	}
	var group errgroup.Group
	for _, doc := range []*model.Document{from, to} {
		group.Go(func() error { return fillLines(ctx, d.Tenant, d.Tenant, &doc.Priced) })
	}
	return from, to, group.Wait()
}

type headingAndStatus struct {
	model.Heading
	Status   model.DocumentStatus `json:"status"`
	Archived bool                 `json:"archived"`
}

func comparedHeading(doc *model.Document) headingAndStatus {
	return headingAndStatus{doc.Heading, doc.Status, doc.Archived}
}

// linePair is a line on each side; one is nil where it was added or removed.
type linePair struct {
	from, to *model.Line
	// moved marks a line that now stands before one that it used to follow.
	moved bool
}

func (p linePair) same() bool {
	return p.from != nil && p.to != nil && !p.moved && len(p.from.Differences(&p.to.Position)) == 0
}

// pairByID lists the lines of to, and then those that only from has.
func pairByID(from, to []model.Line) []linePair {
	places := make(map[model.ID]int, len(from))
	for i := range from {
		places[from[i].ID] = i
	}
	pairs := make([]linePair, len(to))
	last := -1
	for i := range to {
		pairs[i].to = &to[i]
		if place, ok := places[to[i].ID]; ok {
			pairs[i].from, pairs[i].moved, last = &from[place], place < last, place
			delete(places, to[i].ID)
		}
	}
	for _, place := range slices.Sorted(maps.Values(places)) {
		pairs = append(pairs, linePair{from: &from[place]})
	}
	return pairs
}

// pairByName joins added and removed lines of one name, for documents written apart.
func pairByName(pairs []linePair) []linePair {
	name := func(line *model.Line) string {
		return string(line.Kind) + " " + line.Ref + " " + search.Plain(line.Label())
	}
	removed := map[string][]int{}
	for i, pair := range pairs {
		if pair.to == nil {
			removed[name(pair.from)] = append(removed[name(pair.from)], i)
		}
	}
	for i, pair := range pairs {
		if pair.from != nil || pair.to == nil {
			continue
		}
		if twins := removed[name(pair.to)]; len(twins) > 0 {
			pairs[i].from, pairs[twins[0]].from = pairs[twins[0]].from, nil
			removed[name(pair.to)] = twins[1:]
		}
	}
	return slices.DeleteFunc(pairs, func(pair linePair) bool { return pair.from == nil && pair.to == nil })
}

func countChanges(pairs []linePair) (changes model.Changes) {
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

func (p linePair) describe() LineChange {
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
	fields := slices.DeleteFunc(fieldChanges(from, to), func(f FieldChange) bool {
		return f.Field == "id" || (f.Field == "number" && !p.moved)
	})
	return LineChange{Change: change, ID: line.ID, Number: line.PrintedNumber(), Title: line.Label(), Fields: fields}
}

// fieldChanges compares two values by their JSON members.
func fieldChanges[T any](from, to T) (changes []FieldChange) {
	before, after := membersAsText(from), membersAsText(to)
	for _, field := range distinct(append(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))...)) {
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
