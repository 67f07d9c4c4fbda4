package app

import (
	"net/http"

	"github.com/aedifica/aedifica/functions/internal/web/oauth"
)

// wireOAuth lets the authenticator honour access tokens, and a 401 say where to get one.
func (a *App) wireOAuth() {
	if !a.Settings.OAuth.Enabled() {
		return
	}
	a.Auth.Honours = a.Settings.OAuth.Honours
	a.Bearer.ResourceMetadata = a.Settings.PublicURL + oauth.ResourceMetadataPath
	a.OAuth = &oauth.Server{Settings: a.Settings.OAuth, BaseURL: a.Settings.PublicURL, Auth: a.Auth, Store: a.Store, SignIn: a.SignIn, Log: a.Log}
}

func (a *App) routeOAuth(mux *http.ServeMux) {
	if a.OAuth != nil {
		a.OAuth.Register(mux)
	}
}
