package access

import (
	"context"
	"crypto/hmac"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const (
	signingSecretPrefix = "aed_sig_"
	// signatureLife is how far a timestamp may be from the server's clock, either way.
	signatureLife = 300 * time.Second
)

// Signature is a request's two headers, and the body that they sign.
type Signature struct {
	Timestamp, Value string
	Body             []byte
}

// signingSecret is derived on each request and never stored. It takes both the
// salt, which only the store has, and the secret, which only the caller has.
func (c *Credential) signingSecret(secret string) string {
	return signingSecretPrefix + wire.MAC(c.Salt, []byte(secret))
}

// checkSignature accepts each request of a signed credential once, over all instances.
func (a *Authenticator) checkSignature(ctx context.Context, credential *Credential, request *Request) error {
	if request == nil || !credential.Signed {
		return nil
	}
	if request.Signature == nil {
		return fault.New(fault.Unauthenticated, msgSignedElsewhere)
	}
	given, err := request.Signature()
	if err != nil {
		return err
	}
	seconds, err := strconv.ParseUint(given.Timestamp, 10, 62)
	if err != nil || given.Value == "" {
		return fault.New(fault.Unauthenticated, msgUnsigned)
	}
	want := wire.Sign(credential.signingSecret(request.Secret), given.Timestamp, given.Body)
	if !hmac.Equal([]byte(strings.ToLower(given.Value)), []byte(want)) {
		return fault.New(fault.Unauthenticated, msgWrongSignature)
	}
	signedAt := time.Unix(int64(seconds), 0)
	if a.Now().Truncate(time.Second).Sub(signedAt).Abs() > signatureLife {
		return fault.New(fault.Unauthenticated, msgStaleSignature.With(a.Now().Unix()))
	}
	// The row outlives the signature by a margin for instances whose clocks differ.
	// It is created, not counted: a count whose answer was lost is repeated, and would look like a replay.
	used := store.Row{Key: store.Key{Collection: store.InstallationRates, ID: codec.Hash(want)}, ExpiresAt: signedAt.Add(2 * signatureLife)}
	if err = a.db.Commit(ctx, store.Swap(store.Holding(used, struct{}{}))); errors.Is(err, store.ErrConflict) {
		return fault.New(fault.Unauthenticated, msgReplayed)
	}
	return err
}
