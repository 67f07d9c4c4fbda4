package migrate

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Difference is derived data that is not what the records give.
type Difference struct {
	Collection store.Collection `json:"collection"`
	ID         string           `json:"id"`
	// Stored and Expected are empty where there is nothing.
	Stored   string `json:"stored"`
	Expected string `json:"expected"`
	// Damaged marks a record that cannot be read whole. No rebuild mends it, and Stored says what is wrong.
	Damaged bool `json:"damaged,omitzero"`
}

// Check rebuilds a snapshot of a ready firm into scratch, an empty store, and
// returns how the firm's own derived data differs. It changes nothing in the firm.
func Check(ctx context.Context, db, scratch store.Store, orgID model.ID) (found []Difference, err error) {
	err = db.Snapshot(ctx, func(stored store.Reader) error {
		org, _, err := load(ctx, stored, orgID)
		if err != nil {
			return err
		}
		if !org.Ready() {
			return fault.New(fault.Unavailable, msgUpgrading)
		}
		fresh := overlay{scratch, stored}
		for _, replay := range append(replays(), linesOf[*model.Document](store.Documents), linesOf[*model.Extra](store.Extras)) {
			differences, err := rehearse(ctx, replay, fresh, org)
			if found = append(found, differences...); err != nil {
				return fmt.Errorf("%s: %w", replay.name, err)
			}
		}
		for _, derived := range derivedCollections() {
			differences, err := compare(ctx, derived, stored, fresh, string(orgID))
			if found = append(found, differences...); err != nil {
				return fmt.Errorf("comparing %s: %w", derived.Name, err)
			}
		}
		return nil
	})
	// Two stages may meet the same damage.
	named := map[Difference]bool{}
	return slices.DeleteFunc(found, func(d Difference) (again bool) {
		d.Stored = ""
		again, named[d] = d.Damaged && named[d], true
		return again
	}), err
}

// linesOf is a stage that reads each record's lines, and writes nothing.
func linesOf[R positions.Owner](collection store.Collection) stage {
	return stage{name: "lines of " + string(collection), collection: collection, apply: forEach(func(ctx context.Context, c *access.Change, row store.Row) error {
		owner, err := store.Decode[R](row)
		if err == nil {
			_, err = positions.Read(ctx, c.Tenant, c.Tenant, owner.Pricing().Kept.Chunks)
		}
		return err
	})}
}

// rehearse runs a replay. Derived rows go to the scratch store, and a record that it would write is a difference.
func rehearse(ctx context.Context, replay stage, fresh overlay, org *model.Organization) (found []Difference, err error) {
	for before := ""; ; {
		next, err := replay.plan(ctx, fresh, org, before)
		if err != nil {
			return nil, err
		}
		if next.damage != nil {
			found = append(found, Difference{Collection: replay.collection, ID: next.rows[0].Key.ID, Stored: next.damage.Error(), Damaged: true})
		}
		var derived []store.Write
		for _, write := range next.writes {
			if isDerived(write.Row.Key.Collection) {
				derived = append(derived, write)
				continue
			}
			if at := slices.IndexFunc(next.rows, func(row store.Row) bool { return row.Key == write.Row.Key }); at >= 0 && write.Action == store.ActionPut {
				found = append(found, recordDifference(next.rows[at], write.Row))
			} else if write.Action == store.ActionPut && write.Row.Key.Collection == store.Documents {
				// An invoice that does not list one of its payments or credit notes.
				found = append(found, Difference{Collection: store.Documents, ID: write.Row.Key.ID, Expected: string(write.Row.Data)})
			}
		}
		if len(derived) > 0 {
			err = fresh.Commit(ctx, derived...)
		}
		if err != nil || next.last {
			return found, err
		}
		before = next.rows[len(next.rows)-1].Order
	}
}

func recordDifference(stored, expected store.Row) Difference {
	describe := func(row store.Row) string { return "tags " + strings.Join(row.Tags, " ") }
	if !bytes.Equal(stored.Data, expected.Data) {
		describe = func(row store.Row) string { return string(row.Data) }
	}
	return Difference{Collection: stored.Key.Collection, ID: stored.Key.ID, Stored: describe(stored), Expected: describe(expected)}
}

func compare(ctx context.Context, derived store.Declaration, stored, fresh store.Reader, org string) (found []Difference, err error) {
	content := derived.Content
	if content == nil {
		content = rowsOf(derived.Name)
	}
	want, err := content(ctx, fresh, org)
	if err != nil {
		return nil, err
	}
	got, err := content(ctx, stored, org)
	if fault.Is(err, fault.Internal) {
		// Derived rows that cannot be read are one more thing that a rebuild mends.
		return []Difference{{Collection: derived.Name, Stored: err.Error()}}, nil
	}
	if err != nil {
		return nil, err
	}
	ids := slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if got[id] != want[id] {
			found = append(found, Difference{Collection: derived.Name, ID: id, Stored: got[id], Expected: want[id]})
		}
	}
	return found, nil
}

// rowsOf is the Content of most collections: each row's data, and each of its counts that is not zero.
func rowsOf(collection store.Collection) func(context.Context, store.Reader, string) (map[string]string, error) {
	return func(ctx context.Context, from store.Reader, org string) (map[string]string, error) {
		content := map[string]string{}
		for row, err := range store.Walk(ctx, from, store.Query{Org: org, Collection: collection, Limit: pageRows, WithTags: true}) {
			if err != nil {
				return nil, err
			}
			content[row.Key.ID] = strings.Join(append([]string{string(row.Data)}, row.Tags...), " ")
			for name, n := range row.Counts {
				if n != 0 {
					content[row.Key.ID+"/"+name] = strconv.FormatInt(n, 10)
				}
			}
		}
		return content, nil
	}
}
