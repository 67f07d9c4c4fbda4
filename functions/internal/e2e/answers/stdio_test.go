package answers_test

import (
	"bufio"
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAStdioClientMayDiscoverAndThenInitialize(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		command := kit.Aedifica(t, w.Env("AEDIFICA_API_KEY="+f.Key), "mcp")
		in, out := kit.Must(command.StdinPipe())(t), bufio.NewReader(kit.Must(command.StdoutPipe())(t))
		kit.Check(t, command.Start())
		call := func(method, params string) gjson.Result {
			kit.Must(fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%q,"method":%q,"params":%s}`+"\n", model.NewID(), method, params))(t)
			return gjson.Parse(kit.Must(out.ReadString('\n'))(t))
		}
		kit.Has(t, call("server/discover", `{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},`+
			`"io.modelcontextprotocol/clientInfo":{"name":"test","version":"1"}}}`),
			"result.supportedVersions.0", "2026-07-28", "result.capabilities", `{"tools":{}}`, "result.cacheScope", "private", "result.resultType", "complete")
		kit.Has(t, call("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`), "result.protocolVersion", "2025-06-18")
		kit.Has(t, call("tools/call", `{"name":"whoami"}`), "result.structuredContent.orgId", f.ID)

		// A refusal's code is outside the range that JSON-RPC and MCP reserve.
		kit.Check(t, f.Person().Revoke(t.Context(), model.ActorAPIKey, f.KeyID))
		kit.Has(t, call("tools/list", `{}`), "error.code", "401", "error.data.code", "unauthenticated")
		kit.Check(t, in.Close())
		kit.Check(t, command.Wait())
	})
}
