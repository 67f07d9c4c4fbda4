package imports

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// rules are what differs between the kinds of record.
type rules[R model.Record] struct {
	kind *record.Kind[R]
	// name words a record in messages and previews.
	name func(R) string
	// identity returns what no two rows of one call may share, if the row has such a thing, and its field.
	identity func(R) (identity, field string)
	// claims, if set, are those whose holders the row may be.
	claims func(R) []model.ID
	// seek adds the tags of the other records that the row may be.
	seek func(row R, tags wanted)
	// meets returns words of which a row and a record that are related share one.
	meets   func(R) []string
	compare func(row *incoming[R], stored R) grade
	// clash, for a kind whose records can, refuses a row that would turn one into another thing.
	clash func(row, stored R) error
	// allow, if set, may refuse a row that would change its record.
	allow func(row, stored R) error
	// reconsider, if set, sees the rows once they are matched.
	reconsider func(*matcher[R])
	// saved, if set, sees each record as its row leaves it, and as it was, which is nil for a new one.
	saved func(row *incoming[R], before, after R)
	// shown, if set, returns a record with the values that follow from its others, for a preview.
	shown func(R) R
	// complete fills a new record's defaults, and refuses one that lacks a required field.
	complete func(R) error
	// update returns what a row sets in its record. Without it, a row never changes one.
	update func(row *incoming[R], stored R) R
}

func newIncoming[R model.Record](kind *record.Kind[R], index int, value R, key keyed) *incoming[R] {
	row := &incoming[R]{index: index, value: value, keyed: key}
	if given := key.given(); given != "" {
		row.keys = []model.ID{keyID(kind.Name, given)}
	}
	return row
}

func keyID(kind, key string) model.ID {
	return model.ID("import-" + codec.Hash(kind + "\n" + key)[:32])
}

// importAll finds each row's record, and then changes it or makes one.
func (r rules[R]) importAll(ctx context.Context, run *importRun, rows []*incoming[R]) error {
	rows = r.withoutRepeats(run, rows)
	if err := r.findOptions(ctx, run, rows); err != nil {
		return err
	}
	m := &matcher[R]{rows: rows, taken: map[model.ID]bool{}, fits: func(row *incoming[R], stored R) bool {
		_, changes := r.merged(run, row, stored)
		return !changes
	}}
	if m.pairUp(); r.reconsider != nil {
		r.reconsider(m)
	}
	after, reread := make([]R, len(rows)), []store.Key(nil)
	for i, row := range rows {
		if row.match == nil {
			continue
		}
		if merged, changes := r.merged(run, row, row.match.record); changes {
			after[i], reread = merged, append(append(reread, run.Key(r.kind.Collection, row.match.id())), r.kind.Wanted(run.Tenant, merged)...)
		}
	}
	if _, err := run.Get(ctx, record.Distinct(reread)...); err != nil {
		return err
	}
	// Most rows write a record, its audit event, and a claim or a key.
	run.Expect(3 * len(rows))
	var none R
	for i, row := range rows {
		var err error
		switch {
		case row.covered, row.match != nil && after[i] == none:
			run.Unchanged++
		case row.match != nil:
			err = r.change(ctx, run, row, after[i])
		default:
			err = r.add(ctx, run, row, m.left(row, similar))
		}
		switch {
		case err != nil || r.saved == nil:
		case row.match == nil:
			r.saved(row, none, row.value)
		case after[i] != none:
			r.saved(row, row.match.record, after[i])
		}
		if err := run.note(row.index, err); err != nil {
			return err
		}
	}
	return nil
}

// withoutRepeats refuses the rows that have the identity or the key of an earlier one.
func (r rules[R]) withoutRepeats(run *importRun, rows []*incoming[R]) []*incoming[R] {
	first := make(map[string]int, len(rows))
	return slices.DeleteFunc(rows, func(row *incoming[R]) bool {
		identity, field := r.identity(row.value)
		for _, mark := range [][2]string{{identity, field}, {row.given(), importKeyField}} {
			if earlier, again := first[mark[1]+mark[0]]; again && mark[0] != "" {
				run.refuse(row.index, fault.From(fault.Invalid(mark[1], msgImportTwice.With(earlier+1))))
				return true
			}
			first[mark[1]+mark[0]] = row.index
		}
		return false
	})
}

