package bridge

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Finding is the outcome of one check of a server.
type Finding struct {
	Check string
	// Detail says what was seen, unless Err says what is wrong.
	Detail string
	Err    error
}

// ErrNoCredential is the Err of a check that was skipped.
var ErrNoCredential = errors.New("no credential is set")

const mcpPath = "/mcp"

// Smoke checks each of the three functions from outside, all at once since each may be starting cold.
func (b *Bridge) Smoke(ctx context.Context) []Finding {
	if b.unusable != nil {
		return []Finding{{Check: "address", Err: b.unusable}}
	}
	checks := []struct {
		name string
		run  func(context.Context) (string, error)
	}{
		{"health", b.checkHealth},
		{"authorization server", b.checkAuthorizationServer},
		{"protected resource", b.checkProtectedResource},
		{"401 challenge", b.checkChallenge},
		{"whoami over REST", b.checkWhoAmI(func(ctx context.Context) answer { return b.call(ctx, "whoami", nil) })},
		{"whoami over MCP", b.checkWhoAmI(b.whoAmIOverMCP)},
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	findings := make([]Finding, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() {
			detail, err := check.run(ctx)
			findings[i] = Finding{check.name, detail, err}
		})
	}
	running.Wait()
	return findings
}

// fetch reads a public document, which must be complete.
func fetch[T any](ctx context.Context, b *Bridge, path string, complete func(T) bool) (document T, err error) {
	got := b.send(ctx, http.MethodGet, path, nil, false)
	if got.status != http.StatusOK || json.Unmarshal(got.body, &document) != nil || !complete(document) {
		return document, b.explain(got)
	}
	return document, nil
}

func (b *Bridge) checkHealth(ctx context.Context) (string, error) {
	type health struct {
		Status  string `json:"status"`
		Version string `json:"version"`
	}
	server, err := fetch(ctx, b, "/health", func(h health) bool { return h.Status == "ok" && h.Version != "" })
	detail := "server version " + server.Version
	if server.Version != version.Number {
		detail += "; this binary is " + version.Number
	}
	return detail, err
}

func (b *Bridge) checkAuthorizationServer(ctx context.Context) (string, error) {
	type metadata struct {
		Issuer        string   `json:"issuer"`
		Authorization string   `json:"authorization_endpoint"`
		Token         string   `json:"token_endpoint"`
		Challenges    []string `json:"code_challenge_methods_supported"`
	}
	server, err := fetch(ctx, b, "/.well-known/oauth-authorization-server", func(m metadata) bool {
		return m.Issuer != "" && m.Authorization != "" && m.Token != "" && slices.Contains(m.Challenges, "S256")
	})
	return "issuer " + server.Issuer, err
}

func (b *Bridge) checkProtectedResource(ctx context.Context) (string, error) {
	type metadata struct {
		Resource string   `json:"resource"`
		Servers  []string `json:"authorization_servers"`
	}
	resource, err := fetch(ctx, b, "/.well-known/oauth-protected-resource"+mcpPath, func(m metadata) bool {
		return m.Resource != "" && len(m.Servers) > 0
	})
	if resource.Resource != b.address+mcpPath {
		return resource.Resource + ", which OAuth clients must use in place of this address", err
	}
	return resource.Resource, err
}

func (b *Bridge) checkChallenge(ctx context.Context) (string, error) {
	got := b.send(ctx, http.MethodGet, mcpPath, nil, false)
	switch {
	case got.status != http.StatusUnauthorized || got.blocked():
		return "", b.explain(got)
	case !strings.Contains(got.header.Get("WWW-Authenticate"), "resource_metadata="):
		return "", errors.New("it has no resource_metadata, so OAuth clients cannot sign in: set OAUTH_ISSUER and OAUTH_RESOURCE_URL on the mcp function")
	}
	return mcpPath + " sends strangers to OAuth", nil
}

// whoAmIOverMCP unwraps the JSON-RPC answer, so that it reads as one of /v1/tools/call.
func (b *Bridge) whoAmIOverMCP(ctx context.Context) answer {
	call := `{"jsonrpc":"2.0","id":"` + rand.Text() + `","method":"tools/call","params":{"name":"whoami"}}`
	got := b.send(ctx, http.MethodPost, mcpPath, []byte(call), true)
	var envelope struct {
		Result jsontext.Value `json:"result"`
	}
	if got.status == http.StatusOK && json.Unmarshal(got.body, &envelope) == nil {
		got.body = envelope.Result
	}
	return got
}

func (b *Bridge) checkWhoAmI(ask func(context.Context) answer) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		if b.settings.Key.Value == "" {
			return "", ErrNoCredential
		}
		got := ask(ctx)
		result, ok := got.result()
		if ok && result.IsError {
			got.body = []byte(result.Content[0].Text)
			if coded(got.body).Error.Code == fault.Forbidden {
				return "the credential is valid, and lacks the read scope", nil
			}
		}
		var who identity
		if !ok || json.Unmarshal(result.StructuredContent, &who) != nil || who.Credential.ID == "" {
			return "", b.explain(got)
		}
		firm := fmt.Sprintf("%q (%s)", who.OrgName, who.OrgID)
		if who.Organizations != nil {
			firm = fmt.Sprintf("%d organization(s)", len(who.Organizations))
		}
		return fmt.Sprintf("%s %q for %s, scopes %v", who.Credential.Kind, who.Credential.Name, firm, who.Scopes), nil
	}
}

// identity is what the checks read of whoami.
type identity struct {
	OrgID         string           `json:"orgId"`
	OrgName       string           `json:"orgName"`
	Scopes        []wire.Scope     `json:"scopes"`
	Credential    model.Actor      `json:"credential"`
	Organizations []jsontext.Value `json:"organizations"`
}
