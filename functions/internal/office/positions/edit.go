// Package positions edits, stores, pages and compares the lines of documents and extras.
package positions

import (
	"container/list"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Path is where positions stand in a record.
const Path = "editor.positions"

// PositionEdit is a position in a patch.
type PositionEdit struct {
	model.Position
	AfterID model.ID `json:"afterId,omitzero" doc:"With keepOthers: put it after this line"`
	Remove  bool     `json:"remove,omitzero" doc:"With keepOthers: drop this line"`
}

// EditorPatch changes a list of positions.
type EditorPatch struct {
	KeepOthers  bool                                          `json:"keepOthers,omitzero" doc:"true: change or add only the listed lines. Otherwise positions replaces the whole list"`
	Positions   schema.Optional[[]schema.Patch[PositionEdit]] `json:"positions,omitzero" is:"max=5000" doc:"A line with an id keeps the fields it leaves out; one without is new"`
	RemoveCount *int                                          `json:"removeCount,omitzero" is:"min=0" doc:"How many lines a replacement drops; required if the positions are paged"`
}

// CatalogIDs lists the catalog items that the patch names.
func (e EditorPatch) CatalogIDs() (ids []model.ID) {
	for _, edit := range e.Positions.Value {
		if edit.Given.CatalogItemID != "" {
			ids = append(ids, edit.Given.CatalogItemID)
		}
	}
	return ids
}

// CatalogIDs lists the catalog items that positions name.
func CatalogIDs(positions []model.Position) (ids []model.ID) {
	for _, position := range positions {
		if position.CatalogItemID != "" {
			ids = append(ids, position.CatalogItemID)
		}
	}
	return ids
}

// lineEditor turns callers' positions into lines, and collects what is wrong with them.
type lineEditor struct {
	catalog  map[model.ID]*model.CatalogItem
	seen     map[model.ID]bool
	problems fault.Problems
	// filled holds the items that lines have taken values from.
	filled map[model.ID]*model.CatalogItem
}

func newLineEditor(ctx context.Context, tenant *access.Tenant, from store.Getter, catalogIDs []model.ID) (editor *lineEditor, err error) {
	editor = &lineEditor{seen: map[model.ID]bool{}, filled: map[model.ID]*model.CatalogItem{}}
	if tenant != nil && len(catalogIDs) > 0 {
		editor.catalog, err = catalog.LoadPriced(ctx, tenant, from, catalogIDs)
	}
	return editor, err
}

// Append adds new positions after lines. They may bring ids of their own, as a copy does.
func Append(ctx context.Context, tenant *access.Tenant, from store.Getter, lines []model.Line, positions []model.Position) ([]model.Line, error) {
	editor, err := newLineEditor(ctx, tenant, from, CatalogIDs(positions))
	if err != nil {
		return nil, err
	}
	return editor.add(lines, positions)
}

// AppendTo is Append for a record's own lines, and warns the record of archived items.
func AppendTo[R Owner](ctx context.Context, c *access.Change, owner R, positions []model.Position) error {
	editor, err := newLineEditor(ctx, c.Tenant, c, CatalogIDs(positions))
	if err != nil {
		return err
	}
	owner.Pricing().Lines, err = editor.add(owner.Pricing().Lines, positions)
	editor.warnOfArchived(c, owner.Base())
	return err
}

// warnOfArchived names the items that filled a line with values that price adjustments no longer reach.
func (e *lineEditor) warnOfArchived(c *access.Change, meta *model.Meta) {
	var names []string
	for _, item := range e.filled {
		if item.Archived || slices.ContainsFunc(item.Warnings, func(w model.Warning) bool { return w.Code == model.ComponentArchived }) {
			names = append(names, item.Name)
		}
	}
	if slices.Sort(names); len(names) > 0 {
		meta.Warn(c.Org.Language, "item_archived", msgItemsArchived.With(model.Enumerate(names)))
	}
}

func (e *lineEditor) add(lines []model.Line, positions []model.Position) ([]model.Line, error) {
	for i := range lines {
		e.seen[lines[i].ID] = true
	}
	for i, position := range positions {
		path := record.Indexed(Path, i)
		e.claimID(position.ID, path)
		lines = append(lines, e.settle(model.Line{Position: position}, &model.Position{}, path))
	}
	return lines, e.problems.Err()
}

func (e *lineEditor) claimID(id model.ID, path string) bool {
	if id != "" && e.seen[id] {
		e.problems.Add(path+".id", msgPositionTwice)
		return false
	}
	e.seen[id] = true
	return true
}

func (e *lineEditor) settle(line model.Line, former *model.Position, path string) model.Line {
	if line.ID == "" {
		line.ID = model.NewPositionID()
	}
	if line.CatalogItemID != former.CatalogItemID {
		line.CatalogVAT = money.Decimal{}
		if item := e.catalog[line.CatalogItemID]; item != nil {
			line.FillFrom(item, path, &e.problems)
			e.filled[item.ID] = item
		} else if line.CatalogItemID != "" {
			e.problems.Add(path+".catalogItemId", record.Missing(store.CatalogItems))
		}
	}
	line.Settle(former, path, &e.problems)
	return line
}

// change applies an edit to a stored line.
func (e *lineEditor) change(line model.Line, edit schema.Patch[PositionEdit], path string) model.Line {
	former := line.Position
	edited := PositionEdit{Position: former}
	if line.DefaultVAT {
		edited.VATRate, edited.ExemptionCode = money.Decimal{}, ""
	}
	edit.Apply(&edited)
	// A line sent back as it was read repeats its default rate without choosing it.
	echoed := edit.Given.Number != "" || edit.Given.Net.IsSet()
	if line.DefaultVAT && echoed && edited.VATRate.Equal(former.VATRate) && edited.ExemptionCode == former.ExemptionCode {
		edited.VATRate, edited.ExemptionCode = money.Decimal{}, ""
	}
	// A code that stayed behind would hold a cleared rate at 0.
	if !edited.VATRate.IsSet() && edit.Given.ExemptionCode == "" {
		edited.ExemptionCode = ""
	}
	line.Position = edited.Position
	// Naming the line's item again fills what the edit cleared, and leaves its rate alone.
	if item := e.catalog[edit.Given.CatalogItemID]; item != nil && item.ID == former.CatalogItemID && !echoed {
		rate := line.CatalogVAT
		line.FillFrom(item, path, &e.problems)
		line.CatalogVAT, e.filled[item.ID] = rate, item
	}
	line = e.settle(line, &former, path)
	line.CheckBound(&former, path, &e.problems)
	return line
}

// editLines returns lines as a patch leaves them.
func editLines(ctx context.Context, c *access.Change, meta *model.Meta, lines []model.Line, patch EditorPatch, paged func() bool) ([]model.Line, error) {
	if !patch.Positions.Given {
		return slices.Clone(lines), nil
	}
	editor, err := newLineEditor(ctx, c.Tenant, c, patch.CatalogIDs())
	if err != nil {
		return nil, err
	}
	stored := make(map[model.ID]*model.Line, len(lines))
	order := newLineOrder()
	for i := range lines {
		stored[lines[i].ID] = &lines[i]
		if patch.KeepOthers {
			order.put(&lines[i], "")
		}
	}
	for i, edit := range patch.Positions.Value {
		editor.apply(edit, stored[edit.Given.ID], order, patch.KeepOthers, record.Indexed(Path, i))
	}
	if err := editor.problems.Err(); err != nil {
		return nil, err
	}
	removed := 0
	for id := range stored {
		if order.places[id] == nil {
			removed++
		}
	}
	// A caller who saw one page may take it for the whole list.
	unconfirmed := patch.RemoveCount == nil && removed > 0 && !patch.KeepOthers && paged()
	if unconfirmed || (patch.RemoveCount != nil && *patch.RemoveCount != removed) {
		return nil, fault.Invalid("editor.removeCount", msgRemoveCount).Revealing(msgWouldRemove.With(removed, len(lines)))
	}
	editor.warnOfArchived(c, meta)
	return order.lines(), nil
}

func (e *lineEditor) apply(edit schema.Patch[PositionEdit], stored *model.Line, order *lineOrder, keepOthers bool, path string) {
	given := edit.Given
	switch {
	case !keepOthers && (given.Remove || given.AfterID != ""):
		e.problems.Add(path, msgNeedsKeepOthers)
	case stored == nil && (given.ID != "" || given.Remove):
		e.problems.Add(path+".id", msgUnknownPosition)
	case !e.claimID(given.ID, path):
	case given.Remove:
		stored.CheckRemoval(path, &e.problems)
		order.remove(given.ID)
	case given.AfterID != "" && (order.places[given.AfterID] == nil || given.AfterID == given.ID):
		e.problems.Add(path+".afterId", msgUnknownAfter)
	case stored == nil:
		order.put(new(e.settle(model.Line{Position: given.Position}, &model.Position{}, path)), given.AfterID)
	default:
		order.put(new(e.change(*stored, edit, path)), given.AfterID)
	}
}

// lineOrder is a list of lines in which each move takes constant time.
type lineOrder struct {
	list   list.List
	places map[model.ID]*list.Element
	// lastAfter keeps lines that follow the same one in the order given.
	lastAfter map[model.ID]*list.Element
}

func newLineOrder() *lineOrder {
	return &lineOrder{places: map[model.ID]*list.Element{}, lastAfter: map[model.ID]*list.Element{}}
}

// put sets a line in its place, or at the end, and then moves it after another if one is named.
func (o *lineOrder) put(line *model.Line, after model.ID) {
	place := o.places[line.ID]
	if place == nil {
		place = o.list.PushBack(line)
		o.places[line.ID] = place
	}
	place.Value = line
	if after == "" {
		return
	}
	anchor := o.lastAfter[after]
	if anchor == nil {
		anchor = o.places[after]
	}
	o.list.MoveAfter(place, anchor)
	o.lastAfter[after] = place
	delete(o.lastAfter, line.ID)
}

func (o *lineOrder) remove(id model.ID) {
	o.list.Remove(o.places[id])
	delete(o.places, id)
}

func (o *lineOrder) lines() []model.Line {
	lines := make([]model.Line, 0, o.list.Len())
	for place := o.list.Front(); place != nil; place = place.Next() {
		lines = append(lines, *place.Value.(*model.Line))
	}
	return lines
}

// Editing is one edit of a record with positions.
type Editing[R Owner] struct {
	// Editor is the patch as it was given.
	Editor EditorPatch
	// Apply changes all but the positions. Wanted names further rows that saving will read. Both may be nil.
	Apply  func(R)
	Wanted func(R) []store.Key
	// Edited, if it is given, sees the new lines beside the former ones.
	Edited func(owner R, former []model.Line)
}

// Edit is Kind.Edit for a record with positions. After an edit that keeps the
// other lines, the result has the touched ones in place of a page.
func Edit[R Owner](ctx context.Context, s *record.Session, r *record.Kind[R], seen record.VersionRef, edit Editing[R]) (R, error) {
	var former []model.Line
	owner, err := r.Edit(ctx, s, seen, record.KeysOf(s.Tenant, store.CatalogItems, edit.Editor.CatalogIDs()), func(c *access.Change, owner R) (err error) {
		priced, room := owner.Pricing(), roomIn(owner)-unseenHeader
		if edit.Apply != nil {
			edit.Apply(owner)
		}
		wanted := append(r.Wanted(c.Tenant, owner), record.KeysOf(c.Tenant, store.PositionChunks, priced.Kept.Chunks)...)
		if edit.Wanted != nil {
			wanted = append(wanted, edit.Wanted(owner)...)
		}
		if _, err = c.Get(ctx, wanted...); err != nil {
			return err
		}
		if former, err = Read(ctx, c.Tenant, c, priced.Kept.Chunks); err != nil {
			return err
		}
		priced.Lines, err = editLines(ctx, c, owner.Base(), former, edit.Editor, func() bool { return pageLength(former, room) < len(former) })
		if err == nil && edit.Edited != nil {
			edit.Edited(owner, former)
		}
		return err
	})
	if err == nil {
		showChanges(s, owner, PairByID(former, owner.Pricing().Lines), edit.Editor.KeepOthers)
	}
	return owner, err
}

// ErrTwice refuses a position whose id another line has.
func ErrTwice() error { return fault.Invalid("id", msgPositionTwice) }
