package access

import (
	"context"
	"time"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// useStampEvery bounds an instance's writes for a credential, and so how late its last use may be shown.
	useStampEvery = 15 * time.Minute
	useKept       = 400 * 24 * time.Hour
)

// stampUse notes that a credential is in use. The stamp has a row of its own, since the credential's guards every write.
func (a *Authenticator) stampUse(ctx context.Context, location Location) {
	now, key := a.Now(), store.Key{Org: string(location.OrgID), Collection: store.CredentialUses, ID: string(location.CredentialID)}
	if last, stamped := a.uses.Get(key); location.Kind == model.ActorLocal || (stamped && now.Sub(last) < useStampEvery) {
		return
	}
	a.uses.Add(key, now)
	// A request is not refused for want of a stamp.
	_ = a.db.Commit(ctx, store.Put(store.Holding(store.Row{Key: key, ExpiresAt: now.Add(useKept)}, model.Stamp(now))))
}

// LastUses returns when each of the credentials that has been used was last used.
func (p *Person) LastUses(ctx context.Context, credentials []*Credential) (map[model.ID]time.Time, error) {
	keys := make([]store.Key, len(credentials))
	for i, credential := range credentials {
		keys[i] = p.Key(store.CredentialUses, credential.ID)
	}
	rows, err := p.Get(ctx, keys...)
	uses := make(map[model.ID]time.Time, len(rows))
	for _, row := range rows {
		if uses[model.ID(row.Key.ID)], err = store.Decode[time.Time](row); err != nil {
			break
		}
	}
	return uses, err
}
