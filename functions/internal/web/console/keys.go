package console

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// accessPage is everything through which an assistant reaches the firm.
type accessPage struct {
	Keys, Apps, Services []shownCredential
	NewKey, NewGrant     shownForm
	// Address is the server's, and Connections have a placeholder for the key.
	Address     string
	Connections []web.Connection
	// Secret and SigningSecret are set only in the answer that made them.
	Secret, SigningSecret string
}

type shownCredential struct {
	*access.Credential
	// State is live, expired, revoked or, where its holder has lost their access since, ended.
	State            string
	Holder, LastUse  string
	Created, LastDay model.Date
}

// credentials lists one kind, the live ones first.
func (v *visit) credentials(kind model.ActorKind, members []*model.Member) ([]shownCredential, error) {
	list, err := v.person.Credentials(v.ctx, kind)
	if err != nil {
		return nil, err
	}
	uses, err := v.person.LastUses(v.ctx, list)
	var live, over []shownCredential
	for _, credential := range list {
		if shown := v.shownCredential(credential, members, uses[credential.ID]); shown.State == "live" {
			live = append(live, shown)
		} else {
			over = append(over, shown)
		}
	}
	return append(live, over...), err
}

func (v *visit) shownCredential(credential *access.Credential, members []*model.Member, used time.Time) shownCredential {
	shown := shownCredential{Credential: credential, State: "ended", Created: v.Org.Today(credential.CreatedAt)}
	if at := slices.IndexFunc(members, func(m *model.Member) bool { return m.ID == credential.MemberID }); at >= 0 {
		if shown.Holder = members[at].Name; members[at].Upholds(credential.Tenure) {
			shown.State = "live"
		}
	}
	if !used.IsZero() {
		shown.LastUse = v.when(used)
	}
	if !credential.ExpiresAt.IsZero() {
		shown.LastDay = v.Org.Today(credential.ExpiresAt.Add(-1))
	}
	switch {
	case !credential.RevokedAt.IsZero():
		shown.State = "revoked"
	case !credential.Live(v.Now()):
		shown.State = "expired"
	}
	return shown
}

func (v *visit) connections(key string) []web.Connection {
	return append(web.Connections(string(v.Links), key), web.Configurations(string(v.Links), key)...)
}

var readOnly = url.Values{"scopes": {string(access.Read)}, "toolset": {string(access.Standard)}}

func keyForm(v *visit) *form {
	return formOf[access.KeySpec](v, "name", "toolset", "expires", "scopes").suggest(readOnly)
}

func grantForm(v *visit) *form { return formOf[access.GrantSpec](v).suggest(readOnly) }

func showAccess(v *visit) error { return showAccessForms(v, keyForm(v), nil, grantForm(v), nil) }

// showAccessForms shows the page with its two forms, and why either was refused.
func showAccessForms(v *visit, key *form, keyRefusal error, grant *form, grantRefusal error) error {
	members, err := v.Members(v.ctx)
	if err != nil {
		return err
	}
	data := accessPage{Address: string(v.Links), Connections: v.connections(v.say(msgYourKey))}
	var group errgroup.Group
	group.Go(func() (err error) { data.Keys, err = v.credentials(model.ActorAPIKey, members); return err })
	group.Go(func() (err error) { data.Apps, err = v.credentials(model.ActorOAuth, members); return err })
	group.Go(func() (err error) { data.Services, err = v.credentials(model.ActorService, members); return err })
	group.Go(func() (err error) { data.NewKey, err = key.show(keyRefusal); return err })
	group.Go(func() (err error) { data.NewGrant, err = grant.show(grantRefusal); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	return showRefused(v, "access", data, cmp.Or(keyRefusal, grantRefusal))
}

// readScoped refuses a form with no access ticked, which would otherwise mean the default.
func readScoped[T any](f *form) (spec T, err error) {
	if !f.values.Has("scopes") {
		return spec, fault.Invalid("scopes", msgNoScope)
	}
	return readForm[T](f)
}

func createKey(v *visit) error {
	f := keyForm(v).posted()
	var key access.IssuedKey
	spec, err := readScoped[access.KeySpec](f)
	if spec.ID = model.ID(f.key); err == nil {
		key, err = v.person.CreateKey(v.ctx, spec)
	}
	if fault.Is(err, fault.InvalidState) {
		f = keyForm(v)
	}
	if err != nil {
		return showAccessForms(v, f, err, grantForm(v), nil)
	}
	return v.reveal(key, nil)
}

func (v *visit) postedID() model.ID { return model.ID(v.r.PostFormValue("id")) }

func rotateKey(v *visit) error {
	return v.reveal(v.person.RotateShownKey(v.ctx, v.postedID(), v.r.PostFormValue("hint")))
}

// reveal reads nothing more, so that no later failure can lose the secret.
func (v *visit) reveal(key access.IssuedKey, err error) error {
	if err != nil {
		return err
	}
	return show(v, "key", accessPage{Secret: key.Secret, SigningSecret: key.SigningSecret, Connections: v.connections(key.Secret)})
}

// revoke returns the step that ends a credential of one kind.
func revoke(kind model.ActorKind) func(*visit) error {
	return func(v *visit) error { return v.back(v.person.Revoke(v.ctx, kind, v.postedID())) }
}

func grantService(v *visit) error {
	f := grantForm(v).posted()
	spec, err := readScoped[access.GrantSpec](f)
	if err == nil {
		_, err = v.person.GrantService(v.ctx, spec)
	}
	if err != nil {
		return showAccessForms(v, keyForm(v), nil, f, err)
	}
	return v.back(nil)
}