// findOptions grades the records that each row may be. Keys and claims lead to
// most of them in two reads; only a row that is still in doubt costs queries.
func (r rules[R]) findOptions(ctx context.Context, run *importRun, rows []*incoming[R]) error {
	var (
		found   []R
		seeking errgroup.Group
	)
	seek := func(doubtful []*incoming[R]) {
		tags := wanted{}
		for _, row := range doubtful {
			r.seek(row.value, tags)
		}
		seeking.Go(func() (err error) { found, err = lookUp[R](ctx, run.Tenant, r.kind.Collection, tags); return err })
	}
	// For a few rows the queries are cheaper than waiting to see whether they are needed.
	few := len(rows) <= store.MaxQueryTags
	if few {
		seek(rows)
	}
	named, err := r.namedRecords(ctx, run.Change, rows)
	if err == nil && !few {
		seek(slices.DeleteFunc(slices.Clone(rows), func(row *incoming[R]) bool {
			return slices.ContainsFunc(row.holders, func(id model.ID) bool { stored, ok := named[id]; return ok && r.compare(row, stored) == certain })
		}))
	}
	if err := cmp.Or(seeking.Wait(), err); err != nil {
		return err
	}
	for _, stored := range found {
		if _, known := named[stored.Base().ID]; !known {
			named[stored.Base().ID] = stored
		}
	}
	if len(named) == 0 {
		return nil
	}
	byWord := map[string][]model.ID{}
	for id, stored := range named {
		for _, word := range r.meets(stored) {
			byWord[word] = append(byWord[word], id)
		}
	}
	for _, row := range rows {
		ids := slices.Clone(row.holders)
		for _, word := range record.Present(r.meets(row.value)...) {
			ids = append(ids, byWord[word]...)
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if stored, ok := named[id]; ok {
				if graded := r.compare(row, stored); graded != unrelated {
					row.options = append(row.options, option[R]{stored, graded})
				}
			}
		}
	}
	return nil
}

// namedRecords reads the records that the rows' keys and claims name, and with those all that saving the rows will read.
func (r rules[R]) namedRecords(ctx context.Context, c *access.Change, rows []*incoming[R]) (map[model.ID]R, error) {
	pointers := make([][]store.Key, len(rows))
	var all []store.Key
	for i, row := range rows {
		if pointers[i] = record.KeysOf(c.Tenant, store.ImportKeys, row.keys); r.claims != nil {
			pointers[i] = append(pointers[i], record.KeysOf(c.Tenant, store.Claims, r.claims(row.value))...)
		}
		all = append(append(all, pointers[i]...), r.kind.Wanted(c.Tenant, row.value)...)
	}
	if _, err := c.Get(ctx, record.Distinct(all)...); err != nil {
		return nil, err
	}
	var ids []model.ID
	for i, row := range rows {
		for _, key := range pointers[i] {
			holder, _, err := store.Load[record.ClaimRow](ctx, c, key)
			if err != nil {
				return nil, err
			}
			row.holders = append(row.holders, holder.HeldBy)
		}
		ids = append(ids, row.holders...)
	}
	return record.LoadMany[R](ctx, c.Tenant, c, r.kind.Collection, ids)
}

