package access

import (
	"context"
	"net/netip"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Keyless is the kind of a caller who showed no credential. It has no firm and changes nothing.
const Keyless model.ActorKind = "keyless"

// DefaultKeylessLimit is the keyless calls that a whole installation serves in an hour.
const DefaultKeylessLimit = 1000

const keylessPerAddress = 10

// Stranger returns the caller of a request that shows no credential, or nil where none is served.
func (a *Authenticator) Stranger() *Caller {
	if a.KeylessLimit == 0 {
		return nil
	}
	return &Caller{Credential: &Credential{Actor: model.Actor{Kind: Keyless}, Scopes: []Scope{Read}, Toolset: All}}
}

// ErrNoCredential refuses what a Stranger may not do.
func ErrNoCredential() error { return fault.New(fault.Unauthenticated, msgNoCredential) }

// SpendKeyless counts a Stranger's call. An address can be forged, so the
// installation's cap is what bounds the cost. It is counted last, so that the
// refused calls of one address take nothing from the others.
func (a *Authenticator) SpendKeyless(ctx context.Context, address netip.Addr) error {
	// One subscriber holds a whole IPv6 /64. An unreadable address gives the zero prefix, which all such share.
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64))
	counter := func(id string) store.Key { return store.Key{Collection: store.InstallationRates, ID: id} }
	return a.Spend(ctx,
		Quota{counter(codec.Hash(network.String())), keylessPerAddress, time.Hour, msgKeylessSpent},
		Quota{counter("keyless"), a.KeylessLimit, time.Hour, msgKeylessFull},
	)
}
