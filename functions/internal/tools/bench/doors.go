package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/ops"
)

const revision = "2025-06-18"

// rpc sends one JSON-RPC message and returns the answer. The clients here are
// bare, so that they take little of the CPU that they share with the servers.
type rpc func(message string) ([]byte, error)

func (send rpc) request(method, params string) (gjson.Result, error) {
	answer, err := send(`{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + `}`)
	if err != nil {
		return gjson.Result{}, err
	}
	result := gjson.GetBytes(answer, "result")
	if !result.Exists() || bytes.Contains(answer, []byte(`"isError":true`)) {
		return result, fmt.Errorf("%s %.80s failed: %.500s", method, params, answer)
	}
	return result, nil
}

// tool returns a tool's value.
func (send rpc) tool(name, args string) (gjson.Result, error) {
	result, err := send.request("tools/call", `{"name":"`+name+`","arguments":`+args+`}`)
	return gjson.Parse(result.Get("content.0.text").Str), err
}

var transport = &http.Transport{MaxIdleConnsPerHost: 2 * callers, DisableCompression: true}

// httpDoor calls a server with a key.
type httpDoor struct {
	ctx      context.Context
	url, key string
	// cookies and proof are a browser's.
	cookies http.CookieJar
	proof   string
}

func (b *bench) door(url, key string) httpDoor { return httpDoor{ctx: b.ctx, url: url, key: key} }

// do returns the body of a successful answer; headers are pairs of name and value.
func (d httpDoor) do(method, path, body string, headers ...string) ([]byte, error) {
	request, err := http.NewRequestWithContext(d.ctx, method, d.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	headers = append([]string{"Authorization", "Bearer " + d.key, "Content-Type", "application/json"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := (&http.Client{Transport: transport, Jar: d.cookies}).Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %.500s", request.Method, request.URL.Path, response.Status, answer)
	}
	return answer, err
}

func (d httpDoor) getting(path string) trial {
	return ready(func() error {
		_, err := d.do(http.MethodGet, path, "")
		return err
	})
}

func (d httpDoor) mcp() rpc {
	return func(message string) ([]byte, error) {
		return d.do(http.MethodPost, "/mcp", message, "Accept", "application/json, text/event-stream", "Mcp-Protocol-Version", revision)
	}
}

// rest calls an operation at its own route, with its arguments where that route wants them.
func (d httpDoor) rest(op *ops.Op, args string) error {
	path, query, body := op.Path, url.Values{}, ""
	var members, headers []string
	for name, value := range gjson.Parse(args).ForEach {
		switch {
		case name.Str == "id" && strings.Contains(path, "{id}"):
			path = strings.Replace(path, "{id}", value.Str, 1)
		case name.Str == "idempotencyKey":
			headers = []string{"Idempotency-Key", value.Str}
		case name.Str == "data":
			body = value.Raw
		case op.Method == http.MethodGet:
			query.Set(name.Str, value.String())
		default:
			members = append(members, name.Raw+":"+value.Raw)
		}
	}
	if members != nil {
		body = "{" + strings.Join(members, ",") + "}"
	}
	_, err := d.do(op.Method, path+"?"+query.Encode(), body, headers...)
	return err
}

// stdio starts a program as a key's assistant, and shakes hands with it.
func (b *bench) stdio(p program, key string) (rpc, error) {
	command := b.command(p, "AEDIFICA_API_KEY="+key)
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if _, err := b.start(command); err != nil {
		return nil, err
	}
	answers := bufio.NewReaderSize(out, 1<<16)
	send := rpc(func(message string) ([]byte, error) {
		if _, err := io.WriteString(in, message+"\n"); err != nil {
			return nil, err
		}
		return answers.ReadBytes('\n')
	})
	_, err = send.request("initialize", `{"protocolVersion":"`+revision+`","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	if err == nil {
		_, err = io.WriteString(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n")
	}
	return send, err
}
