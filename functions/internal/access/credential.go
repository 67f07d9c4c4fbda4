package access

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Scope is a right of a credential. Neither implies the other.
type Scope = wire.Scope

// The scopes.
const (
	Read  = wire.Read
	Write = wire.Write
)

// Toolset shortens the list of tools that a credential is shown. It grants nothing.
type Toolset string

// The toolsets, each holding the one before.
const (
	Minimal  Toolset = "minimal"
	Standard Toolset = "standard"
	All      Toolset = "all"
)

// Values lists the toolsets from the smallest.
func (Toolset) Values() []string { return codec.Strings(Minimal, Standard, All) }

// The prefixes of secrets.
const (
	LiveKeyPrefix     = "aed_live_"
	TestKeyPrefix     = "aed_test_"
	AccessTokenPrefix = "aed_atk_"
	ServicePrefix     = "aed_svc_"
)

// Audience is what an OAuth grant was issued for.
type Audience struct {
	Issuer   string `json:"issuer"`
	Resource string `json:"resource"`
	ClientID string `json:"clientId"`
}

// Credential is an assistant's standing in one firm: an API key or a grant. It
// lives on the membership of the person who made it. Every write is guarded by
// its row, so nothing that changes often belongs here.
type Credential struct {
	model.Actor
	Scopes   []Scope  `json:"scopes"`
	Toolset  Toolset  `json:"toolset"`
	MemberID model.ID `json:"memberId,omitzero"`
	// Tenure is the member's when the credential was issued.
	Tenure    int       `json:"tenure,omitzero"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	RevokedAt time.Time `json:"revokedAt,omitzero"`
	Test      bool      `json:"test,omitzero"`
	// Hint is the end of a key's secret, for people to tell keys apart.
	Hint string `json:"hint,omitzero"`
	// Hash is a key's; the secrets of an OAuth grant are its Tokens.
	Hash     string   `json:"hash,omitzero"`
	Audience Audience `json:"audience,omitzero"`
	// Destination is where an OAuth grant was sent. Unlike its name, an app cannot borrow another's.
	Destination string `json:"destination,omitzero"`
	// Signed requires a signature on each request, whose secret is derived with Salt.
	Signed bool   `json:"signed,omitzero"`
	Salt   string `json:"salt,omitzero"`
	// Serial tells a firm's grant to a service from its earlier ones.
	Serial model.ID `json:"serial,omitzero"`
}

// mint gives the credential new secrets, and returns them with the write that lets them be found.
func (c *Credential) mint(prefix string, org model.ID) (IssuedKey, store.Write) {
	issued := IssuedKey{ID: c.ID, Secret: NewSecret(prefix)}
	c.Hash, c.Hint = codec.Hash(issued.Secret), issued.Secret[len(issued.Secret)-4:]
	if c.Signed {
		c.Salt = NewSecret("")
		issued.SigningSecret = c.signingSecret(issued.Secret)
	}
	location := Location{Kind: c.Kind, OrgID: org, MemberID: c.MemberID, CredentialID: c.ID, Signed: c.Signed}
	return issued, store.Swap(store.Holding(store.Row{Key: LookupKey(store.APIKeyLookup, c.Hash)}, location))
}

// redact forgets what verifies the credential's secrets, before it is shown.
func (c *Credential) redact() { c.Hash, c.Salt = "", "" }

// Has reports whether the credential has a scope.
func (c *Credential) Has(scope Scope) bool { return slices.Contains(c.Scopes, scope) }

// Live reports whether the credential is neither revoked nor expired.
func (c *Credential) Live(now time.Time) bool {
	return c != nil && c.RevokedAt.IsZero() && (c.ExpiresAt.IsZero() || now.Before(c.ExpiresAt))
}

// Token is what authentication reads of an OAuth access token's row. The row's expiry is the token's.
type Token struct {
	Hash string `json:"hash"`
}

// Location says where the rows behind a secret are. It proves nothing: they are read on every use.
type Location struct {
	Kind         model.ActorKind `json:"kind"`
	OrgID        model.ID        `json:"orgId"`
	MemberID     model.ID        `json:"memberId"`
	CredentialID model.ID        `json:"credentialId"`
	TokenID      model.ID        `json:"tokenId,omitzero"`
	// Hash is that of the secret that was shown, which those rows must still hold.
	Hash   string   `json:"hash,omitzero"`
	Serial model.ID `json:"serial,omitzero"`
	// Signed keeps a request from being counted before its signature is checked.
	Signed bool `json:"signed,omitzero"`
}

func (l Location) holds(hash string) bool {
	return hash != "" && subtle.ConstantTimeCompare([]byte(hash), []byte(l.Hash)) == 1
}

var credentialCollections = map[model.ActorKind]store.Collection{
	model.ActorAPIKey:  store.APIKeys,
	model.ActorOAuth:   store.OAuthGrants,
	model.ActorService: store.ServiceGrants,
}

// NewSecret returns a prefix and 260 random bits.
func NewSecret(prefix string) string { return prefix + rand.Text() + rand.Text() }

// LookupKey names the row that holds a secret's Location. It is a prefix of the
// hash, so that no part of the secret is stored and a wrong secret finds nothing.
func LookupKey(collection store.Collection, hash string) store.Key {
	return store.Key{Collection: collection, ID: hash[:32]}
}
