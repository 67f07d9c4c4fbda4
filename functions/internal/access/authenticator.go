// Package access decides who may reach a firm's data: credentials, membership,
// scopes and the rate limit. Only it makes a Tenant, the handle to that data.
package access

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// DefaultRateLimit is the requests that a credential may make in a minute.
const DefaultRateLimit = 60

const rememberedSecrets = 10_000

// Options configure an Authenticator.
type Options struct {
	RateLimit int
	// KeylessLimit caps the calls without a credential, in an hour. 0 serves none.
	KeylessLimit int
	// Emulator admits test keys.
	Emulator bool
	// Local marks the embedded store, whose own firm needs no key on stdio.
	Local bool
	// Honours reports whether an OAuth grant fits the present settings. Nil honours none.
	Honours func(Audience) bool
	// LoginEnded reports whether a user is known to be disabled or deleted. It is nil where there are no users.
	LoginEnded func(context.Context, model.ID) bool
	// Upgrade makes a firm Ready, or says why it is not yet.
	Upgrade func(context.Context, model.ID) error
	// MostCached is the bytes that a cache may hold between requests. 0 sets no limit.
	MostCached int
	// HoldsMuch, if set, hears that a cache has become most of the heap.
	HoldsMuch func()
	Now       func() time.Time
}

// Authenticator authenticates. It is safe for concurrent use.
type Authenticator struct {
	db store.Store
	Options
	// locations remembers where a verified secret's rows are, never that they are valid.
	locations *lru.Cache[string, Location]
	// lastRows holds the rows that a credential was last verified on. They count only once the store has found them unchanged.
	lastRows *lru.Cache[Location, confirmedRows]
	// spent remembers the windows whose quota is used up, so that further refusals cost no write.
	spent *lru.Cache[window, struct{}]
	// orders sorts the rows that this instance makes.
	orders store.Sequence
	// caches holds what CacheOf has made, by type.
	caches sync.Map
	// logins remembers when a user was last asked about, and uses when a credential's use was last stamped.
	logins *lru.Cache[model.ID, time.Time]
	uses   *lru.Cache[store.Key, time.Time]
	// admitted holds the caller that each secret last gave, for AdmitEarly. It admits nobody.
	admitted *lru.Cache[string, Caller]
}

// NewAuthenticator returns an authenticator on a store.
func NewAuthenticator(db store.Store, options Options) *Authenticator {
	// New fails only for a size below one.
	locations, _ := lru.New[string, Location](rememberedSecrets)
	spent, _ := lru.New[window, struct{}](rememberedSecrets)
	logins, _ := lru.New[model.ID, time.Time](rememberedSecrets)
	uses, _ := lru.New[store.Key, time.Time](rememberedSecrets)
	admitted, _ := lru.New[string, Caller](rememberedCallers)
	lastRows, _ := lru.New[Location, confirmedRows](rememberedCallers)
	return &Authenticator{db: db, Options: options, locations: locations, lastRows: lastRows, spent: spent, logins: logins, uses: uses, admitted: admitted}
}

// Caller is an assistant, authenticated for one request. No step that is a
// person's alone accepts one.
type Caller struct {
	// Tenant is nil for a Stranger, and for a service that selected none of its grants.
	*Tenant
	Credential *Credential
	// Location lets a link stand on the same credential, through Authenticator.Resume.
	Location Location
	// Service is nil for any other credential.
	Service *Serving
}

// Audience says how errors are worded for the caller, who may be nil.
func (c *Caller) Audience() fault.Audience {
	if c == nil || c.Tenant == nil {
		return fault.Audience{}
	}
	return fault.Audience{Language: c.Org.Language, MayRead: c.Credential.Has(Read)}
}

// Authenticate is Admit for a request that is nothing but a secret.
func (a *Authenticator) Authenticate(ctx context.Context, secret string) (*Caller, error) {
	return a.Admit(ctx, Request{Secret: secret})
}

// Admit checks a request against the store, and counts it.
func (a *Authenticator) Admit(ctx context.Context, request Request) (caller *Caller, err error) {
	hash := codec.Hash(request.Secret)
	location, known := a.locations.Get(hash)
	if !known {
		if location, err = a.locate(ctx, request.Secret, hash); err != nil {
			return nil, err
		}
	}
	if location.Kind == model.ActorService {
		caller, err = a.admitService(ctx, location, &request)
	} else {
		caller, err = a.admit(ctx, location, known && !location.Signed, &request)
	}
	switch {
	case fault.Is(err, fault.Unauthenticated):
		a.locations.Remove(hash)
	case !known && (err == nil || fault.Is(err, fault.RateLimited)):
		a.locations.Add(hash, location)
	}
	a.noteAdmitted(hash, caller)
	return caller, err
}

// Resume authenticates and counts a request that stands on an earlier caller's credential.
func (a *Authenticator) Resume(ctx context.Context, location Location) (*Caller, error) {
	return a.admit(ctx, location, false, nil)
}

