package ops

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// OrgArgument is how a service selects among its grants. No operation reads it,
// so for every other credential it is an unknown field.
const OrgArgument = "orgId"

// firmlessFor lets callers of one kind run the operation with no firm.
func (op *Op) firmlessFor(kind model.ActorKind) *Op {
	op.firmless = kind
	return op
}

// offeredTo reports whether a credential's list of tools has the operation, toolset aside.
func (op *Op) offeredTo(credential *access.Credential) bool {
	return op.firmless == credential.Kind || (credential.Kind != access.Keyless && credential.Has(op.Scope))
}

// Permit refuses a caller who has no firm for the operation, or lacks its scope there.
func (op *Op) Permit(caller *access.Caller) error {
	switch {
	case caller.Tenant != nil && caller.Credential.Has(op.Scope):
		return nil
	case caller.Tenant != nil:
		return fault.New(fault.Forbidden, msgMissingScope.With(op.Name, op.Scope))
	case caller.Service != nil && caller.Service.Selected != "":
		return fault.New(fault.NotFound, msgNoSuchFirm)
	case op.firmless == caller.Credential.Kind:
		return nil
	case caller.Service != nil:
		return fault.Invalid(OrgArgument, msgNeedsOrg)
	default:
		return access.ErrNoCredential()
	}
}

// SelectedIn returns the firm that a call's arguments name, if any.
func SelectedIn(args jsontext.Value) model.ID {
	// Broken arguments select nothing, and Run says what is wrong with them.
	selected, _, _ := splitSelector(args)
	return selected
}

func splitSelector(args jsontext.Value) (selected model.ID, rest map[string]jsontext.Value, err error) {
	if args, err = schema.Read[jsontext.Value](args); err != nil {
		return "", nil, err
	}
	if len(args) > 0 {
		if err := json.Unmarshal(args, &rest); err != nil {
			return "", nil, schema.BrokenJSON(err)
		}
	}
	var id string
	if given, ok := rest[OrgArgument]; ok && json.Unmarshal(given, &id) != nil {
		return "", nil, fault.Invalid(OrgArgument, msgNeedsOrg)
	}
	delete(rest, OrgArgument)
	return model.ID(id), rest, nil
}

// ownArguments takes a service's selector out of args. It must be the one that the caller was admitted on.
func ownArguments(caller *access.Caller, args jsontext.Value) (jsontext.Value, error) {
	if caller.Service == nil {
		return args, nil
	}
	selected, rest, err := splitSelector(args)
	if err != nil {
		return nil, err
	}
	if selected != caller.Service.Selected {
		return nil, fault.Invalid(OrgArgument, msgNeedsOrg)
	}
	return json.Marshal(rest, json.Deterministic(true))
}

// toolFor describes the operation to callers of one kind.
func (op *Op) toolFor(kind model.ActorKind) wire.Tool {
	tool := op.Tool()
	switch kind {
	case access.Keyless:
		tool.SecuritySchemes = nil
	case model.ActorService:
		input := *tool.InputSchema
		selector := schema.Property{Name: OrgArgument, Schema: &schema.Schema{Type: "string", Description: "The firm to act for; whoami lists them"}}
		input.Properties = slices.Concat(schema.Properties{selector}, input.Properties)
		if op.firmless != kind {
			input.Required = slices.Concat([]string{OrgArgument}, input.Required)
		}
		tool.InputSchema = &input
	}
	return tool
}
