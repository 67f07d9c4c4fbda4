package access

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Tenant is the handle to one organization's data, held by one actor for one request.
type Tenant struct {
	Org *model.Organization
	// Member is the person, or the person on whom the credential lives.
	Member *model.Member
	Actor  model.Actor

	auth *Authenticator
	// person is set for a Person alone. Actor cannot prove that, since any code can set it.
	person bool
	// guards are the rows that gave access. Every commit depends on them.
	guards []store.Row
	orgRow store.Row
	// awaited is set where the request runs ahead of its authentication.
	awaited *Early
	// recheck grants the same access anew, or says why not.
	recheck func(context.Context) (*Tenant, error)
}

func seatKeys(orgID, memberID model.ID) []store.Key {
	return []store.Key{store.OrgKey(orgID), {Org: string(orgID), Collection: store.Members, ID: string(memberID)}}
}

// seat reads an organization, a member and any further rows that access
// depends on. The Tenant is nil if the organization or the member is missing.
func (a *Authenticator) seat(ctx context.Context, from store.Getter, orgID, memberID model.ID, further ...store.Key) (*Tenant, []store.Row, error) {
	rows, err := from.Get(ctx, append(seatKeys(orgID, memberID), further...)...)
	if err != nil || !rows[0].Exists() || !rows[1].Exists() {
		return nil, nil, err
	}
	tenant := &Tenant{auth: a, guards: rows[1:], orgRow: rows[0]}
	if tenant.Org, err = store.Decode[*model.Organization](rows[0]); err != nil {
		return nil, nil, err
	}
	if !tenant.Org.Ready() {
		if a.Upgrade == nil {
			return nil, nil, fmt.Errorf("access: a firm of format %d is not ready, and nothing upgrades it", tenant.Org.Format)
		}
		if err := a.Upgrade(ctx, orgID); err != nil {
			return nil, nil, err
		}
		return a.seat(ctx, a.db, orgID, memberID, further...)
	}
	tenant.Member, err = store.Decode[*model.Member](rows[1])
	return tenant, rows[2:], err
}

// Now is the present instant.
func (t *Tenant) Now() time.Time { return t.auth.Now() }

// Today is the firm's date.
func (t *Tenant) Today() model.Date { return t.Org.Today(t.Now()) }

// Key names one of the firm's rows.
func (t *Tenant) Key(collection store.Collection, id model.ID) store.Key {
	return store.Key{Org: string(t.Org.ID), Collection: collection, ID: string(id)}
}

// OrgKey names the firm's own row.
func (t *Tenant) OrgKey() store.Key { return store.OrgKey(t.Org.ID) }

// owns refuses another firm's row. Top-level rows belong to no firm.
func (t *Tenant) owns(key store.Key) error {
	if (key.Org != "" && key.Org != string(t.Org.ID)) || (key.Collection == store.Organizations && key != t.OrgKey()) {
		return fmt.Errorf("access: a row of %s belongs to another organization", key.Collection)
	}
	return nil
}

// Get reads rows in one round trip.
func (t *Tenant) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	for _, key := range keys {
		if err := t.owns(key); err != nil {
			return nil, err
		}
	}
	rows, err := t.auth.db.Get(ctx, keys...)
	return rows, cmp.Or(err, admitRows(ctx, rows))
}

// Query runs a query among the firm's rows, whatever its Org says.
func (t *Tenant) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	query.Org = string(t.Org.ID)
	rows, err := t.auth.db.Query(ctx, query)
	return rows, cmp.Or(err, admitRows(ctx, rows))
}

// admitRows waits for the memory that working on rows will take.
func admitRows(ctx context.Context, rows []store.Row) error {
	size := 0
	for i := range rows {
		size += len(rows[i].Data)
	}
	return memory.Reading(ctx, size)
}

// Members returns everyone who works or worked for the firm, newest first.
func (t *Tenant) Members(ctx context.Context) ([]*model.Member, error) {
	return store.All[*model.Member](ctx, t, "", store.Members)
}
