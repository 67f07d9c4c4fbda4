package storage_test

import (
	"net/http"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web/oauth/oauthtest"
)

func newEmail() string { return string(model.NewID()) + "@firm.example" }

// firmOf returns the firm that a Firebase user gets into, or "".
func firmOf(t *testing.T, w *kit.World, uid model.ID) string {
	t.Helper()
	person, err := w.App.Auth.PersonOf(t.Context(), uid)
	if fault.Is(err, fault.Forbidden) {
		return ""
	}
	kit.Check(t, err)
	return string(person.Org.ID)
}

func TestALaptopsFirmGetsAnOwnerOnFirebase(t *testing.T) {
	t.Parallel()
	cloud, f, email := kit.OnEmulators(t), kit.OnSQLite(t).NewFirm(t), newEmail()
	path := save(t, f)
	kit.Contains(t, refused(t, cloud, "restore", "--owner-email", "nobody", path), "owner-email")
	kit.Equal(t, "rows after a wrong flag", len(dataIn(t, cloud, f.ID)), 0)

	restored, _ := aedifica(t, cloud, "restore", "--owner-email", email, path)
	kit.Contains(t, restored.Get("passwordLink").Str, "oobCode=")
	moved := cloud.FirmOf(t, f.ID)
	first := moved.Person().Member
	kit.Equal(t, "the user's e-mail", kit.Must(cloud.App.Firebase.EmailOf(t.Context(), first.UID))(t), model.Email(email))
	kit.Equal(t, "the user's firm", firmOf(t, cloud, first.UID), f.ID)

	stranger := cloud.NewFirm(t)
	kit.Contains(t, refused(t, cloud, "org", "adopt", "--org", f.ID), "--owner-email")
	kit.Contains(t, refused(t, cloud, "org", "adopt", "--org", f.ID, "--owner-email", stranger.OwnerEmail), "--owner-uid")
	refused(t, cloud, "org", "adopt", "--org", f.ID, "--owner-uid", string(stranger.Owner.MemberID))
	kit.Equal(t, "the stranger's firm", firmOf(t, cloud, stranger.Owner.MemberID), stranger.ID)

	aedifica(t, cloud, "org", "adopt", "--org", f.ID, "--owner-email", newEmail())
	kit.Equal(t, "the new owner's firm", firmOf(t, cloud, moved.Person().Member.UID), f.ID)
	kit.Equal(t, "the former owner's firm", firmOf(t, cloud, first.UID), "")
}

func TestMembersFromAnotherProjectCanBeInvitedAgain(t *testing.T) {
	t.Parallel()
	cloud, f := kit.OnEmulators(t), kit.OnSQLite(t).NewFirm(t)
	admin := model.ID(f.AddMember(`{"name":"Rui","role":"admin","email":"` + newEmail() + `"}`))
	for _, member := range []model.ID{f.Owner.MemberID, admin} {
		// No user of the emulator has these uids.
		kit.Check(t, f.World.App.Auth.SetLogin(t.Context(), access.Profile{OrgID: f.Owner.OrgID, MemberID: member}, model.NewID(), model.Email(newEmail())))
	}
	_, note := aedifica(t, cloud, "restore", save(t, f))
	kit.Contains(t, note, "No owner of this firm can sign in")

	aedifica(t, cloud, "org", "adopt", "--org", f.ID, "--owner-email", newEmail())
	owner := cloud.FirmOf(t, f.ID).Person()
	kit.Equal(t, "the owner's firm", firmOf(t, cloud, owner.Member.UID), f.ID)
	kit.Must(cloud.App.SignIn.Invite(t.Context(), owner, admin, kit.Must(owner.Members(t.Context()))(t)[0].Version))(t)
}

// erase deletes a firm's rows, as losing the database would.
func erase(f *kit.Firm, more ...store.Write) {
	writes := append([]store.Write{store.Delete(f.Person().OrgKey())}, more...)
	for _, collection := range store.Declarations {
		if !collection.TopLevel {
			for _, row := range f.World.Rows(f.ID, collection.Name) {
				writes = append(writes, store.Delete(row.Key))
			}
		}
	}
	kit.Check(f.T, f.World.App.Store.Commit(f.T.Context(), writes...))
}

func TestPeopleSignInAgainUnlessTheyJoinedAnotherFirm(t *testing.T) {
	t.Parallel()
	w := kit.OnEmulators(t)
	f := w.NewFirm(t)
	path, uid := save(t, f), f.Owner.MemberID
	profile := store.Delete(store.Key{Collection: store.People, ID: string(uid)})

	erase(f, profile)
	_, note := aedifica(t, w, "restore", path)
	kit.Equal(t, "note", note, "")
	kit.Equal(t, "the owner's firm", firmOf(t, w, uid), f.ID)
	f.Refused(fault.Unauthenticated, "whoami", `{}`)

	erase(f, profile)
	other, _ := aedifica(t, w, "org", "create", "--name", "Other", "--owner-uid", string(uid))
	_, note = aedifica(t, w, "restore", path)
	kit.Contains(t, note, "No owner of this firm can sign in")
	kit.Equal(t, "the owner's firm", firmOf(t, w, uid), other.Get("orgId").Str)
}

func TestARestoredFirmBecomesTheLaptopsOwnUnlessOneIsInUse(t *testing.T) {
	t.Parallel()
	cloud, laptop := kit.OnEmulators(t), kit.OnSQLite(t)
	first, second := cloud.NewFirm(t), cloud.NewFirm(t)
	own := func() string {
		return kit.CallIn(t, kit.Stdio(t, laptop.Env(), "--local"), "whoami", `{}`).Get("orgId").Str
	}
	own() // Founds an empty firm, as a first look at the product does.
	kit.Contains(t, refused(t, laptop, "restore", "--owner-email", newEmail(), save(t, first)), "local store")

	aedifica(t, laptop, "restore", save(t, first))
	kit.Equal(t, "own firm", own(), first.ID)
	// It signs in by the kind of link that open prints.
	owner := oauthtest.SignIn(&kit.Firm{Client: &kit.Client{T: t, URL: laptop.URL}, World: laptop, Owner: first.Owner})
	kit.Contains(t, owner.Do(http.MethodGet, "/app/"+first.ID+"/requests", "", "Cookie", owner.Cookie).Body, "Test Builders", "/app/sign-out")

	_, note := aedifica(t, laptop, "restore", save(t, second))
	kit.Contains(t, note, "aedifica org adopt --org "+second.ID)
	kit.Equal(t, "own firm", own(), first.ID)

	_, note = aedifica(t, laptop, "org", "adopt", "--org", second.ID)
	kit.Contains(t, note, "aedifica org adopt --org "+first.ID)
	kit.Equal(t, "own firm", own(), second.ID)
}