// add makes a row's record, unless the row may be one of those that are there.
func (r rules[R]) add(ctx context.Context, run *importRun, row *incoming[R], near []option[R]) error {
	if row.rivals != nil {
		var names []string
		for _, rival := range row.rivals {
			names = append(names, r.name(rival))
		}
		return fault.Field(fault.InvalidArgument, "name", msgSeveralRecords.With(r.name(row.value))).Revealing(msgTheyAre.With(model.Enumerate(names)))
	}
	if at := slices.IndexFunc(near, func(o option[R]) bool { return o.grade == clashing }); at >= 0 {
		return r.clash(row.value, near[at].record)
	}
	err := r.complete(row.value)
	if err == nil {
		err = r.kind.Insert(ctx, run.Change, row.value)
	}
	if err != nil {
		return err
	}
	run.made = append(run.made, row.value.Base().ID)
	if run.Created++; len(near) > 0 {
		run.Duplicates = append(run.Duplicates, row.index+1)
	}
	return remember(ctx, run.Change, row.keys, row.value.Base().ID)
}

// remember notes which record a row's key names. The commit depends on that, so of two imports of one file only one makes it.
func remember(ctx context.Context, c *access.Change, keys []model.ID, id model.ID) error {
	if len(keys) == 0 {
		return nil
	}
	return access.Revise(ctx, c, c.Key(store.ImportKeys, keys[0]), func(held *record.ClaimRow) error {
		held.HeldBy = id
		return nil
	})
}

func (r rules[R]) change(ctx context.Context, run *importRun, row *incoming[R], after R) error {
	stored := row.match.record
	if r.allow != nil {
		if err := r.allow(row.value, stored); err != nil {
			return err
		}
	}
	run.Updated++
	if r.shown != nil {
		noteChanges(run, row.index, r.name(stored), r.shown(stored), r.shown(after))
	} else {
		noteChanges(run, row.index, r.name(stored), stored, after)
	}
	_, err := r.kind.Amend(ctx, run.Change, record.VersionRef{ID: stored.Base().ID, Version: stored.Base().Version}, func(_ *access.Change, value R) error {
		return r.merge(run, row, value)
	})
	if fault.Is(err, fault.VersionConflict) {
		return errChangedMeanwhile
	}
	if err == nil && len(row.keys) > 0 && row.holders[0] == "" {
		err = remember(ctx, run.Change, row.keys, stored.Base().ID)
	}
	return err
}

// merge sets the fields that a row gives. An empty one clears nothing, as an empty cell should not.
func (r rules[R]) merge(run *importRun, row *incoming[R], into R) error {
	given := r.update(row, into)
	given.Base().Archived = given.Base().Archived || into.Base().Archived
	return cmp.Or(json.Unmarshal(codec.Encode(given), into), json.Unmarshal(flagsIn(run.given[row.index]), into))
}

// merged returns a copy of a record as a row would leave it.
func (r rules[R]) merged(run *importRun, row *incoming[R], stored R) (after R, changes bool) {
	if r.update == nil {
		return stored, false
	}
	before := codec.Encode(stored)
	// What Encode wrote can be read again.
	_ = json.Unmarshal(before, &after)
	return after, r.merge(run, row, after) != nil || !bytes.Equal(codec.Encode(after), before)
}

// flags are a row's booleans. In a record, false cannot be told from absent.
type flags[T any] struct {
	Archived      T `json:"archived,omitzero"`
	ReverseCharge T `json:"reverseCharge,omitzero"`
}

// flagsIn returns the flags that a row gives. The row has been read before, so it has no errors.
func flagsIn(row jsontext.Value) jsontext.Value {
	var written flags[jsontext.Value]
	if _ = json.Unmarshal(row, &written); written.Archived == nil && written.ReverseCharge == nil {
		return jsontext.Value("{}")
	}
	given, _ := schema.Read[flags[*bool]](codec.Encode(written))
	return codec.Encode(given)
}

func requireField(field string, given bool) error {
	if given {
		return nil
	}
	return fault.Invalid(field, msgImportRequired)
}

// errAnotherThing refuses a row that would turn a record into something else.
func errAnotherThing(field, given, stored string) error {
	return fault.Field(fault.InvalidArgument, field, msgAnotherThing.With(given)).Revealing(msgItIs.With(stored))
}
