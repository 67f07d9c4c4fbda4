package bridge_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

// signed returns a request's two headers, computed from the documented formula alone.
func signed(secret string, at time.Time, body string) []string {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(timestamp + "." + body))
	return []string{"x-timestamp", timestamp, "x-signature", fmt.Sprintf("sha256=%x", mac.Sum(nil))}
}

func TestSignedCredentialsTakeEachFreshRequestOnce(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm, now := w.NewFirm(t), w.App.Auth.Now()
		service := made(t, w.Env(), "service", "create", "--name", "Signer", "--signed")
		grant(t, firm.Person(), &kit.Client{KeyID: model.ID(kit.ID(service))})
		key := made(t, w.Env(), "key", "create", "--org", firm.ID, "--signed")
		for args, issued := range map[string]map[string]string{
			`{}`:                          {"key": key.Get("secret").Str, "signing": key.Get("signingSecret").Str},
			`{"orgId":"` + firm.ID + `"}`: {"key": service.Get("secret").Str, "signing": service.Get("signingSecret").Str},
		} {
			client, secret := &kit.Client{T: t, URL: w.URL, Key: issued["key"]}, issued["signing"]
			for path, body := range map[string]string{
				"/mcp":           `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_org","arguments":` + args + `}}`,
				"/v1/tools/call": `{"name":"get_org","args":` + args + `,"nonce":"1"}`,
			} {
				refused := func(cause, body string, headers ...string) {
					t.Helper()
					answer := client.Do(http.MethodPost, path, body, headers...)
					kit.Equal(t, path+": "+cause, answer.Status, http.StatusUnauthorized)
					kit.Contains(t, answer.Body, cause)
				}
				good, writes := signed(secret, now, body), watcherOf(w).counted.Load()
				refused("needs x-timestamp", body)
				refused("needs x-timestamp", body, "x-timestamp", "soon", good[2], good[3])
				refused("does not match", strings.Replace(body, "get_org", "whoami", 1), good...)
				refused("does not match", body, "x-timestamp", strconv.FormatInt(now.Unix()+1, 10), good[2], good[3])
				refused("does not match", body, signed(client.Key, now, body)...)
				refused("300 seconds", body, signed(secret, now.Add(-301*time.Second), body)...)
				refused("300 seconds", body, signed(secret, now.Add(301*time.Second), body)...)
				kit.Equal(t, "writes for refused requests", watcherOf(w).counted.Load(), writes)

				statuses := kit.Together(4, func(int) int { return client.Do(http.MethodPost, path, body, good...).Status })
				slices.Sort(statuses)
				kit.Equal(t, "one request sent four times at once", statuses, []int{200, 401, 401, 401})
				refused("already received", body, good[0], good[1], good[2], strings.ToUpper(good[3]))
				kit.Contains(t, client.Do(http.MethodPost, path, body, signed(secret, now.Add(-300*time.Second), body)...).Body, "Test Builders")
			}
			kit.Equal(t, "a signed GET of the tools", client.Do(http.MethodGet, "/v1/tools", "", signed(secret, now, "")...).Status, http.StatusOK)
			kit.Equal(t, "signed REST", client.Do(http.MethodGet, "/v1/whoami", "", signed(secret, now.Add(time.Second), "")...).Status, http.StatusUnauthorized)

			stored := slices.Concat(w.Rows(firm.ID, store.APIKeys), w.Rows("", store.Services), w.Rows(firm.ID, store.ServiceGrants))
			for _, row := range stored {
				kit.Lacks(t, string(row.Data), client.Key, strings.TrimPrefix(secret, "aed_sig_"))
			}
			kit.Lacks(t, w.Logs.String(), client.Key, secret)
		}
		kit.Has(t, made(t, w.Env(), "key", "list", "--org", firm.ID), "0.signed", "true", "0.salt", "", "0.hash", "")
	}, kit.Config{Wrap: watch, Tune: stopClock})
}

func TestTheBridgeSignsEachAttemptAnew(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm := w.NewFirm(t)
		first := kit.Must(firm.Person().CreateKey(t.Context(), access.KeySpec{Signed: true}))(t)
		key := kit.Must(firm.Person().RotateKey(t.Context(), first.ID))(t)
		session := kit.Stdio(t, remote(t, w.URL, "AEDIFICA_API_KEY="+key.Secret, "AEDIFICA_SIGNING_SECRET="+key.SigningSecret))
		for range 3 {
			kit.Equal(t, "whoami is listed", slices.Contains(toolNames(t, session), "whoami"), true)
			kit.Has(t, kit.CallIn(t, session, "whoami", `{}`), "orgId", firm.ID)
		}
		stale := kit.Stdio(t, remote(t, w.URL, "AEDIFICA_API_KEY="+key.Secret, "AEDIFICA_SIGNING_SECRET="+first.SigningSecret))
		kit.Contains(t, toolsOf(t, stale)[0].Description, "signature does not match")
		inProcess := kit.Stdio(t, w.Env("AEDIFICA_API_KEY="+key.Secret))
		kit.Equal(t, "a signed key in process", kit.TryIn(t, inProcess, "whoami", `{}`).Code, fault.Unauthenticated)
	})
}
