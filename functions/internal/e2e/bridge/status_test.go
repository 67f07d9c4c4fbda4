package bridge_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/version"
)

// status checks the exit code, and returns all that the command said.
func status(t *testing.T, wantExit int, env []string) string {
	t.Helper()
	ran := run(t, env, "", "status")
	kit.Equal(t, "the exit after "+ran.Stderr, ran.Exit, wantExit)
	kit.Lacks(t, ran.Stdout+ran.Stderr, "aed_live_", "aed_svc_", "aed_sig_")
	return ran.Stdout + ran.Stderr
}

func TestStatusChecksAServer(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		firm := w.NewFirm(t)
		said := status(t, 0, remote(t, w.URL, "AEDIFICA_API_KEY="+firm.Key))
		kit.Equal(t, "checks that passed", strings.Count(said, "\nok "), 6)
		kit.Contains(t, said, "from AEDIFICA_URL", "from AEDIFICA_API_KEY", "server version "+version.Number, "issuer "+w.URL, firm.ID)
		kit.Contains(t, status(t, 0, remote(t, w.URL)), "skip  whoami")
		kit.Contains(t, status(t, 0, remote(t, w.URL, "AEDIFICA_API_KEY="+firm.NewClient(access.Write).Key)), "lacks the read scope")

		service := kit.Must(w.App.Auth.CreateService(t.Context(), access.ServiceSpec{Name: "Signer", Signed: true}))(t)
		kit.Contains(t, status(t, 0, remote(t, w.URL, "AEDIFICA_API_KEY="+service.Secret, "AEDIFICA_SIGNING_SECRET="+service.SigningSecret)),
			`service "Signer" for 0 organization`)

		said = status(t, 0, w.Env("AEDIFICA_API_KEY="+firm.Key))
		kit.Contains(t, said, map[bool]string{true: "from AEDIFICA_DATA_DIR", false: "from GCLOUD_PROJECT"}[w.App.Settings.Local()], "from AEDIFICA_API_KEY")
	})
}

func TestStatusTellsAnIAMBlockFromABadKey(t *testing.T) {
	t.Parallel()
	w := kit.OnSQLite(t)
	badKey := status(t, 1, remote(t, w.URL, "AEDIFICA_API_KEY=aed_live_wrong"))
	kit.Contains(t, badKey, "refused the credential in AEDIFICA_API_KEY", "2 of 6 checks failed")
	kit.Lacks(t, badKey, "IAM")

	// Cloud Run answers a private service's callers in HTML: 403 without a token, 401 with one that is not Google's.
	private := front(t, w, func(out http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		if r.URL.Path != "/mcp" {
			return false
		}
		code := http.StatusForbidden
		if r.Header.Get("Authorization") != "" {
			code = http.StatusUnauthorized
		}
		http.Error(out, "<html><title>Error</title></html>", code)
		return true
	})
	blocked := status(t, 1, remote(t, private, "AEDIFICA_API_KEY="+w.NewFirm(t).Key))
	kit.Contains(t, blocked, "FAIL  401 challenge", "FAIL  whoami over MCP", "ok    whoami over REST", "IAM", "roles/run.invoker")
	kit.Lacks(t, blocked, "refused the credential")

	kit.Contains(t, status(t, 1, remote(t, nowhere(t))), "did not answer")
	kit.Contains(t, status(t, 1, remote(t, "aed_live_inTheWrongVariable")), "address in AEDIFICA_URL is not valid")
	kit.Contains(t, status(t, 1, []string{"FIRESTORE_EMULATOR_HOST=" + nowhere(t)[len("http://"):]}), "no project")
}
