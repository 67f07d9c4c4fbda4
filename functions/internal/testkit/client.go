package testkit

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Client calls a server over HTTP with a bearer credential. JSON arguments are fmt formats.
type Client struct {
	T     *testing.T
	URL   string
	Key   string
	KeyID model.ID
}

// Response is an HTTP answer.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// JSON parses the body.
func (r Response) JSON() gjson.Result { return gjson.Parse(r.Body) }

// transport follows no redirect, and keeps no spare connection to delay a server's stop.
var transport = &http.Transport{DisableKeepAlives: true}

// Do sends a request; headers are pairs of name and value. It is safe in any goroutine.
func (c *Client) Do(method, path, body string, headers ...string) Response {
	c.T.Helper()
	response, err := c.Send(method, path, body, headers...)
	if err != nil {
		c.T.Errorf("%s %s: %v", method, path, err)
	}
	return response
}

// Send is Do for a server that may be down.
func (c *Client) Send(method, path, body string, headers ...string) (Response, error) {
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+strings.TrimPrefix(path, c.URL), strings.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return Response{}, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return Response{response.StatusCode, response.Header, string(text)}, err
}

// RPC sends one JSON-RPC call to /mcp.
func (c *Client) RPC(method, params string) Response {
	c.T.Helper()
	return c.Do(http.MethodPost, "/mcp", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

// Outcome is a tool's value, or its error.
type Outcome struct {
	Value gjson.Result
	// Code is empty on success.
	Code    fault.Code
	Message string
}

// Try calls a tool over MCP. It is safe in any goroutine.
func (c *Client) Try(tool, args string, fill ...any) Outcome {
	c.T.Helper()
	if len(fill) > 0 {
		args = fmt.Sprintf(args, fill...)
	}
	response := c.RPC("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, args))
	answer := response.JSON()
	value := gjson.Parse(answer.Get("result.content.0.text").Str)
	for _, failure := range []gjson.Result{answer.Get("error.data"), answer.Get("error"), value.Get("error")} {
		if failure.Exists() {
			return Outcome{Value: failure, Code: fault.Code(failure.Get("code").String()), Message: failure.Get("message").Str}
		}
	}
	if !value.Exists() {
		c.T.Errorf("%s: no result in %d %.500s", tool, response.Status, response.Body)
	}
	return Outcome{Value: value}
}

// Call returns a tool's value, and ends the test if it fails.
func (c *Client) Call(tool, args string, fill ...any) gjson.Result {
	c.T.Helper()
	outcome := c.Try(tool, args, fill...)
	if outcome.Code != "" {
		c.T.Fatalf("%s: %s: %s", tool, outcome.Code, outcome.Message)
	}
	return outcome.Value
}

// Refused returns a tool's error message, and reports any other outcome than code.
func (c *Client) Refused(code fault.Code, tool, args string, fill ...any) string {
	c.T.Helper()
	outcome := c.Try(tool, args, fill...)
	if outcome.Code != code {
		c.T.Errorf("%s %.300s: want %s, got %q: %.500s", tool, args, code, outcome.Code, outcome.Value.Raw)
	}
	return outcome.Message
}

// Fresh wraps a record's JSON as the arguments of a create, with a new idempotency key.
func Fresh(data string) string {
	return `{"idempotencyKey":"` + string(model.NewID()) + `","data":` + data + `}`
}

// Create calls a create tool with a record's JSON.
func (c *Client) Create(tool, data string, fill ...any) gjson.Result {
	c.T.Helper()
	return c.Call(tool, Fresh(data), fill...)
}

// Patching returns the arguments that patch a record at the version that it shows.
func Patching(value gjson.Result, patch string) string {
	return `{"id":` + value.Get("id").Raw + `,"version":` + value.Get("version").Raw + `,"patch":` + patch + `}`
}

// Update calls an update tool on a record.
func (c *Client) Update(tool string, value gjson.Result, patch string, fill ...any) gjson.Result {
	c.T.Helper()
	return c.Call(tool, Patching(value, patch), fill...)
}

// Asking returns the arguments of a request tool, with a new idempotency key.
func Asking(entityID string) string {
	return `{"entityId":"` + entityID + `","idempotencyKey":"` + string(model.NewID()) + `"}`
}

// Walk follows a list to its end. filters is JSON members without braces, or "".
func (c *Client) Walk(tool, filters string) (items []gjson.Result) {
	c.T.Helper()
	for cursor := ""; ; {
		page := c.Call(tool, `{`+strings.TrimPrefix(filters+`,"cursor":"`+cursor+`"`, ",")+`}`)
		items = append(items, page.Get("items").Array()...)
		if cursor = page.Get("nextCursor").Str; cursor == "" {
			return items
		}
	}
}

// ID returns a record's id.
func ID(value gjson.Result) string { return value.Get("id").Str }

// SeenOf returns a record's id and version.
func SeenOf(value gjson.Result) record.VersionRef {
	return record.VersionRef{ID: model.ID(ID(value)), Version: int(value.Get("version").Int())}
}

// Codes counts outcomes by their code; "" is success.
func Codes(outcomes []Outcome) map[fault.Code]int {
	counts := map[fault.Code]int{}
	for _, outcome := range outcomes {
		counts[outcome.Code]++
	}
	return counts
}