func (a *Authenticator) locate(ctx context.Context, secret, hash string) (Location, error) {
	var lookups store.Collection
	switch {
	case secret == "":
		return Location{}, ErrNoCredential()
	case strings.HasPrefix(secret, TestKeyPrefix) && !a.Emulator:
		return Location{}, fault.New(fault.Unauthenticated, msgTestKeyRefused)
	case strings.HasPrefix(secret, LiveKeyPrefix), strings.HasPrefix(secret, TestKeyPrefix), strings.HasPrefix(secret, ServicePrefix):
		lookups = store.APIKeyLookup
	case strings.HasPrefix(secret, AccessTokenPrefix):
		lookups = store.OAuthTokenLookup
	default:
		return Location{}, errRefused()
	}
	location, row, err := store.Load[Location](ctx, a.db, LookupKey(lookups, hash))
	if err == nil && !row.Exists() {
		err = errRefused()
	}
	location.Hash = hash
	return location, err
}

func errRefused() error { return fault.New(fault.Unauthenticated, msgRefused) }

// admit verifies and counts. For a secret that was valid last time it does both
// at once, in one round trip; any other costs a write only once it is verified.
// The request is nil where its signature has been checked before.
func (a *Authenticator) admit(ctx context.Context, location Location, validBefore bool, request *Request) (*Caller, error) {
	var (
		counting sync.WaitGroup
		overRate error
	)
	count := func() { overRate = a.countRequest(ctx, location) }
	from, counted := store.Getter(a.db), false
	if last, known := a.lastRows.Get(location); known && validBefore {
		// The count depends on the rows' revisions, so one request does what two would.
		overRate = a.countRequest(ctx, location, last...)
		switch counted = !errors.Is(overRate, store.ErrConflict); {
		case overRate == nil:
			from = last
		case counted && !fault.Is(overRate, fault.RateLimited):
			return nil, overRate
		}
	}
	if validBefore && !counted {
		counting.Go(count)
	}
	caller, err := a.verify(ctx, from, location)
	counting.Wait()
	if err != nil {
		a.lastRows.Remove(location)
		return nil, err
	}
	a.lastRows.Add(location, append(confirmedRows{caller.orgRow}, caller.guards...))
	if err = a.checkSignature(ctx, caller.Credential, request); err == nil {
		err = a.checkLogin(ctx, caller.Tenant)
	}
	if err != nil {
		return nil, err
	}
	if !validBefore && location.Kind != model.ActorLocal {
		counting.Go(count)
	}
	a.stampUse(ctx, location)
	counting.Wait()
	if overRate != nil {
		refusal := fault.From(overRate)
		refusal.Language = caller.Org.Language
		return nil, refusal
	}
	return caller, nil
}

// confirmedRows stand in for the store, which has just said that it holds these very rows.
type confirmedRows []store.Row

// Get implements store.Getter, for the keys that the rows were read by.
func (rows confirmedRows) Get(_ context.Context, keys ...store.Key) ([]store.Row, error) {
	if !slices.EqualFunc(rows, keys, func(row store.Row, key store.Key) bool { return row.Key == key }) {
		return nil, errors.New("access: other rows are asked for than were confirmed")
	}
	return slices.Clone(rows), nil
}

// verify reads the organization, the membership and the credential at one instant.
func (a *Authenticator) verify(ctx context.Context, from store.Getter, location Location) (*Caller, error) {
	org := string(location.OrgID)
	var secretKeys []store.Key
	if location.Kind != model.ActorLocal {
		secretKeys = append(secretKeys, store.Key{Org: org, Collection: credentialCollections[location.Kind], ID: string(location.CredentialID)})
	}
	if location.TokenID != "" {
		secretKeys = append(secretKeys, store.Key{Org: org, Collection: store.OAuthTokens, ID: string(location.TokenID)})
	}
	if location.Kind == model.ActorService {
		secretKeys = append(secretKeys, serviceKey(location.CredentialID))
	}
	tenant, secretRows, err := a.seat(ctx, from, location.OrgID, location.MemberID, secretKeys...)
	if err != nil {
		return nil, err
	}
	if tenant == nil || !tenant.Member.Manages() {
		return nil, errRefused()
	}
	credential, err := a.credentialIn(secretRows, location)
	if err != nil {
		return nil, err
	}
	if location.Kind != model.ActorLocal && !tenant.Member.Upholds(credential.Tenure) {
		return nil, errRefused()
	}
	tenant.Actor = credential.Actor
	tenant.recheck = func(ctx context.Context) (*Tenant, error) {
		again, err := a.verify(ctx, a.db, location)
		if err != nil {
			return nil, err
		}
		return again.Tenant, nil
	}
	return &Caller{Tenant: tenant, Credential: credential, Location: location}, nil
}

func (a *Authenticator) credentialIn(rows []store.Row, location Location) (*Credential, error) {
	if location.Kind == model.ActorLocal {
		return a.localCredential()
	}
	credential, err := store.Decode[*Credential](rows[0])
	if err != nil {
		return nil, err
	}
	now := a.Now()
	if !credential.Live(now) || rows[0].Expired(now) || credential.MemberID != location.MemberID || (credential.Test && !a.Emulator) {
		return nil, errRefused()
	}
	if location.Kind == model.ActorService {
		if credential.Serial != location.Serial {
			return nil, errRefused()
		}
		_, err := a.serviceIn(rows[1], location)
		return credential, err
	}
	hash := credential.Hash
	if location.Kind == model.ActorOAuth {
		token, err := store.Decode[Token](rows[1])
		if err != nil {
			return nil, err
		}
		if rows[1].Expired(now) || a.Honours == nil || !a.Honours(credential.Audience) {
			return nil, errRefused()
		}
		hash = token.Hash
	}
	if !location.holds(hash) {
		return nil, errRefused()
	}
	return credential, nil
}
