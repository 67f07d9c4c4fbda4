// Package filetools adds the tools that read and write the user's own files to
// a stdio server. They use only the tools of the Toolbox that they wrap, so they
// work alike in process and through the bridge, and can do nothing that the
// credential cannot.
package filetools

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/safehttp"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// Toolbox is another Toolbox with import_file and save_document added.
type Toolbox struct {
	Inner   wire.Toolbox
	Folders Folders
	// FetchPDF follows the token of a link from render_document_pdf_link.
	FetchPDF func(ctx context.Context, token string) ([]byte, error)
	// Language words messages until the firm's own is known.
	Language i18n.Language
	Web      safehttp.Client
}

// selector is the firm that a service's call names. The inner tools judge it.
type selector struct {
	OrgID model.ID `json:"orgId,omitzero" doc:"The firm to act for; whoami lists them"`
}

// fileTool is a tool of this package.
type fileTool struct {
	describe func() wire.Tool
	scope    wire.Scope
	run      func(context.Context, *call, jsontext.Value) (jsontext.Value, error)
}

var fileTools = map[string]fileTool{
	importFileName:   {describeImportFile, wire.Write, typed(importFile)},
	saveDocumentName: {describeSaveDocument, wire.Read, typed(saveDocument)},
}

func typed[In, Out any](run func(context.Context, *call, In) (Out, error)) func(context.Context, *call, jsontext.Value) (jsontext.Value, error) {
	return func(ctx context.Context, c *call, args jsontext.Value) (jsontext.Value, error) {
		in, err := schema.Read[In](args)
		if err != nil {
			return nil, err
		}
		out, err := run(ctx, c, in)
		if err != nil {
			return nil, err
		}
		return json.Marshal(out, jsontext.AllowInvalidUTF8(true))
	}
}

// listed is what an inner tool's description says of the credential.
type listed struct {
	InputSchema struct {
		Required []string `json:"required"`
	} `json:"inputSchema"`
	SecuritySchemes []wire.SecurityScheme `json:"securitySchemes"`
}

// Tools adds each file tool whose scope an inner tool has, with an orgId if that tool needs one.
func (t Toolbox) Tools(ctx context.Context) (jsontext.Value, error) {
	inner, err := t.Inner.Tools(ctx)
	if err != nil {
		return nil, err
	}
	var (
		tools []jsontext.Value
		known []listed
	)
	if err := json.Unmarshal(inner, &tools); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(inner, &known); err != nil {
		return nil, err
	}
	// A service lists whoami whatever its scopes, and that one needs no firm.
	needsOrg := func(tool listed) bool { return slices.Contains(tool.InputSchema.Required, ops.OrgArgument) }
	selects := slices.ContainsFunc(known, needsOrg)
	for _, name := range []string{importFileName, saveDocumentName} {
		own := fileTools[name]
		if slices.ContainsFunc(known, func(tool listed) bool { return needsOrg(tool) == selects && tool.has(own.scope) }) {
			encoded, err := json.Marshal(own.tool(selects))
			if err != nil {
				return nil, err
			}
			tools = append(tools, encoded)
		}
	}
	return json.Marshal(tools)
}

func (l listed) has(scope wire.Scope) bool {
	return slices.ContainsFunc(l.SecuritySchemes, func(scheme wire.SecurityScheme) bool { return slices.Contains(scheme.Scopes, scope) })
}

func (f fileTool) tool(selects bool) wire.Tool {
	tool := f.describe()
	if input := tool.InputSchema; selects {
		input.Required = slices.Insert(input.Required, 0, ops.OrgArgument)
	} else {
		input.Properties = slices.DeleteFunc(input.Properties, func(p schema.Property) bool { return p.Name == ops.OrgArgument })
	}
	return tool
}

// Call runs a file tool, and passes on any other call.
func (t Toolbox) Call(ctx context.Context, name string, args jsontext.Value) (wire.Result, error) {
	own, ok := fileTools[name]
	if !ok {
		return t.Inner.Call(ctx, name, args)
	}
	c := &call{Toolbox: t, org: ops.SelectedIn(args)}
	value, err := c.run(ctx, own, args)
	return wire.ResultOf(value, err, fault.Audience{Language: c.Language}), nil
}

// run asks for the firm first, so that no file is touched for a credential that is no good.
func (c *call) run(ctx context.Context, tool fileTool, args jsontext.Value) (value jsontext.Value, err error) {
	defer logs.Recover(&err)
	firm, err := ask[struct {
		Language i18n.Language `json:"language"`
	}](ctx, c, "get_org", struct{}{})
	if err == nil {
		c.Language = firm.Language
	} else if tool.scope == wire.Read || !fault.Is(err, fault.Forbidden) {
		return nil, err
	}
	return tool.run(ctx, c, args)
}
