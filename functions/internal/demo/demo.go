// Package demo fills a store with a firm, people and jobs that are all fictional.
package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/web"
)

const firmName = "Obras Exemplo, Lda. (fictícia)"

// The owner's sign-in on the Auth emulator.
const (
	OwnerEmail    = "dona@obras.example"
	OwnerPassword = "aedifica-demo"
)

// Firm is the filled demo.
type Firm struct {
	Owner access.Profile
	Key   string
}

// Greeting says how to use the demo at an address.
func (f Firm) Greeting(address string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Aedifica is at %s, with the fictional firm %s.\nNothing is kept after it stops.\n\nKey: %s\n", address, firmName, f.Key)
	for _, connection := range web.Connections(address, f.Key) {
		fmt.Fprintf(&text, "\n%s:\n  %s\n", connection.Client, strings.ReplaceAll(connection.Command, "\n", "\n  "))
	}
	return text.String()
}

// Seed founds the firm on a local store or the emulators, and does half a year's work in it.
func Seed(ctx context.Context, a *app.App) (firm Firm, err error) {
	if firm.Owner, err = found(ctx, a); err != nil {
		return firm, err
	}
	s := &script{ctx: ctx, daysAgo: 183, issued: map[string]int{}}
	// The script has a clock of its own, so that its records are dated as if the months had passed.
	options := a.Auth.Options
	options.Now = func() time.Time { return a.Auth.Now().AddDate(0, 0, -s.daysAgo) }
	auth := access.NewAuthenticator(a.Store, options)
	owner, err := auth.PersonAt(ctx, firm.Owner)
	if err != nil {
		return firm, err
	}
	key, err := owner.CreateKey(ctx, access.KeySpec{Name: "Assistente", Scopes: []access.Scope{access.Read, access.Write}})
	if err != nil {
		return firm, err
	}
	firm.Key = key.Secret
	caller, err := auth.Authenticate(ctx, key.Secret)
	if err != nil {
		return firm, err
	}
	s.owner, s.session = owner, record.ForAssistant(caller, a.Runner.Links)
	s.play()
	return firm, s.err
}

func found(ctx context.Context, a *app.App) (access.Profile, error) {
	org := model.NewOrganization(firmName, i18n.Portuguese)
	org.NIF, org.Email, org.Phone = "999999990", "geral@obras.example", "210 000 000"
	org.Address = model.Address{Street: "Rua do Exemplo, 12", PostalCode: "1000-001", City: "Lisboa"}
	org.IBAN, org.Licence = "PT50 0000 0000 0000 0000 0009 8", "00000-PUB (fictício)"
	org.Footer = "Empresa, pessoas e obras fictícias, para demonstração."
	owner := &model.Member{Name: "Marta Exemplo", Email: OwnerEmail}
	if a.Settings.Local() {
		return a.Auth.OwnFirm(ctx, org, owner)
	}
	founded, err := a.CreateOrg(ctx, org, owner)
	if err == nil {
		err = a.Firebase.SetPassword(ctx, founded.OwnerID, OwnerPassword)
	}
	return access.Profile{OrgID: founded.OrgID, MemberID: founded.OwnerID}, err
}

// script acts as the assistant and as the owner, and stops at its first error.
type script struct {
	ctx     context.Context
	owner   *access.Person
	session *record.Session
	err     error
	daysAgo int
	// issued counts the numbers given in each series.
	issued map[string]int
	// The crew, and the suppliers.
	rui, ines, merchant, hirer, plumber model.ID
}

// do runs a step, unless an earlier one failed.
func (s *script) do(step func() error) {
	if s.err == nil {
		s.err = step()
	}
}

// write makes a record from JSON with fmt verbs.
func write[In any, R model.Record](s *script, create func(context.Context, *record.Session, In, string) (R, error), data string, args ...any) (seen record.VersionRef) {
	s.do(func() error {
		var in In
		if err := json.Unmarshal(jsontext.Value(fmt.Sprintf(data, args...)), &in, json.RejectUnknownMembers(true)); err != nil {
			return err
		}
		made, err := create(s.ctx, s.session, in, string(model.NewID()))
		if err == nil {
			seen = record.VersionRef{ID: made.Base().ID, Version: made.Base().Version}
		}
		return err
	})
	return seen
}

func add[R model.Record](s *script, r *record.Kind[R], data string, args ...any) record.VersionRef {
	return write(s, r.Create, data, args...)
}

// patch edits a record as some JSON says.
func patch[P any, R model.Record](s *script, data string, update func(context.Context, schema.Patch[P]) (R, error)) {
	s.do(func() error {
		edit, err := schema.Read[schema.Patch[P]]([]byte(data))
		if err == nil {
			_, err = update(s.ctx, edit)
		}
		return err
	})
}

func (s *script) ask(action model.Action, about record.VersionRef) {
	s.do(func() error {
		_, err := approvals.Ask(s.ctx, s.session, action, about.ID, string(model.NewID()))
		return err
	})
}

// issue finalizes a draft as the owner, and then marks it.
func (s *script) issue(doc record.VersionRef, status model.DocumentStatus) {
	s.do(func() error {
		shown, err := sales.Print(s.ctx, s.session, doc.ID, 0)
		if err == nil {
			err = sales.Finalize(s.ctx, s.owner, doc, sales.Fingerprint(shown.Parties))
		}
		if err == nil {
			err = sales.Mark(s.ctx, s.owner, record.VersionRef{ID: doc.ID, Version: doc.Version + 1}, status)
		}
		return err
	})
}

func (s *script) addMember(ctx context.Context, _ *record.Session, member model.Member, key string) (*model.Member, error) {
	return crew.AddMember(ctx, s.owner, member, key)
}
