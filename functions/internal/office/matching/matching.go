// Package matching finds the catalog items that price the lines of a bill.
package matching

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Bill is the lines to match: a document's, or given ones.
type Bill struct {
	DocumentID model.ID `json:"documentId,omitzero"`
	Lines      []Line   `json:"lines,omitzero" is:"max=5000"`
	Cursor     string   `json:"cursor,omitzero"`
}

// Line is a line that is in no document.
type Line struct {
	Title string `json:"title" is:"required,max=5000"`
	Unit  string `json:"unit,omitzero" is:"max=20"`
}

// Matched is a line with the items that may price it, best first.
type Matched struct {
	PositionID model.ID `json:"positionId,omitzero"`
	Title      string   `json:"title"`
	Matches    []Match  `json:"matches"`
}

// Match is a catalog item in brief.
type Match struct {
	ID        model.ID     `json:"id"`
	Name      string       `json:"name"`
	Unit      string       `json:"unit,omitzero"`
	UnitPrice money.Amount `json:"unitPrice,omitzero"`
	Score     int          `json:"score" doc:"50 to 100"`
}

// open is a line that is still to be matched.
type open struct {
	search.Line
	Matched
	// place is what a cursor names the line by. It stays when earlier lines are priced.
	place string
}

// Find returns a page of a bill's lines, in their order, each with its matches.
func Find(ctx context.Context, s *record.Session, bill Bill) (page record.Page[Matched], err error) {
	if (bill.DocumentID == "") == (len(bill.Lines) == 0) {
		return page, fault.Invalid("documentId", msgOneOfTwo)
	}
	bound := s.Bind("match", string(bill.DocumentID), string(codec.Encode(bill.Lines)))
	after, err := bound.Place(bill.Cursor)
	if err != nil {
		return page, err
	}
	lines, err := openLines(ctx, s, bill, after)
	if err != nil || len(lines) == 0 {
		return page, err
	}
	items, err := match(ctx, s, lines)
	cursorAfter := func(i int) string { return bound.Cursor(lines[i].place) }
	if err != nil || len(items) == len(lines) {
		return record.PageOf(items, cursorAfter, ""), err
	}
	return record.PageOf(items, cursorAfter, cursorAfter(len(items)-1)), nil
}

// openLines returns the unpriced lines after a place.
func openLines(ctx context.Context, s *record.Session, bill Bill, after string) (lines []open, err error) {
	var all []model.Line
	for i, line := range bill.Lines {
		all = append(all, model.Line{Position: model.Position{ID: model.ID(strconv.Itoa(i)), Kind: model.Item, Title: line.Title, Unit: line.Unit}})
	}
	if bill.DocumentID != "" {
		doc, _, err := sales.Documents.Load(ctx, s.Tenant, s.Tenant, bill.DocumentID)
		if err == nil {
			all, err = positions.Read(ctx, s.Tenant, s.Tenant, doc.Kept.Chunks)
		}
		if err != nil {
			return nil, err
		}
	}
	start := slices.IndexFunc(all, func(line model.Line) bool { return string(line.ID) == after }) + 1
	if start == 0 && after != "" {
		return nil, record.ErrBadCursor()
	}
	// removal is the level of the section of demolitions that a line is in, or 0.
	removal := 0
	for i, line := range all {
		if level := max(line.Level, 1); line.Kind == model.Section && (removal == 0 || level <= removal) {
			removal = record.Choose(search.IsRemoval(line.Title), level, 0)
		}
		if i >= start && line.Kind == model.Item && !line.UnitPrice.IsSet() {
			lines = append(lines, open{
				search.Line{Title: line.Title, Detail: line.Description, Unit: model.UsualUnit(line.Unit), Removal: removal > 0},
				Matched{PositionID: record.Choose(bill.DocumentID != "", line.ID, ""), Title: excerpt(line.Label())},
				string(line.ID),
			})
		}
	}
	return lines, nil
}

// excerpt is enough of a line to know it by, which leaves a page room for more of them.
func excerpt(title string) string {
	const most = 200
	if runes := []rune(title); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return title
}

// match matches lines until their results should fill a page.
func match(ctx context.Context, s *record.Session, lines []open) (items []Matched, err error) {
	// These are low estimates: a page that comes out longer is cut.
	const lineBytes, matchBytes = 25, 100
	texts := make([]search.Line, len(lines))
	for i, line := range lines {
		texts[i] = line.Line
	}
	var found [][]search.Match
	rows, err := record.Consult(ctx, s.Tenant, func(index *search.Index) (keys []store.Key) {
		found = nil
		bytes := 0
		for i, matches := range index.Match(texts) {
			found = append(found, matches)
			for _, match := range matches {
				keys = append(keys, s.Key(store.CatalogItems, model.ID(match.ID)))
			}
			if bytes += lineBytes + len(lines[i].PositionID) + len(lines[i].Matched.Title) + matchBytes*len(matches); bytes > record.MaxResultBytes {
				break
			}
		}
		return keys
	})
	if err != nil {
		return nil, err
	}
	priced, err := pricedItems(ctx, s, rows)
	for i, matches := range found {
		items = append(items, lines[i].Matched)
		for _, match := range matches {
			if item := priced[model.ID(match.ID)]; item != nil && !item.Archived {
				items[i].Matches = append(items[i].Matches, Match{item.ID, item.Name, item.Unit, item.UnitPrice, match.Score})
			}
		}
	}
	return items, err
}

func pricedItems(ctx context.Context, s *record.Session, rows map[store.Key]store.Row) (map[model.ID]*model.CatalogItem, error) {
	items := map[model.ID]*model.CatalogItem{}
	for key, row := range rows {
		if key.Collection == store.CatalogItems && row.Exists() {
			item, err := store.Decode[*model.CatalogItem](row)
			if err != nil {
				return nil, err
			}
			items[item.ID] = item
		}
	}
	return items, catalog.Kind.Finish(ctx, s, slices.Collect(maps.Values(items)))
}

var msgOneOfTwo = i18n.Phrase{
	EN: "or lines must be given, and not both.",
	PT: "ou lines tem de ser indicado, mas não ambos.",
}
