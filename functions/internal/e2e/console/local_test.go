package console_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

var signInLink = regexp.MustCompile(`http://\S+/app/enter#\w+`)

func localEnv(t *testing.T) []string {
	t.Helper()
	t.Parallel()
	return []string{"HOME=" + t.TempDir(), "AEDIFICA_DATA_DIR=" + t.TempDir()}
}

// open runs `aedifica open` in a terminal, until it prints its link.
func open(t *testing.T, env []string) (link string, command *exec.Cmd) {
	t.Helper()
	command = kit.Aedifica(t, env, "open")
	terminal := kit.Must(pty.Start(command))(t)
	t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
		_ = terminal.Close()
	})
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(terminal, &said)); link == "" && lines.Scan(); {
		link = signInLink.FindString(lines.Text())
	}
	if link == "" {
		t.Fatalf("open printed no link: %s", &said)
	}
	return link, command
}

func origin(link string) string {
	address, _, _ := strings.Cut(link, "/app/")
	return address
}

func TestTheLocalAssistantsLinksWork(t *testing.T) {
	env := localEnv(t)
	command, stderr := kit.Aedifica(t, env, "mcp", "--local"), &kit.Output{}
	command.Stderr = stderr
	first := kit.Connect(t, &mcp.CommandTransport{Command: command})
	second := kit.Stdio(t, env, "--local")
	customer := kit.CallIn(t, first, "create_contact", kit.Fresh(`{"name":"Ana"}`))
	doc := kit.CallIn(t, first, "create_quote_draft", kit.Fresh(`{"customerId":%q,"editor":{"positions":[{"title":"Tiles","unitPrice":"5"}]}}`), kit.ID(customer))
	link := kit.CallIn(t, second, "request_finalize_document", kit.Asking(kit.ID(doc))).Get("confirmationUrl").Str
	kit.Equal(t, "the second assistant's address", origin(link), origin(doc.Get("url").Str))
	web := &kit.Client{T: t, URL: origin(link)}
	pdf := web.Do(http.MethodGet, kit.CallIn(t, first, "render_document_pdf_link", `{"id":%q}`, kit.ID(doc)).Get("url").Str, "")
	kit.Equal(t, "the PDF", strings.HasPrefix(pdf.Body, "%PDF-"), true)

	piped := kit.Run(t, kit.Aedifica(t, env, "open"))
	kit.Contains(t, piped.Stderr, "needs a terminal")
	kit.Lacks(t, piped.Stdout+piped.Stderr+stderr.String()+web.Do(http.MethodGet, link, "").Body, "aed_link_")

	p := browser.Start(t)
	p.Open(link)
	kit.Contains(t, p.Text(), "aedifica open")
	signIn, _ := open(t, env)
	p = p.NewTab()
	p.Follow(signIn)
	kit.Equal(t, "the page after sign-in", p.URL(), link)

	// The second process takes the address over.
	kit.Check(t, first.Close())
	for deadline, poll := time.Now().Add(time.Minute), time.Tick(20*time.Millisecond); time.Now().Before(deadline); <-poll {
		if _, err := web.Send(http.MethodGet, "/health", ""); err == nil {
			break
		}
	}
	p.Press(confirmButton)
	kit.Has(t, kit.CallIn(t, second, "get_document", `{"id":%q}`, kit.ID(doc)), "status", "draft", "requests.0.status", "confirmed")

	// With no assistant running, open serves the same address itself.
	kit.Check(t, second.Close())
	signIn, _ = open(t, env)
	kit.Equal(t, "open's address", origin(signIn), origin(link))
	p.Press("#finalize button")
	kit.Contains(t, p.Text(), "Welcome")
	for name, value := range map[string]string{"ownName": "Olga", "name": "Olga's Roofs", "nif": "501964843"} {
		p.Fill("[name="+name+"]", value)
	}
	p.Press("#form button")
	p.Press("#finalize button")
	kit.Contains(t, p.Text(), "Finalized")
}

func TestAKeyFromTheLocalConsoleWorksAtTheAddressThatItShows(t *testing.T) {
	link, _ := open(t, localEnv(t))
	v := &poster{&visitor.Visitor{Client: kit.Client{T: t, URL: origin(link)}, Proof: strings.Repeat("p", 32)}}
	v.post("/app/enter", "ticket=%s", link)
	base := strings.TrimSuffix(v.Get("/app").Header.Get("Location"), "/home")
	page := v.post(base+"/settings/api/create", "scopes=read").Body
	kit.Contains(t, page, v.URL+"/mcp")
	kit.Equal(t, "with no key", v.RPC("tools/list", "{}").Status, http.StatusUnauthorized)
	v.Key = secretOn(page)
	kit.Equal(t, "with the key", v.RPC("tools/list", "{}").Status, http.StatusOK)
}

func TestOpenFindsServe(t *testing.T) {
	env := localEnv(t)
	server := kit.Serve(t, env)
	link, command := open(t, env)
	kit.Check(t, command.Wait())
	for _, link := range []string{link, signInLink.FindString(server.Stderr.String())} {
		kit.Equal(t, "the address", origin(link), server.URL)
		v := &poster{&visitor.Visitor{Client: kit.Client{T: t, URL: server.URL}, Proof: strings.Repeat("p", 32)}}
		kit.Equal(t, "signing in", v.post("/app/enter", "ticket=%s", link).Status, http.StatusSeeOther)
	}
}

func TestTheDemoHasRequestsToTry(t *testing.T) {
	server := kit.Serve(t, localEnv(t), "--demo")
	p := browser.Start(t)
	p.Follow(signInLink.FindString(server.Stderr.String()))
	kit.Contains(t, p.Text(), "Finalizar · Remodelação da casa de banho", "Aprovar horas · Rui Fictício")
	p.Press(".entries a")
	p.Press(confirmButton)
	kit.Contains(t, p.Text(), "Confirmado por Marta Exemplo")
}
