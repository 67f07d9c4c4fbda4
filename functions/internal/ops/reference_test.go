package ops_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/schema"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const referenceIntro = `# Tool reference

Generated from the list of operations by ` + "`go test ./functions/internal/ops -update`" + `. [Tools](tools.md) gives the rules that they share.
A toolset holds the smaller ones too. Bold arguments are required.
`

func TestToolReferenceIsCurrent(t *testing.T) {
	var index, details strings.Builder
	index.WriteString("\n| Operation | Scope | Toolset | REST |\n|---|---|---|---|\n")
	for _, op := range ops.All() {
		route := fmt.Sprintf("`%s %s`", op.Method, op.Path)
		if op.Path == "" {
			route = "`POST /v1/requests`"
		}
		if op.Toolset == "" {
			fmt.Fprintf(&index, "| %s | %s | REST only | %s |\n", op.Title, op.Scope, route)
			continue
		}
		fmt.Fprintf(&index, "| [%[1]s](#%[1]s) | %s | %s | %s |\n", op.Name, op.Scope, op.Toolset, route)
		fmt.Fprintf(&details, "\n## %s\n\n%s\n", op.Name, op.Description)
		writeArguments(&details, op.Input())
	}
	details.WriteString("\n## Position\n\nA line in `editor.positions`. `afterId` and `remove` are for patches only.\n")
	for _, op := range ops.All() {
		if op.Name == "update_draft_positions" {
			writeArguments(&details, op.Input().Properties.Get("patch").Properties.Get("editor").Properties.Get("positions").Items)
		}
	}
	kit.Generated(t, "docs/tool-reference.md", []byte(referenceIntro+index.String()+details.String()))
}

func writeArguments(out *strings.Builder, object *schema.Schema) {
	if len(object.Properties) > 0 {
		out.WriteString("\n| Argument | Type | Notes |\n|---|---|---|\n")
		writeRows(out, "", object)
	}
}

func writeRows(out *strings.Builder, prefix string, object *schema.Schema) {
	for _, property := range object.Properties {
		path, schema, list := prefix+property.Name, property.Schema, ""
		if schema.Type == "array" {
			schema, list = schema.Items, "list of "
		}
		kind := schema.Type
		switch {
		case property.Name == "positions":
			kind = "[Position](#position)"
		case len(schema.Properties) > 0:
			if list != "" {
				path += "[]"
			}
			if property.Schema.Description != "" {
				fmt.Fprintf(out, "| `%s` | %sobject | %s |\n", path, list, property.Schema.Description)
			}
			writeRows(out, path+".", schema)
			continue
		case schema.Enum != nil:
			kind = strings.Join(schema.Enum, ", ")
		}
		name := "`" + path + "`"
		if slices.Contains(object.Required, property.Name) {
			name = "**" + name + "**"
		}
		fmt.Fprintf(out, "| %s | %s%s | %s |\n", name, list, kind, property.Schema.Description)
	}
}
