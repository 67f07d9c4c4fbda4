package office

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// link is a reference to another record. Nothing is deleted, so one check holds for ever.
type link struct {
	path       string
	collection store.Collection
	id         model.ID
}

func (l link) missing() i18n.Text { return msgMissingLink.With(nouns[l.collection]) }

func linksTo(path string, collection store.Collection, ids []model.ID) []link {
	links := make([]link, len(ids))
	for i, id := range ids {
		links[i] = link{indexed(path, i), collection, id}
	}
	return links
}

func indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// claim is something that only one record may hold, such as a code. A
// precondition cannot guard a query, so each is a row in the record's commit.
type claim struct {
	id      model.ID
	code    fault.Code
	path    string
	refusal i18n.Text
}

type claimRow struct {
	HeldBy model.ID `json:"heldBy"`
}

// optional calls a Resource's function where both it and the record exist.
func optional[R model.Record, T any](describe func(R) T, record R) (description T) {
	var none R
	if describe != nil && record != none {
		return describe(record)
	}
	return description
}

// wanted names the rows that saving a record will read, so that they can be read early and together.
func (r *Resource[R]) wanted(firm *access.Tenant, record R) []store.Key {
	return rowsBehind(firm, optional(r.links, record), optional(r.claims, record))
}

func rowsBehind(firm *access.Tenant, links []link, claims []claim) (keys []store.Key) {
	for _, l := range links {
		if l.id != "" {
			keys = append(keys, firm.Key(l.collection, l.id))
		}
	}
	for _, wanted := range claims {
		keys = append(keys, firm.Key(store.Claims, wanted.id))
	}
	return keys
}

// write settles what a caller wrote, and saves it.
func (r *Resource[R]) write(ctx context.Context, c *access.Change, row store.Row, before, after R, verb string) error {
	if r.settle != nil {
		if err := r.settle(ctx, c, before, after); err != nil {
			return err
		}
	}
	return r.save(ctx, c, revision[R]{row, before, after}, verb)
}

// save adds a record's next version to the change, with all that follows from it.
func (r *Resource[R]) save(ctx context.Context, c *access.Change, rev revision[R], verb string) error {
	var (
		looking    sync.WaitGroup
		neighbours []R
	)
	if r.neighbours != nil && !c.Bulk {
		if tags := r.neighbours(c, rev.before, rev.after); len(tags) > 0 {
			looking.Go(func() { neighbours = r.near(ctx, c.Tenant, tags, rev.after.Base().ID) })
		}
	}
	err := r.connect(ctx, c, rev)
	looking.Wait()
	if err == nil && r.book != nil {
		err = r.book(ctx, c, rev.before, rev.after)
	}
	if err == nil && len(neighbours) > 0 {
		err = r.warn(ctx, c, rev.after, neighbours)
	}
	if err != nil {
		return err
	}
	optional(r.tally, rev.before).post(c, -1)
	optional(r.tally, rev.after).post(c, +1)

	meta := rev.after.Base()
	c.Touch(meta)
	warnings := meta.Warnings
	meta.Warnings = nil
	row := store.Holding(rev.row, rev.after)
	meta.Warnings = warnings
	row.Tags = r.tags(rev.after, c.Org.Timezone)
	c.Write(store.Swap(row))
	if r.versioned {
		c.Write(store.Put(store.Row{Key: versionKey(c.Tenant, meta.ID, meta.Version), Data: row.Data}))
	}
	c.Audit(model.AuditEvent{Action: r.name + "." + verb, EntityID: meta.ID, Version: meta.Version})
	return nil
}

func versionKey(firm *access.Tenant, id model.ID, version int) store.Key {
	return firm.Key(store.Versions, id+model.ID("-"+strconv.Itoa(version)))
}

// maxNeighbours is over a year of a busy firm's assignments.
const maxNeighbours = 5000

// near returns the other records with one of tags. Warnings are best effort, so a failure gives fewer.
func (r *Resource[R]) near(ctx context.Context, firm *access.Tenant, tags []string, self model.ID) (records []R) {
	read := 0
	for row, err := range store.Walk(ctx, firm, store.Query{Collection: r.collection, AnyTag: tags, Limit: maxRowsRead}) {
		if read++; err != nil || read > maxNeighbours {
			break
		}
		if record, err := store.Decode[R](row); err == nil && record.Base().ID != self && !record.Base().Archived {
			records = append(records, record)
		}
	}
	return records
}

// connect checks the record's new links, takes its new claims and frees those it dropped.
func (r *Resource[R]) connect(ctx context.Context, c *access.Change, rev revision[R]) error {
	formerLinks, former, present := optional(r.links, rev.before), optional(r.claims, rev.before), optional(r.claims, rev.after)
	links := slices.DeleteFunc(optional(r.links, rev.after), func(l link) bool { return slices.Contains(formerLinks, l) })
	taken := claimsNotIn(present, former)
	if _, err := c.Get(ctx, rowsBehind(c.Tenant, links, taken)...); err != nil {
		return err
	}
	if err := checkLinks(ctx, c, links); err != nil {
		return err
	}
	for _, wanted := range taken {
		holder, row, err := store.Load[claimRow](ctx, c, c.Key(store.Claims, wanted.id))
		if err != nil {
			return err
		}
		if row.Exists() {
			return fault.Field(wanted.code, wanted.path, wanted.refusal).Revealing(msgHeldBy.With(holder.HeldBy))
		}
		c.Write(store.Swap(store.Holding(row, claimRow{rev.after.Base().ID})))
	}
	for _, freed := range claimsNotIn(former, present) {
		c.Write(store.Delete(c.Key(store.Claims, freed.id)))
	}
	return nil
}

func claimsNotIn(claims, others []claim) []claim {
	return slices.DeleteFunc(slices.Clone(claims), func(c claim) bool {
		return slices.ContainsFunc(others, func(other claim) bool { return other.id == c.id })
	})
}

// checkLinks reads the linked rows in one round trip, and names every one that is missing.
func checkLinks(ctx context.Context, c *access.Change, links []link) error {
	links = slices.DeleteFunc(slices.Clone(links), func(l link) bool { return l.id == "" })
	rows, err := c.Get(ctx, rowsBehind(c.Tenant, links, nil)...)
	if err != nil {
		return err
	}
	var problems fault.Problems
	for i, row := range rows {
		if !row.Exists() {
			problems.Add(links[i].path, links[i].missing())
		}
	}
	return problems.Err()
}
