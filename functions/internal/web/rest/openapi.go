package rest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

type openAPI struct {
	OpenAPI    string                                  `json:"openapi"`
	Info       map[string]string                       `json:"info"`
	Servers    []map[string]string                     `json:"servers"`
	Security   []map[string][]string                   `json:"security"`
	Components map[string]map[string]map[string]string `json:"components"`
	Paths      map[string]map[string]operation         `json:"paths"`
}

type operation struct {
	OperationID string                `json:"operationId"`
	Summary     string                `json:"summary"`
	Description string                `json:"description,omitzero"`
	Security    []map[string][]string `json:"security,omitzero"`
	Parameters  []parameter           `json:"parameters,omitzero"`
	RequestBody *payload              `json:"requestBody,omitzero"`
	Responses   map[string]payload    `json:"responses"`
}

type parameter struct {
	Name     string         `json:"name"`
	In       string         `json:"in"`
	Required bool           `json:"required"`
	Schema   *schema.Schema `json:"schema"`
}

type payload struct {
	Description string                               `json:"description"`
	Required    bool                                 `json:"required,omitzero"`
	Content     map[string]map[string]*schema.Schema `json:"content"`
}

func payloadOf(description string, shape *schema.Schema) payload {
	return payload{Description: description, Content: map[string]map[string]*schema.Schema{"application/json": {"schema": shape}}}
}

func bodyOf(shape *schema.Schema) *payload {
	body := payloadOf("The arguments", shape)
	body.Required = true
	return &body
}

func responses(status int, result *schema.Schema) map[string]payload {
	return map[string]payload{
		strconv.Itoa(status): payloadOf("The result", result),
		"default":            payloadOf("A coded error", schema.OutputSchema[fault.Body]()),
	}
}

func describe(list []*ops.Op, address string) openAPI {
	catalogue := schema.OutputSchema[wire.Catalogue]()
	*catalogue.Properties.Get("tools") = schema.Schema{Type: "array", Items: &schema.Schema{Type: "object"}}
	document := openAPI{
		OpenAPI:    "3.1.0",
		Info:       map[string]string{"title": "Aedifica", "version": version.Number, "description": ops.Instructions},
		Servers:    []map[string]string{{"url": address}},
		Security:   []map[string][]string{{"bearer": {}}},
		Components: map[string]map[string]map[string]string{"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
		Paths: map[string]map[string]operation{
			wire.ToolsPath: {
				"get": {OperationID: "list_tools", Summary: "List the caller's tools", Responses: responses(http.StatusOK, catalogue)},
				"post": {
					OperationID: "list_tools_with_nonce", Summary: "List the caller's tools in a signed request",
					RequestBody: bodyOf(schema.InputSchema[Listing]()), Responses: responses(http.StatusOK, catalogue),
				},
			},
			pdfRoute: {"get": describePDF()},
			wire.CallPath: {"post": {
				OperationID: "call_tool", Summary: "Call a tool by name",
				RequestBody: bodyOf(schema.InputSchema[wire.Call]()), Responses: responses(http.StatusOK, schema.OutputSchema[wire.Result]()),
			}},
		},
	}
	for _, op := range list {
		if op.Path == "" {
			continue
		}
		if document.Paths[op.Path] == nil {
			document.Paths[op.Path] = map[string]operation{}
		}
		document.Paths[op.Path][strings.ToLower(op.Method)] = newRoute(op).describe()
	}
	return document
}

func (rt *route) describe() operation {
	described := operation{
		OperationID: rt.Name, Summary: rt.Title, Description: rt.Description + " Scope: " + string(rt.Scope) + ".",
		Responses: responses(rt.status(), rt.Output()),
	}
	input := rt.Input()
	body := &schema.Schema{Type: "object", AdditionalProperties: input.AdditionalProperties}
	for _, argument := range input.Properties {
		given := parameter{Name: argument.Name, Required: slices.Contains(input.Required, argument.Name), Schema: argument.Schema}
		switch {
		case argument.Name == idArgument && rt.hasID():
			given.In = "path"
		case argument.Name == keyArgument:
			given.Name, given.In = keyHeader, "header"
		case rt.Method == http.MethodGet:
			given.In = "query"
		case argument.Name == dataArgument:
			body = argument.Schema
		default:
			body.Properties = append(body.Properties, argument)
			if given.Required {
				body.Required = append(body.Required, argument.Name)
			}
		}
		if given.In != "" {
			described.Parameters = append(described.Parameters, given)
		}
	}
	described.Parameters = append(described.Parameters, parameter{Name: ops.OrgArgument, In: "query", Schema: &schema.Schema{
		Type: "string", Description: "The firm to act for. A service credential needs it; any other must leave it out",
	}})
	if len(body.Properties) > 0 {
		described.RequestBody = bodyOf(body)
	}
	return described
}
