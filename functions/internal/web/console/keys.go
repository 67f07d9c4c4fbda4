package console

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// accessPage is everything through which an assistant reaches the firm.
type accessPage struct {
	Keys, Apps, Services []shownCredential
	// Address is the server's, and Connections have a placeholder for the key.
	Address     string
	Connections []web.Connection
	// Secret and SigningSecret are set only in the answer that made them.
	Secret, SigningSecret string
}

type shownCredential struct {
	*access.Credential
	// State is live, expired, revoked or, where its holder no longer manages the firm, inactive.
	State            string
	Holder           string
	Created, LastDay model.Date
}

// credentials lists one kind, the live ones first.
func (v *visit) credentials(kind model.ActorKind, members []*model.Member) ([]shownCredential, error) {
	list, err := v.person.Credentials(v.ctx, kind)
	var live, ended []shownCredential
	for _, credential := range list {
		shown := shownCredential{Credential: credential, State: "inactive", Created: v.Org.Today(credential.CreatedAt)}
		if at := slices.IndexFunc(members, func(m *model.Member) bool { return m.ID == credential.MemberID }); at >= 0 {
			if shown.Holder = members[at].Name; members[at].Manages() {
				shown.State = "live"
			}
		}
		if !credential.ExpiresAt.IsZero() {
			shown.LastDay = v.Org.Today(credential.ExpiresAt.Add(-1))
		}
		switch {
		case !credential.RevokedAt.IsZero():
			shown.State = "revoked"
			ended = append(ended, shown)
		case !credential.Live(v.Now()):
			shown.State = "expired"
			ended = append(ended, shown)
		default:
			live = append(live, shown)
		}
	}
	return append(live, ended...), err
}

func (v *visit) connections(key string) []web.Connection {
	return append(web.Connections(string(v.Links), key), web.Configurations(string(v.Links), key)...)
}

func showAccess(v *visit) error {
	members, err := v.Members(v.ctx)
	if err != nil {
		return err
	}
	data := accessPage{Address: string(v.Links), Connections: v.connections("YOUR_KEY")}
	if data.Keys, err = v.credentials(model.ActorAPIKey, members); err != nil {
		return err
	}
	if data.Apps, err = v.credentials(model.ActorOAuth, members); err != nil {
		return err
	}
	if data.Services, err = v.credentials(model.ActorService, members); err != nil {
		return err
	}
	return show(v, "access", data)
}

func createKey(v *visit) error {
	spec, err := readValues[access.KeySpec](v.r.PostForm, "name", "toolset", "expires")
	if err != nil {
		return err
	}
	if spec.Scopes, err = v.postedScopes(); err != nil {
		return err
	}
	return v.reveal(v.person.CreateKey(v.ctx, spec))
}

func (v *visit) postedScopes() (scopes []access.Scope, err error) {
	for _, scope := range []access.Scope{access.Read, access.Write} {
		if slices.Contains(v.r.PostForm["scope"], string(scope)) {
			scopes = append(scopes, scope)
		}
	}
	if scopes == nil {
		return nil, fault.Invalid("scopes", msgNoScope)
	}
	return scopes, nil
}

func (v *visit) postedID() model.ID { return model.ID(v.r.PostFormValue("id")) }

func rotateKey(v *visit) error { return v.reveal(v.person.RotateKey(v.ctx, v.postedID())) }

// reveal reads nothing more, so that no later failure can lose the secret.
func (v *visit) reveal(key access.IssuedKey, err error) error {
	if err != nil {
		return err
	}
	return show(v, "key", accessPage{Secret: key.Secret, SigningSecret: key.SigningSecret, Connections: v.connections(key.Secret)})
}

func revokeKey(v *visit) error {
	return v.back(v.person.Revoke(v.ctx, model.ActorAPIKey, v.postedID()))
}

func disconnectApp(v *visit) error {
	return v.back(v.person.Revoke(v.ctx, model.ActorOAuth, v.postedID()))
}
