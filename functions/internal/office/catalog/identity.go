package catalog

import (
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// CodeOf returns an item's code as codes are compared: in any case.
func CodeOf(item *model.CatalogItem) string { return strings.ToLower(strings.TrimSpace(item.Code)) }

// CodeClaim names the claim on a code. Suppliers number their goods as they
// please, so each has codes of its own, and so have the items of no supplier.
func CodeClaim(supplier model.ID, code string) model.ID {
	if supplier != "" {
		code = string(supplier) + "\n" + code
	}
	return model.ID("code-" + codec.Hash(code)[:32])
}

func claims(item *model.CatalogItem) []record.Claim {
	if CodeOf(item) == "" {
		return nil
	}
	return []record.Claim{{ID: CodeClaim(item.SupplierID, CodeOf(item)), Code: fault.InvalidArgument, Path: "code", Refusal: msgCodeTaken}}
}

// suppliersOfCode looks for a supplier's item with the code that an item of no supplier is taking.
func suppliersOfCode(_ *access.Change, before, after *model.CatalogItem) []string {
	if after.SupplierID != "" || (before != nil && CodeOf(before) == CodeOf(after)) {
		return nil
	}
	return record.Present(CodeTag(after))
}

// refuseSharedCode keeps a caller who names no supplier from entering a supplier's item again.
func refuseSharedCode(_ context.Context, _ *access.Change, _ *model.CatalogItem, _ []*model.CatalogItem) error {
	return fault.Invalid("code", msgCodeTaken)
}

// The tags of the items that a claim does not lead to.
const (
	UncodedTag      = "uncoded"
	SupplierCodeTag = "supplierCode"
)

// CodeTag finds the items to which some supplier gives this item's code.
func CodeTag(item *model.CatalogItem) string { return record.HashedFacet("code", CodeOf(item)) }

// NameTag finds the items of this item's name that have a code, or those that have none.
func NameTag(item *model.CatalogItem, coded bool) string {
	return record.HashedFacet(record.Choose(coded, "codedName", "name"), likeness.Key(item.Name))
}

// identityTags are what an import finds an item by.
func identityTags(item *model.CatalogItem) []string {
	switch {
	case CodeOf(item) == "":
		return []string{NameTag(item, false), UncodedTag}
	case item.SupplierID != "":
		return []string{NameTag(item, true), CodeTag(item), SupplierCodeTag}
	}
	return []string{NameTag(item, true)}
}
