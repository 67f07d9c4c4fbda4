package record

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// optional calls a Kind's function where both it and the record exist.
func optional[R model.Record, T any](describe func(R) T, record R) (description T) {
	var none R
	if describe != nil && record != none {
		return describe(record)
	}
	return description
}

// Wanted names the rows that saving a record will read, so that they can be read early and together.
func (r *Kind[R]) Wanted(tenant *access.Tenant, record R) []store.Key {
	id := optional(func(record R) model.ID { return record.Base().ID }, record)
	return slices.Concat(RowsBehind(tenant, optional(r.Links, record), optional(r.Claims, record)), r.reads(tenant, record), r.early(tenant, id))
}

// reads names the rows that Verify and Derive read for records, each once.
func (r *Kind[R]) reads(tenant *access.Tenant, records ...R) (keys []store.Key) {
	var none R
	for _, record := range records {
		if r.Reads != nil && record != none {
			keys = append(keys, r.Reads(tenant, record)...)
		}
	}
	return Distinct(keys)
}

// early names the rows that an edit of a record reads, as far as its id tells.
func (r *Kind[R]) early(tenant *access.Tenant, id model.ID) []store.Key {
	if !store.ValidID(string(id)) {
		return nil
	}
	keys := []store.Key{tenant.Key(r.Collection, id)}
	if r.Prefetch != nil {
		keys = append(keys, r.Prefetch(tenant, id)...)
	}
	if r.watched() {
		keys = append(keys, watcher.Row(tenant, id))
	}
	return keys
}

// RowsBehind names the rows that checking links and claims reads.
func RowsBehind(tenant *access.Tenant, links []Link, claims []Claim) (keys []store.Key) {
	for _, l := range links {
		if l.id != "" {
			keys = append(keys, tenant.Key(l.collection, l.id))
		}
	}
	for _, wanted := range claims {
		keys = append(keys, tenant.Key(store.Claims, wanted.ID))
	}
	return keys
}

// write settles what a caller wrote, and saves it.
func (r *Kind[R]) write(ctx context.Context, c *access.Change, row store.Row, before, after R, verb string) error {
	if r.Settle != nil {
		if err := r.Settle(ctx, c, before, after); err != nil {
			return err
		}
	}
	return r.save(ctx, c, revision[R]{row, before, after}, verb)
}

// save adds a record's next version to the change, with all that follows from it.
func (r *Kind[R]) save(ctx context.Context, c *access.Change, rev revision[R], verb string) error {
	var (
		looking    errgroup.Group
		neighbours []R
	)
	if r.Neighbours != nil && !c.Bulk {
		if tags := r.Neighbours(c, rev.before, rev.after); len(tags) > 0 {
			looking.Go(func() (err error) { neighbours, err = r.near(ctx, c.Tenant, tags, rev.after.Base().ID); return err })
		}
	}
	err := cmp.Or(r.connect(ctx, c, rev), looking.Wait())
	if err == nil && r.Verify != nil {
		err = r.Verify(ctx, c, rev.before, rev.after)
	}
	if err == nil && len(neighbours) > 0 {
		err = r.Warn(ctx, c, rev.after, neighbours)
	}
	if err != nil {
		return err
	}
	meta := rev.after.Base()
	c.Touch(meta)
	row, err := r.put(ctx, c, rev)
	if err != nil {
		return err
	}
	if r.Versioned {
		c.Write(store.Put(store.Row{Key: versionKey(c.Tenant, meta.ID, meta.Version), Data: row.Data}))
	}
	c.Audit(model.AuditEvent{Action: r.Name + "." + verb, EntityID: meta.ID, Version: meta.Version, Edits: r.edits(rev)})
	if r.watched() && rev.row.Exists() {
		return watcher.Saved(ctx, c, row)
	}
	return nil
}

// put writes a record's row, and the data derived from it.
func (r *Kind[R]) put(ctx context.Context, c *access.Change, rev revision[R]) (store.Row, error) {
	if optional(r.Reserved, rev.before) != optional(r.Reserved, rev.after) {
		c.RequirePerson()
	}
	if err := r.derive(ctx, c, rev.before, rev.after); err != nil {
		return store.Row{}, err
	}
	r.index(c, rev.row, rev.before, rev.after)
	meta := rev.after.Base()
	warnings := meta.Warnings
	meta.Warnings = nil
	row := store.Holding(rev.row, rev.after)
	meta.Warnings = warnings
	row.Tags = r.tags(rev.after)
	c.Overwrite(store.Swap(row))
	return row, nil
}

// connect checks the record's new links, takes its new claims and frees those it dropped.
func (r *Kind[R]) connect(ctx context.Context, c *access.Change, rev revision[R]) error {
	formerLinks, former, present := optional(r.Links, rev.before), optional(r.Claims, rev.before), optional(r.Claims, rev.after)
	links := slices.DeleteFunc(optional(r.Links, rev.after), func(l Link) bool { return slices.Contains(formerLinks, l) })
	taken := claimsNotIn(present, former)
	if _, err := c.Get(ctx, append(RowsBehind(c.Tenant, links, taken), r.reads(c.Tenant, rev.before, rev.after)...)...); err != nil {
		return err
	}
	if err := CheckLinks(ctx, c, links); err != nil {
		return err
	}
	if err := take(ctx, c, taken, rev.after.Base().ID); err != nil {
		return err
	}
	for _, freed := range claimsNotIn(former, present) {
		c.Write(store.Delete(c.Key(store.Claims, freed.ID)))
	}
	return nil
}

// Change saves the next version of a stored record as edit leaves it, with no
// Settle and whether or not it is Frozen. It is for what the server does to a
// record, such as a step or its effects; what callers write goes through Amend.
func (r *Kind[R]) Change(ctx context.Context, c *access.Change, id model.ID, verb string, edit func(R) error) error {
	rev, err := r.revise(ctx, c, id)
	if err == nil {
		err = edit(rev.after)
	}
	if err != nil {
		return err
	}
	return r.save(ctx, c, rev, verb)
}
