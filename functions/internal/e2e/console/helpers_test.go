// Package console_test uses the console in a real browser, and posts its forms directly where a browser would not.
package console_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/emulator"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

const (
	confirmButton = `#decide [value=confirm]`
	rejectButton  = `#decide [value=reject]`
	signInForm    = `form[action="/app/sign-in"], form[action="/app/enter"]`
)

func onEmulators(t *testing.T) *kit.Firm {
	t.Helper()
	t.Parallel()
	return kit.OnEmulators(t).NewFirm(t)
}

func at(f *kit.Firm, path string) string { return f.World.URL + "/app/" + f.ID + path }

func draft(f *kit.Firm) gjson.Result {
	f.T.Helper()
	if f.Person().Org.NIF == "" {
		f.Configure(`{"nif":"501964843"}`)
	}
	customer := f.Create("create_contact", `{"name":"Ana Costa"}`)
	return f.Create("create_quote_draft", `{"title":"Garage roof","customerId":%q,"editor":{"positions":[
		{"title":"Tiles","quantity":"10","unit":"m2","unitPrice":"100"},{"title":"Gutter","unitPrice":"50"}]}}`, kit.ID(customer))
}

// ask returns a new request to finalize, and its link.
func ask(f *kit.Firm, doc gjson.Result) (request gjson.Result, link string) {
	f.T.Helper()
	request = f.Call("request_finalize_document", kit.Asking(kit.ID(doc)))
	return request, request.Get("confirmationUrl").Str
}

func reread(f *kit.Firm, tool string, record gjson.Result) gjson.Result {
	f.T.Helper()
	return f.Call(tool, `{"id":%q}`, kit.ID(record))
}

// signedIn opens an address in a new browser, as the firm's owner.
func signedIn(f *kit.Firm, address string) *browser.Page {
	f.T.Helper()
	p := browser.Start(f.T)
	p.Open(address)
	p.SignIn(f)
	return p
}

func auditOf(f *kit.Firm, id string) (actions []string) {
	f.T.Helper()
	for _, event := range kit.Must(settings.AuditLog(f.T.Context(), f.Person(), model.ID(id), record.Paging{}))(f.T).Items {
		actions = append(actions, event.Action+" by "+event.By.Name)
	}
	return actions
}

// poster also sends forms that no page offers.
type poster struct{ *visitor.Visitor }

func stranger(f *kit.Firm) *poster { return &poster{visitor.Stranger(f)} }
func owner(f *kit.Firm) *poster    { return &poster{visitor.Owner(f)} }

// post takes a form as a query string, which is a fmt format.
func (v *poster) post(address, form string, fill ...any) kit.Response {
	v.T.Helper()
	for i, value := range fill {
		fill[i] = url.QueryEscape(fmt.Sprint(value))
	}
	return v.Post(address, kit.Must(url.ParseQuery(fmt.Sprintf(form, fill...)))(v.T))
}

func (v *poster) signInAs(email, password string) kit.Response {
	v.T.Helper()
	return v.post("/app/sign-in", "email=%s&password=%s", email, password)
}

func newEmail() string { return string(model.NewID()) + "@crew.example" }

// invited adds an admin, and returns their invitation.
func invited(f *kit.Firm, email string) (id, link string) {
	f.T.Helper()
	id = f.AddMember(`{"name":"Adão Admin","role":"admin","email":"` + email + `"}`)
	return id, kit.Must(f.World.App.SignIn.Invite(f.T.Context(), f.Person(), model.ID(id), 1))(f.T)
}

// admin returns a second person who can decide, signed in.
func admin(f *kit.Firm) (v *poster, id, email string) {
	f.T.Helper()
	v, email = stranger(f), newEmail()
	id, link := invited(f, email)
	kit.Equal(f.T, "joining", v.post("/app/join", "ticket=%s&password=%s", link, visitor.Password).Status, http.StatusSeeOther)
	return v, id, email
}

// authEmulator is a client of the Auth emulator's own API, as a project's administrator.
func authEmulator(t *testing.T) *kit.Client {
	return &kit.Client{T: t, URL: "http://" + os.Getenv("FIREBASE_AUTH_EMULATOR_HOST"), Key: "owner"}
}

func updateUser(t *testing.T, uid model.ID, change string) {
	t.Helper()
	response := authEmulator(t).Do(http.MethodPost, "/identitytoolkit.googleapis.com/v1/projects/"+emulator.Project+"/accounts:update",
		fmt.Sprintf(`{"localId":%q,%s}`, uid, change))
	kit.Equal(t, "updating the user", response.Status, http.StatusOK)
}

// revocation is what revoking a user's tokens sets. Firebase counts in seconds, so it names the next one.
func revocation() string { return fmt.Sprintf(`"validSince":"%d"`, time.Now().Unix()+1) }

func statuses(responses []kit.Response) map[int]int {
	counts := map[int]int{}
	for _, response := range responses {
		counts[response.Status]++
	}
	return counts
}

// linkIn returns the address of a page's link with the given text, or "".
func linkIn(page, text string) string {
	before, _, found := strings.Cut(page, `">`+text+`</a>`)
	if !found {
		return ""
	}
	return html.UnescapeString(before[strings.LastIndex(before, `"`)+1:])
}

// secretOn returns the first text that a page offers to copy.
func secretOn(page string) string {
	_, after, _ := strings.Cut(page, `<pre class="code">`)
	secret, _, _ := strings.Cut(after, "</pre>")
	return secret
}
