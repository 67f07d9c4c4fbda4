package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"google.golang.org/api/option"
	transport "google.golang.org/api/transport/http"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// These steps do what no command of gcloud or firebase does.

// target is the project as this machine reaches it: with its default credentials or, in tests, on the emulators.
func (d *deployment) target() (app.Settings, error) {
	return app.LoadSettings(func(name string) string {
		if strings.HasSuffix(name, "_EMULATOR_HOST") {
			return os.Getenv(name)
		}
		return d.settings[name]
	})
}

// closeSignUp stops anyone who has the web API key from making users. Invitations make theirs as an administrator.
func (d *deployment) closeSignUp(ctx context.Context) error {
	settings, err := d.target()
	if err != nil {
		return err
	}
	address := "https://identitytoolkit.googleapis.com/admin/v2/projects/"
	options := []option.ClientOption{option.WithScopes("https://www.googleapis.com/auth/cloud-platform"), option.WithQuotaProject(d.Project)}
	if settings.FirestoreEmulator != "" {
		address = "http://" + settings.AuthEmulator + "/identitytoolkit.googleapis.com/v2/projects/"
		options = []option.ClientOption{option.WithTokenSource(oauth2.StaticTokenSource(&oauth2.Token{AccessToken: "owner"}))}
	}
	client, _, err := transport.NewClient(ctx, options...)
	if err != nil {
		return fmt.Errorf("%w: run gcloud auth login --update-adc", err)
	}
	_, err = send(ctx, client, http.MethodPatch, address+d.Project+"/config?updateMask=client.permissions.disabledUserSignup",
		`{"client":{"permissions":{"disabledUserSignup":true}}}`, http.Header{})
	return err
}

// tryWriting proves what no rehearsal can: that the functions' accounts may write, and that Firestore takes their commits.
func (d *deployment) tryWriting(ctx context.Context) (err error) {
	settings, err := d.target()
	if err != nil {
		return err
	}
	db, err := app.OpenFirestore(ctx, settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	auth := access.NewAuthenticator(db, access.Options{Now: time.Now})
	firm, err := auth.CreateOrg(ctx, model.NewOrganization("Trial of a deploy", i18n.English), &model.Member{Name: "Deploy"})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, erase(context.WithoutCancel(ctx), db, firm.OrgID)) }()
	owner, err := auth.PersonAt(ctx, firm)
	if err != nil {
		return err
	}
	key, err := owner.CreateKey(ctx, access.KeySpec{Scopes: []access.Scope{access.Write}})
	if err != nil {
		return err
	}
	// Revoking removes the one row that is not under the firm.
	return errors.Join(d.writeWith(ctx, key.Secret), owner.Revoke(context.WithoutCancel(ctx), model.ActorAPIKey, key.ID))
}

func (d *deployment) writeWith(ctx context.Context, key string) error {
	call := func(field, id string) string {
		return `{"name":"create_contact","` + field + `":{"idempotencyKey":"` + id + `","data":{"name":"Trial"}}}`
	}
	for path, body := range map[string]string{
		"/mcp":        `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":` + call("arguments", "mcp") + `}`,
		wire.CallPath: call("args", "api"),
	} {
		address := cmp.Or(d.TryAt, d.address) + path
		answer, err := send(ctx, http.DefaultClient, http.MethodPost, address, body, http.Header{"Authorization": {"Bearer " + key}})
		if err == nil && !strings.Contains(answer, `"structuredContent"`) {
			err = fmt.Errorf("%s did not write: %.500s", address, answer)
		}
		if err != nil {
			return err
		}
		fmt.Printf("%s writes.\n", address)
	}
	return nil
}

func erase(ctx context.Context, db store.Store, org model.ID) error {
	writes := []store.Write{store.Delete(store.OrgKey(org))}
	collections, err := db.Collections(ctx, string(org))
	if err != nil {
		return err
	}
	for _, collection := range collections {
		for row, err := range store.Walk(ctx, db, store.Query{Org: string(org), Collection: collection, Limit: 100}) {
			if err != nil {
				return err
			}
			writes = append(writes, store.Delete(row.Key))
		}
	}
	return db.Commit(ctx, writes...)
}

// send returns the body of a successful answer to some JSON.
func send(ctx context.Context, client *http.Client, method, address, body string, header http.Header) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header = header
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s: %.500s", address, response.Status, answer)
	}
	return string(answer), err
}
