package doors_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/web"
)

const ping = `{"jsonrpc":"2.0","id":7,"method":"ping"}`

func initialize(revision string) string {
	return `{"protocolVersion":"` + revision + `","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`
}

func TestMCPOverHTTP(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t, kit.Config{Env: map[string]string{"OAUTH_PUBLIC_BASE_URL": "https://office.example"}}).NewFirm(t)
	for name, test := range map[string]struct {
		method, body string
		headers      []string
		status       int
		has          []string
	}{
		"a JSON-only Accept":        {body: ping, headers: []string{"Accept", "application/json"}, status: 200, has: []string{"id", "7", "result", "{}"}},
		"no Accept":                 {body: ping, status: 200, has: []string{"result", "{}"}},
		"a batch":                   {body: "[" + ping + "]", status: 400, has: []string{"error.code", "-32600"}},
		"broken JSON":               {body: `{"jsonrpc":`, status: 400, has: []string{"error.code", "-32700", "error.data.code", "invalid_argument"}},
		"no body":                   {status: 400, has: []string{"error.code", "-32700"}},
		"no JSON-RPC":               {body: `{"id":3}`, status: 400, has: []string{"error.code", "-32600", "id", "3"}},
		"an unknown method":         {body: `{"jsonrpc":"2.0","id":"a","method":"x/y"}`, status: 200, has: []string{"error.code", "-32601", "id", "a"}},
		"prompts":                   {body: `{"jsonrpc":"2.0","id":1,"method":"prompts/list"}`, status: 200, has: []string{"error.code", "-32601"}},
		"resources":                 {body: `{"jsonrpc":"2.0","id":1,"method":"resources/list"}`, status: 200, has: []string{"error.code", "-32601"}},
		"an unknown tool":           {body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"finalize"}}`, status: 200, has: []string{"error.code", "-32602"}},
		"a call with no params":     {body: `{"jsonrpc":"2.0","id":1,"method":"tools/call"}`, status: 400, has: []string{"error.code", "-32602"}},
		"a list":                    {body: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, status: 200, has: []string{"result.cacheScope", "private"}},
		"a notification":            {body: `{"jsonrpc":"2.0","method":"notifications/initialized"}`, status: 202},
		"an unknown notification":   {body: `{"jsonrpc":"2.0","method":"x/y"}`, status: 202},
		"a foreign Origin":          {body: ping, headers: []string{"Origin", "https://other.example"}, status: 403},
		"a hosted assistant":        {body: ping, headers: []string{"Origin", "https://claude.ai"}, status: 200},
		"a look-alike Origin":       {body: ping, headers: []string{"Origin", "https://chatgpt.com.other.example"}, status: 403},
		"a rebound name":            {body: ping, headers: []string{"Host", "other.example"}, status: 403},
		"the public host by proxy":  {body: ping, headers: []string{"Host", "office.example", "Origin", "https://office.example"}, status: 200},
		"GET":                       {method: http.MethodGet, status: 405},
		"GET with no credential":    {method: http.MethodGet, headers: []string{"Authorization", "", "Mcp-Protocol-Version", "2024-11-05"}, status: 401},
		"a batch and no credential": {body: "[]", headers: []string{"Authorization", "", "Origin", "https://other.example"}, status: 401},
	} {
		if test.method == "" {
			test.method = http.MethodPost
		}
		response := f.Do(test.method, "/mcp", test.body, test.headers...)
		kit.Equal(t, name, response.Status, test.status)
		kit.Has(t, response.JSON(), test.has...)
		kit.Equal(t, name+": session", response.Header.Get("Mcp-Session-Id"), "")
		kit.Equal(t, name+": is JSON", response.Header.Get("Content-Type") == "application/json" && gjson.Valid(response.Body), test.status != http.StatusAccepted)
	}
	for _, revision := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"} {
		kit.Has(t, f.RPC("initialize", initialize(revision)).JSON(),
			"result.protocolVersion", revision, "result.capabilities", `{"tools":{}}`, "result.serverInfo.name", "aedifica")
	}
	kit.Equal(t, "the official client's revision", f.Official().InitializeResult().ProtocolVersion, "2026-07-28")
}

func TestStdioOutlivesBadLinesAndAnswersBeforeItEnds(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		command := kit.Aedifica(t, w.Env("AEDIFICA_API_KEY="+f.Key), "mcp")
		command.Stdin = strings.NewReader(strings.Join([]string{
			`{"jsonrpc":"2.0","id":"hello","method":"initialize","params":` + initialize("2025-06-18") + `}`,
			`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\r",
			``,
			`{"jsonrpc":"2.0","id":"broken",`,
			`{"jsonrpc":"2.0","id":"huge","method":"ping","params":{"x":"` + strings.Repeat("x", 3*web.MaxBodyBytes) + `"}}`,
			`{"jsonrpc":"2.0","id":"deep","method":"ping","params":{"x":` + nested(5000) + `}}`,
			`{"jsonrpc":"2.0","id":"prompts","method":"prompts/list"}`,
			`{"jsonrpc":"2.0","id":"create","method":"tools/call","params":{"name":"create_contact","arguments":` + kit.Fresh(`{"name":"Ana"}`) + `}}`,
		}, "\n"))
		ran := kit.Run(t, command)
		answers := map[string]string{}
		for line := range strings.Lines(ran.Stdout) {
			answer := gjson.Parse(line)
			answers[answer.Get("id").Str] = answer.Get("error.data.code").Str + answer.Get("result.structuredContent.name").Str
		}
		kit.Equal(t, "answers", answers, map[string]string{
			"hello": "", "broken": "invalid_argument", "huge": "too_large", "deep": "invalid_argument", "prompts": "not_found", "create": "Ana",
		})
		kit.Equal(t, "exit code", ran.Exit, 0)
	})
}
