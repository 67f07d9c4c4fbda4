package record

import (
	"bytes"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// maxAuditedBytes is the longest value that the audit log repeats. Of a longer one it keeps the field's name.
const maxAuditedBytes = 400

// Edits lists the fields that a caller writes and that differ between two values, for the audit log.
func Edits[T any](before, after T) (edits []model.FieldEdit) {
	var from, to map[string]jsontext.Value
	// What Encode wrote is an object.
	_, _ = json.Unmarshal(codec.Encode(before), &from), json.Unmarshal(codec.Encode(after), &to)
	for _, field := range schema.FieldsOf(reflect.TypeFor[T]()) {
		edit := model.FieldEdit{Field: field.Name, From: from[field.Name], To: to[field.Name]}
		if !field.Input || bytes.Equal(edit.From, edit.To) {
			continue
		}
		if max(len(edit.From), len(edit.To)) > maxAuditedBytes {
			edit.From, edit.To = nil, nil
		}
		edits = append(edits, edit)
	}
	return edits
}

// edits is what the audit log says of a save. A kind that keeps its versions needs none.
func (r *Kind[R]) edits(rev revision[R]) []model.FieldEdit {
	var none R
	if rev.before == none || r.Versioned {
		return nil
	}
	return Edits(rev.before, rev.after)
}
