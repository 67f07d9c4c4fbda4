package access

import (
	"cmp"
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// KeySpec describes a new API key. The zero value is a read-only key that never expires.
type KeySpec struct {
	Name    string  `json:"name,omitzero" is:"max=100"`
	Scopes  []Scope `json:"scopes,omitzero" is:"max=2"`
	Toolset Toolset `json:"toolset,omitzero"`
	Test    bool    `json:"test,omitzero"`
	Signed  bool    `json:"signed,omitzero"`
	// Expires is the key's last day, in the firm's zone.
	Expires model.Date `json:"expires,omitzero"`
	// ID, if given, is the key's, so that a form that is sent twice makes one.
	ID model.ID `json:"-"`
}

// IssuedKey is the one sight of a secret.
type IssuedKey struct {
	ID            model.ID `json:"id"`
	Secret        string   `json:"secret"`
	SigningSecret string   `json:"signingSecret,omitzero"`
}

// NewCredential returns a credential that lives on the change's member, read-only unless scopes say more.
func (c *Change) NewCredential(kind model.ActorKind, name string, scopes []Scope, toolset Toolset) *Credential {
	if len(scopes) == 0 {
		scopes = []Scope{Read}
	}
	return &Credential{
		Actor:     model.Actor{ID: model.NewID(), Name: name, Kind: kind},
		Scopes:    slices.Compact(slices.Sorted(slices.Values(scopes))),
		Toolset:   cmp.Or(toolset, Standard),
		MemberID:  c.Member.ID,
		Tenure:    c.Member.Tenure,
		CreatedAt: c.At,
	}
}

// CreateKey makes an API key that lives on the person's membership.
func (p *Person) CreateKey(ctx context.Context, spec KeySpec) (issued IssuedKey, err error) {
	if spec.Expires != "" && spec.Expires < p.Today() {
		return issued, fault.Invalid("expires", msgExpiryPast)
	}
	err = p.Mutate(ctx, func(c *Change) error {
		key := c.NewCredential(model.ActorAPIKey, cmp.Or(spec.Name, "API key"), spec.Scopes, spec.Toolset)
		key.Test, key.Signed = spec.Test, spec.Signed
		if store.ValidID(string(spec.ID)) {
			key.ID = spec.ID
			if rows, err := c.Get(ctx, c.Key(store.APIKeys, key.ID)); err != nil || rows[0].Exists() {
				return cmp.Or[error](err, fault.New(fault.InvalidState, msgKeyMadeBefore))
			}
		}
		if spec.Expires != "" {
			key.ExpiresAt = c.Org.Timezone.StartOf(spec.Expires.AddDays(1)).UTC()
		}
		issued = c.issue(c.NewRow(store.APIKeys, key.ID), key, "key.create")
		return nil
	})
	return issued, err
}

// RotateKey gives a key a new secret and ends the old one at once. The key
// then lives on the person who rotated it, since they hold the secret.
func (p *Person) RotateKey(ctx context.Context, id model.ID) (IssuedKey, error) {
	return p.rotateKey(ctx, id, func(*Credential) bool { return true })
}

// RotateShownKey is RotateKey for the secret whose Hint a page showed, so that a form that is sent twice rotates once.
func (p *Person) RotateShownKey(ctx context.Context, id model.ID, hint string) (IssuedKey, error) {
	return p.rotateKey(ctx, id, func(key *Credential) bool { return key.Hint == hint })
}

func (p *Person) rotateKey(ctx context.Context, id model.ID, meant func(*Credential) bool) (issued IssuedKey, err error) {
	err = p.changeCredential(ctx, model.ActorAPIKey, id, func(c *Change, row store.Row, key *Credential) error {
		if !key.Live(c.At) {
			return fault.New(fault.InvalidState, msgKeyEnded)
		}
		if !meant(key) {
			return fault.New(fault.InvalidState, msgRotatedBefore)
		}
		c.Write(store.Delete(LookupKey(store.APIKeyLookup, key.Hash)))
		key.MemberID, key.Tenure = c.Member.ID, c.Member.Tenure
		issued = c.issue(row, key, "key.rotate")
		return nil
	})
	return issued, err
}

func (c *Change) issue(row store.Row, key *Credential, action string) IssuedKey {
	prefix := LiveKeyPrefix
	if key.Test {
		prefix = TestKeyPrefix
	}
	issued, lookup := key.mint(prefix, c.Org.ID)
	c.Write(store.Swap(store.Holding(row, key)), lookup)
	c.Audit(model.AuditEvent{Action: action, EntityID: key.ID, Note: key.Name})
	return issued
}

// Revoke ends a key or a grant. Revoking twice changes nothing.
func (p *Person) Revoke(ctx context.Context, kind model.ActorKind, id model.ID) error {
	return p.changeCredential(ctx, kind, id, func(c *Change, row store.Row, credential *Credential) error {
		if !credential.RevokedAt.IsZero() {
			return nil
		}
		credential.RevokedAt = c.At
		c.Write(store.Swap(store.Holding(row, credential)))
		action := "grant.revoke"
		if kind == model.ActorAPIKey {
			action = "key.revoke"
			c.Write(store.Delete(LookupKey(store.APIKeyLookup, credential.Hash)))
		}
		c.Audit(model.AuditEvent{Action: action, EntityID: id, Note: credential.Name})
		if kind == model.ActorService {
			return c.reindex(ctx, id)
		}
		return nil
	})
}

func (p *Person) changeCredential(ctx context.Context, kind model.ActorKind, id model.ID, edit func(*Change, store.Row, *Credential) error) error {
	if !store.ValidID(string(id)) {
		return fault.New(fault.NotFound, msgNoSuchCredential)
	}
	return p.Mutate(ctx, func(c *Change) error {
		credential, row, err := store.Load[*Credential](ctx, c, c.Key(credentialCollections[kind], id))
		if err != nil {
			return err
		}
		if credential == nil {
			return fault.New(fault.NotFound, msgNoSuchCredential)
		}
		return edit(c, row, credential)
	})
}

// Credentials lists the firm's keys or grants, newest first, without their hashes.
func (p *Person) Credentials(ctx context.Context, kind model.ActorKind) ([]*Credential, error) {
	credentials, err := store.All[*Credential](ctx, p, "", credentialCollections[kind])
	for _, credential := range credentials {
		credential.redact()
	}
	if err == nil && kind == model.ActorService && len(credentials) > 0 {
		err = p.markEndedServices(ctx, credentials)
	}
	return credentials, err
}
