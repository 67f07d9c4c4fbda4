package signin

import (
	"context"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	linkPrefix = "aed_link_"
	linkLife   = 15 * time.Minute
	enterPath  = "/app/enter"
)

var errDeadTicket error = fault.New(fault.Unauthenticated, msgDeadLink)

// ticketKey holds the prefix, so that a secret of one kind is never read as another.
func ticketKey(prefix, secret string) store.Key {
	return store.Key{Collection: store.Tickets, ID: prefix + codec.Hash(secret)}
}

// newTicket returns a secret, and the write that makes its hash stand for value.
func newTicket[T any](s *Service, prefix string, life time.Duration, value T) (string, store.Write) {
	secret := access.NewSecret(prefix)
	return secret, store.Put(store.Holding(store.Row{Key: ticketKey(prefix, secret), ExpiresAt: s.Auth.Now().Add(life)}, value))
}

func readTicket[T any](ctx context.Context, s *Service, prefix, secret string) (T, store.Row, error) {
	value, row, err := store.Load[T](ctx, s.Store, ticketKey(prefix, secret))
	if err == nil && (!row.Exists() || row.Expired(s.Auth.Now())) {
		err = errDeadTicket
	}
	return value, row, err
}

// secretIn takes a whole pasted link, or its fragment alone.
func secretIn(link string) string { return strings.TrimSpace(link[strings.LastIndex(link, "#")+1:]) }

// Link returns an address that signs a member in, once, on the local store.
// It is for a terminal: no answer to an assistant may hold it.
func (s *Service) Link(ctx context.Context, profile access.Profile) (string, error) {
	if s.Firebase != nil {
		return "", fault.New(fault.InvalidState, msgLinksAreLocal)
	}
	secret, write := newTicket(s, linkPrefix, linkLife, profile)
	return s.PublicURL + enterPath + "#" + secret, s.Store.Commit(ctx, write)
}
