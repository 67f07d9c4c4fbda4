package oauth

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	// siblingWindow covers clients that race or retry a refresh, which would otherwise look like theft.
	siblingWindow     = 10 * time.Minute
	refreshesInMinute = 60
)

// refresh rotates a refresh token. It ignores scope: the answer names the grant's.
func (s *Server) refresh(ctx context.Context, params url.Values) (tokens issued, err error) {
	if err := require(params, "client_id", "refresh_token"); err != nil {
		return tokens, err
	}
	secret := params.Get("refresh_token")
	if !strings.HasPrefix(secret, refreshTokenPrefix) {
		return tokens, errDeadGrant()
	}
	err = s.withToken(ctx, secret, params.Get("client_id"), func(c *access.Change, used shown) (err error) {
		tokens, err = s.rotate(ctx, c, used)
		return err
	})
	if err == nil && tokens == (issued{}) {
		err = refuse(invalidGrant, msgRefreshReused)
	}
	return tokens, err
}

// rotate returns no tokens when two parties hold the grant, and revokes it.
func (s *Server) rotate(ctx context.Context, c *access.Change, used shown) (issued, error) {
	g := used.grant
	if used.expired || !g.Live(c.At) || !c.Member.Upholds(g.Tenure) || !s.Honours(g.Audience) {
		return issued{}, errDeadGrant()
	}
	switch {
	case used.Parent == g.Rotated:
		g.Rotated, g.RotatedAt = used.id, c.At
		g.renew(c, used.grantRow)
	case used.id == g.Rotated && c.At.Sub(g.RotatedAt) < siblingWindow:
		c.Write(store.Guard(used.grantRow))
	default:
		g.end(c, used.grantRow, "grant.reuse")
		return issued{}, nil
	}
	if !c.Retry {
		quota := access.Quota{Counter: c.Key(store.RateLimits, "refresh-"+g.ID), Limit: refreshesInMinute, Window: time.Minute, Refusal: msgRefreshRate}
		if err := s.Auth.Spend(ctx, quota); err != nil {
			return issued{}, err
		}
	}
	g.audit(c, "grant.refresh")
	return g.mint(c), nil
}
