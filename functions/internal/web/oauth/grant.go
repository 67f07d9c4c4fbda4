package oauth

import (
	"context"
	"crypto/subtle"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	refreshTokenPrefix = "aed_rtk_"
	accessTokenLife    = time.Hour
	grantIdleLife      = 30 * 24 * time.Hour
)

// grant is one consent of one person to one client. Its tokens live and die with it.
type grant struct {
	access.Credential
	// Rotated is the refresh token that was used last, and RotatedAt its first use.
	Rotated   model.ID  `json:"rotated,omitzero"`
	RotatedAt time.Time `json:"rotatedAt,omitzero"`
}

// token is the row of an access or a refresh token.
type token struct {
	access.Token
	// Parent is the refresh token that minted this one; empty for the first.
	Parent model.ID `json:"parent,omitzero"`
}

// issued is the token endpoint's answer, and the one sight of its secrets.
type issued struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int    `json:"expires_in"`
	RefreshToken string `json:"refresh_token"`
	Scope        string `json:"scope"`
}

func (g *grant) location(org model.ID) access.Location {
	return access.Location{Kind: model.ActorOAuth, OrgID: org, MemberID: g.MemberID, CredentialID: g.ID}
}

// renew writes the grant with its idle time started anew.
func (g *grant) renew(c *access.Change, row store.Row) {
	g.ExpiresAt = c.At.Add(grantIdleLife)
	row.ExpiresAt = g.ExpiresAt
	c.Write(store.Swap(store.Holding(row, g)))
}

// end revokes the grant, if there is one to revoke.
func (g *grant) end(c *access.Change, row store.Row, action string) {
	if g != nil && g.RevokedAt.IsZero() {
		g.RevokedAt = c.At
		c.Write(store.Swap(store.Holding(row, g)))
		g.audit(c, action)
	}
}

func (g *grant) audit(c *access.Change, action string) {
	c.Actor = g.Actor
	c.Audit(model.AuditEvent{Action: action, EntityID: g.ID, Note: g.Name})
}

// mint writes a new pair of tokens.
func (g *grant) mint(c *access.Change) issued {
	write := func(prefix string, life time.Duration) string {
		secret, location := access.NewSecret(prefix), g.location(c.Org.ID)
		location.TokenID = model.NewID()
		hash, expires := codec.Hash(secret), c.At.Add(life)
		c.Write(
			store.Swap(store.Holding(store.Row{Key: c.Key(store.OAuthTokens, location.TokenID), ExpiresAt: expires}, token{access.Token{Hash: hash}, g.Rotated})),
			store.Swap(store.Holding(store.Row{Key: access.LookupKey(store.OAuthTokenLookup, hash), ExpiresAt: expires}, location)),
		)
		return secret
	}
	scopes := make([]string, len(g.Scopes))
	for i, scope := range g.Scopes {
		scopes[i] = string(scope)
	}
	return issued{
		AccessToken: write(access.AccessTokenPrefix, accessTokenLife), TokenType: "Bearer", ExpiresIn: int(accessTokenLife.Seconds()),
		RefreshToken: write(refreshTokenPrefix, grantIdleLife), Scope: strings.Join(scopes, " "),
	}
}

// changeGrant runs plan on the firm that a code or a token belongs to.
func (s *Server) changeGrant(ctx context.Context, location access.Location, plan func(*access.Change) error) error {
	firm, err := s.Auth.GrantKeeper(ctx, location)
	if err == nil {
		err = firm.Mutate(ctx, plan)
	}
	if fault.Is(err, fault.Unauthenticated) {
		return errDeadGrant()
	}
	return err
}

func errDeadGrant() error { return refuse(invalidGrant, msgDeadGrant) }

// shown is a token that its own client has presented.
type shown struct {
	token
	id       model.ID
	expired  bool
	grant    *grant
	grantRow store.Row
}

// withToken runs plan on a token's grant. An unknown token, or another client's, is invalid_grant.
func (s *Server) withToken(ctx context.Context, secret, clientID string, plan func(*access.Change, shown) error) error {
	hash := codec.Hash(secret)
	location, lookup, err := store.Load[access.Location](ctx, s.Store, access.LookupKey(store.OAuthTokenLookup, hash))
	if err != nil {
		return err
	}
	if !lookup.Exists() {
		return errDeadGrant()
	}
	return s.changeGrant(ctx, location, func(c *access.Change) error {
		rows, err := c.Get(ctx, c.Key(store.OAuthGrants, location.CredentialID), c.Key(store.OAuthTokens, location.TokenID))
		if err != nil {
			return err
		}
		found := shown{id: location.TokenID, expired: rows[1].Expired(c.At), grantRow: rows[0]}
		if found.grant, err = store.Decode[*grant](rows[0]); err != nil {
			return err
		}
		if found.token, err = store.Decode[token](rows[1]); err != nil {
			return err
		}
		if found.grant == nil || !same(found.Hash, hash) || found.grant.Audience.ClientID != clientID {
			return errDeadGrant()
		}
		return plan(c, found)
	})
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
