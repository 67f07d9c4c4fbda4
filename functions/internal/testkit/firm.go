package testkit

import (
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Firm is an English-speaking firm with an owner, and a Client that has both scopes and every tool.
type Firm struct {
	*Client
	World *World
	// ID is the organization's.
	ID    string
	Owner access.Profile
	// OwnerEmail is a Firebase user's, on the emulators.
	OwnerEmail string
}

// NewFirm founds a firm.
func (w *World) NewFirm(t *testing.T) *Firm {
	t.Helper()
	owner := &model.Member{Name: "Olga Owner", Email: model.Email(model.NewID()) + "@firm.example"}
	founded := Must(w.App.CreateOrg(t.Context(), model.NewOrganization("Test Builders", i18n.English), owner))(t)
	f := &Firm{
		Client: &Client{T: t}, World: w, ID: string(founded.OrgID), OwnerEmail: string(owner.Email),
		Owner: access.Profile{OrgID: founded.OrgID, MemberID: founded.OwnerID},
	}
	f.Client = f.NewClient(access.Read, access.Write)
	return f
}

// Person signs the owner in anew.
func (f *Firm) Person() *access.Person {
	f.T.Helper()
	return Must(f.World.App.Auth.PersonAt(f.T.Context(), f.Owner))(f.T)
}

// Session is where the owner reads and drafts.
func (f *Firm) Session() *record.Session { return f.World.App.Session(f.Person()) }

// NewClient makes a key with the given scopes and every tool.
func (f *Firm) NewClient(scopes ...access.Scope) *Client {
	f.T.Helper()
	return f.ClientOf(f.Person(), access.KeySpec{Scopes: scopes, Toolset: access.All})
}

// ClientOf makes a key as a person.
func (f *Firm) ClientOf(person *access.Person, spec access.KeySpec) *Client {
	f.T.Helper()
	key := Must(person.CreateKey(f.T.Context(), spec))(f.T)
	return &Client{T: f.T, URL: f.World.URL, Key: key.Secret, KeyID: key.ID}
}

// AddMember adds a member from JSON, such as {"name":"Rui","role":"member"}, and returns the id.
func (f *Firm) AddMember(member string) string {
	f.T.Helper()
	data := Must(schema.Read[model.Member]([]byte(member)))(f.T)
	return string(Must(crew.AddMember(f.T.Context(), f.Person(), data, string(model.NewID())))(f.T).ID)
}

// Configure patches the organization from JSON.
func (f *Firm) Configure(patch string) {
	f.T.Helper()
	owner := f.Person()
	Check(f.T, settings.UpdateOrganization(f.T.Context(), owner, owner.Org.Version, Must(schema.Read[schema.Patch[*model.Organization]]([]byte(patch)))(f.T)))
}

// Issue finalizes a draft as the owner, and then marks it with each status.
func (f *Firm) Issue(id string, statuses ...model.DocumentStatus) {
	f.T.Helper()
	ctx, owner := f.T.Context(), f.Person()
	shown := Must(sales.View(ctx, f.Session(), model.ID(id), 0))(f.T)
	seen := record.VersionRef{ID: model.ID(id), Version: shown.Document.Version}
	Check(f.T, sales.Finalize(ctx, owner, seen, sales.Fingerprint(shown.Parties)))
	for _, status := range statuses {
		seen.Version++
		Check(f.T, sales.Mark(ctx, owner, seen, status))
	}
}

// Data returns all of the firm's stored data, by collection and id, to show that a call changed nothing.
func (f *Firm) Data() map[string]string {
	f.T.Helper()
	data := map[string]string{}
	for _, collection := range store.Declarations {
		if collection.FirmData {
			for _, row := range f.World.Rows(f.ID, collection.Name) {
				if !row.Expired(time.Now()) {
					data[string(collection.Name)+"/"+row.Key.ID] = string(row.Data) + string(codec.Encode(row.Counts))
				}
			}
		}
	}
	return data
}
