package oauth

import (
	"context"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	codePrefix = "aed_code_"
	codeLife   = 120 * time.Second
	// spentCodeKept is how long a replay is recognised as one.
	spentCodeKept = 24 * time.Hour

	minVerifier, maxVerifier = 43, 128
	base64URLAlphabet        = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
)

// code is a consent that waits for its client. It is stored under the hash of its secret.
type code struct {
	OrgID       model.ID `json:"orgId"`
	Grant       grant    `json:"grant"`
	RedirectURI string   `json:"redirectUri"`
	Challenge   string   `json:"challenge"`
	Spent       bool     `json:"spent,omitzero"`
}

func codeKey(secret string) store.Key {
	return store.Key{Collection: store.OAuthCodes, ID: codec.Hash(secret)}
}

// issueCode records a person's consent.
func (s *Server) issueCode(ctx context.Context, person *access.Person, asked *request, scopes []access.Scope, toolset access.Toolset) (secret string, err error) {
	err = person.Mutate(ctx, func(c *access.Change) error {
		credential := c.NewCredential(model.ActorOAuth, asked.client.label(), scopes, toolset)
		credential.Audience = access.Audience{Issuer: s.Issuer, Resource: s.Resource, ClientID: asked.client.ID}
		credential.Destination = asked.destination()
		secret = access.NewSecret(codePrefix)
		row := store.Row{Key: codeKey(secret), ExpiresAt: c.At.Add(codeLife)}
		c.Write(store.Swap(store.Holding(row, code{
			OrgID: c.Org.ID, Grant: grant{Credential: *credential}, RedirectURI: asked.redirectURI, Challenge: asked.challenge,
		})))
		s.documents.keep(c, asked.client.ID)
		c.Audit(model.AuditEvent{Action: "grant.consent", EntityID: credential.ID, Note: credential.Name + ", " + asked.redirectURI})
		return nil
	})
	return secret, err
}

// exchange spends a code. A wrong exchange leaves it unspent, so that whoever
// merely sees a code cannot keep its client from connecting.
func (s *Server) exchange(ctx context.Context, params url.Values) (tokens issued, err error) {
	if err := require(params, "client_id", "code", "redirect_uri", "code_verifier"); err != nil {
		return tokens, err
	}
	verifier := params.Get("code_verifier")
	if len(verifier) < minVerifier || len(verifier) > maxVerifier || strings.Trim(verifier, base64URLAlphabet+".~") != "" {
		return tokens, refuse(invalidGrant, msgVerifierForm)
	}
	consent, row, err := store.Load[code](ctx, s.Store, codeKey(params.Get("code")))
	switch {
	case err != nil:
		return tokens, err
	case !row.Exists() || row.Expired(s.Auth.Now()):
		return tokens, refuse(invalidGrant, msgDeadCode)
	case !same(oauth2.S256ChallengeFromVerifier(verifier), consent.Challenge),
		params.Get("client_id") != consent.Grant.Audience.ClientID, params.Get("redirect_uri") != consent.RedirectURI:
		return tokens, refuse(invalidGrant, msgCodeMismatch)
	}
	err = s.changeGrant(ctx, consent.Grant.location(consent.OrgID), func(c *access.Change) (err error) {
		tokens, err = s.spend(ctx, c, row.Key)
		return err
	})
	if err == nil && tokens == (issued{}) {
		err = refuse(invalidGrant, msgCodeReplayed)
	}
	return tokens, err
}

// spend returns no tokens for a code that was spent before, and revokes what it gave then.
func (s *Server) spend(ctx context.Context, c *access.Change, key store.Key) (issued, error) {
	consent, row, err := store.Load[code](ctx, c, key)
	if err != nil {
		return issued{}, err
	}
	if consent.Spent {
		earlier, grantRow, err := store.Load[*grant](ctx, c, c.Key(store.OAuthGrants, consent.Grant.ID))
		earlier.end(c, grantRow, "grant.reuse")
		return issued{}, err
	}
	if !row.Exists() || !c.Member.Upholds(consent.Grant.Tenure) || !s.Honours(consent.Grant.Audience) {
		return issued{}, errDeadGrant()
	}
	consent.Spent, row.ExpiresAt = true, c.At.Add(spentCodeKept)
	c.Write(store.Swap(store.Holding(row, consent)))
	consent.Grant.renew(c, c.NewRow(store.OAuthGrants, consent.Grant.ID))
	consent.Grant.audit(c, "grant.create")
	return consent.Grant.mint(c), nil
}
