package firestore

import (
	"path"
	"time"

	pb "cloud.google.com/go/firestore/apiv1/firestorepb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// The fields of every document.
const (
	dataField    = "data"
	orderField   = "order"
	tagsField    = "tags"
	countsField  = "counts"
	expiresField = "expiresAt"
)

// plainFields leaves out the tags, which often outweigh the record.
var plainFields = []string{dataField, orderField, countsField, expiresField}

// verifyField is Write.verify, which checks a precondition and writes nothing.
// Firebase's mobile and web SDKs send it for each document that a transaction
// only read; Go's generated types leave it out.
const verifyField protowire.Number = 5

func idOf(document *pb.Document) string { return path.Base(document.GetName()) }

func toRow(key store.Key, document *pb.Document) store.Row {
	row := store.Row{Key: key}
	if document == nil {
		return row
	}
	fields := document.GetFields()
	row.Revision = store.Revision(document.GetUpdateTime().AsTime().UnixNano())
	row.Order = fields[orderField].GetStringValue()
	if data := fields[dataField].GetStringValue(); data != "" {
		row.Data = []byte(data)
	}
	if expiry := fields[expiresField].GetTimestampValue(); expiry != nil {
		row.ExpiresAt = expiry.AsTime()
	}
	for _, tag := range fields[tagsField].GetArrayValue().GetValues() {
		row.Tags = append(row.Tags, tag.GetStringValue())
	}
	if counts := fields[countsField].GetMapValue().GetFields(); len(counts) > 0 {
		row.Counts = make(map[string]int64, len(counts))
		for name, count := range counts {
			row.Counts[name] = count.GetIntegerValue()
		}
	}
	return row
}

func toWrite(name string, write store.Write) *pb.Write {
	out := &pb.Write{}
	switch write.Action {
	case store.ActionPut:
		out.Operation = &pb.Write_Update{Update: &pb.Document{Name: name, Fields: toFields(write.Row)}}
	case store.ActionDelete:
		out.Operation = &pb.Write_Delete{Delete: name}
	case store.ActionGuard:
		out.ProtoReflect().SetUnknown(protowire.AppendString(protowire.AppendTag(nil, verifyField, protowire.BytesType), name))
	case store.ActionAdd:
		bare := store.Row{Key: write.Row.Key, ExpiresAt: write.Row.ExpiresAt}
		out.Operation = &pb.Write_Update{Update: &pb.Document{Name: name, Fields: toFields(bare)}}
		out.UpdateMask = &pb.DocumentMask{FieldPaths: []string{orderField, expiresField}}
		for _, count := range write.Drop {
			// A field that the mask names and the document lacks is deleted.
			out.UpdateMask.FieldPaths = append(out.UpdateMask.FieldPaths, countPath(count))
		}
		for count, n := range write.Row.Counts {
			out.UpdateTransforms = append(out.UpdateTransforms, &pb.DocumentTransform_FieldTransform{
				FieldPath:     countPath(count),
				TransformType: &pb.DocumentTransform_FieldTransform_Increment{Increment: integer(n)},
			})
		}
	}
	switch {
	case !write.Checked:
	case write.Row.Exists():
		updated := timestamppb.New(time.Unix(0, int64(write.Row.Revision)))
		out.CurrentDocument = &pb.Precondition{ConditionType: &pb.Precondition_UpdateTime{UpdateTime: updated}}
	default:
		out.CurrentDocument = &pb.Precondition{ConditionType: &pb.Precondition_Exists{Exists: false}}
	}
	return out
}

func countPath(name string) string { return countsField + ".`" + name + "`" }

func toFields(row store.Row) map[string]*pb.Value {
	fields := map[string]*pb.Value{orderField: text(row.SortOrder())}
	if len(row.Data) > 0 {
		fields[dataField] = text(string(row.Data))
	}
	if len(row.Tags) > 0 {
		fields[tagsField] = texts(row.Tags)
	}
	if !row.ExpiresAt.IsZero() {
		expiry := timestamppb.New(row.ExpiresAt.Truncate(time.Microsecond))
		fields[expiresField] = &pb.Value{ValueType: &pb.Value_TimestampValue{TimestampValue: expiry}}
	}
	if len(row.Counts) > 0 {
		counts := make(map[string]*pb.Value, len(row.Counts))
		for name, n := range row.Counts {
			counts[name] = integer(n)
		}
		fields[countsField] = &pb.Value{ValueType: &pb.Value_MapValue{MapValue: &pb.MapValue{Fields: counts}}}
	}
	return fields
}

func toQuery(query store.Query) *pb.StructuredQuery {
	out := &pb.StructuredQuery{
		From:    []*pb.StructuredQuery_CollectionSelector{{CollectionId: string(query.Collection)}},
		OrderBy: []*pb.StructuredQuery_Order{{Field: reference(orderField), Direction: pb.StructuredQuery_DESCENDING}},
		Limit:   wrapperspb.Int32(int32(query.Limit)),
	}
	if !query.WithTags {
		out.Select = &pb.StructuredQuery_Projection{}
		for _, field := range plainFields {
			out.Select.Fields = append(out.Select.Fields, reference(field))
		}
	}
	if len(query.AnyTag) > 0 {
		out.Where = &pb.StructuredQuery_Filter{FilterType: &pb.StructuredQuery_Filter_FieldFilter{
			FieldFilter: &pb.StructuredQuery_FieldFilter{
				Field: reference(tagsField),
				Op:    pb.StructuredQuery_FieldFilter_ARRAY_CONTAINS_ANY,
				Value: texts(query.AnyTag),
			},
		}}
	}
	if query.Before != "" {
		out.StartAt = &pb.Cursor{Values: []*pb.Value{text(query.Before)}}
	}
	return out
}

func reference(field string) *pb.StructuredQuery_FieldReference {
	return &pb.StructuredQuery_FieldReference{FieldPath: field}
}

func text(s string) *pb.Value { return &pb.Value{ValueType: &pb.Value_StringValue{StringValue: s}} }

func integer(n int64) *pb.Value {
	return &pb.Value{ValueType: &pb.Value_IntegerValue{IntegerValue: n}}
}

func texts(list []string) *pb.Value {
	values := make([]*pb.Value, len(list))
	for i, s := range list {
		values[i] = text(s)
	}
	return &pb.Value{ValueType: &pb.Value_ArrayValue{ArrayValue: &pb.ArrayValue{Values: values}}}
}
