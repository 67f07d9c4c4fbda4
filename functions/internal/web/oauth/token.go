package oauth

import (
	"cmp"
	"net/http"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/web"
)

func (s *Server) token(w http.ResponseWriter, r *http.Request) error {
	params, err := readBody(w, r)
	if err = cmp.Or(err, require(params, "grant_type"), s.checkResource(params)); err != nil {
		return err
	}
	var tokens issued
	switch params.Get("grant_type") {
	case grantCode:
		tokens, err = s.exchange(r.Context(), params)
	case grantRefresh:
		tokens, err = s.refresh(r.Context(), params)
	default:
		err = refuse(unsupportedGrantType, msgGrantType)
	}
	if err == nil {
		w.Header().Set("Pragma", "no-cache")
		web.WriteJSON(w, http.StatusOK, tokens)
	}
	return err
}

// revoke ends the whole grant of either kind of token. It answers 200 whatever
// the token was (RFC 7009), but not when a failure of ours leaves the grant alive.
func (s *Server) revoke(w http.ResponseWriter, r *http.Request) error {
	params, err := readBody(w, r)
	if err == nil {
		err = s.withToken(r.Context(), params.Get("token"), params.Get("client_id"), func(c *access.Change, found shown) error {
			found.grant.end(c, found.grantRow, "grant.revoke")
			return nil
		})
	}
	if err != nil && !fault.Is(err, fault.InvalidArgument) {
		return err
	}
	web.WriteJSON(w, http.StatusOK, struct{}{})
	return nil
}
