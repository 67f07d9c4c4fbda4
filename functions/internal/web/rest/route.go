package rest

import (
	"bytes"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Where an operation's arguments travel.
const (
	idArgument   = "id"
	keyArgument  = "idempotencyKey"
	dataArgument = "data"
	keyHeader    = "Idempotency-Key"
)

// route maps an HTTP request to an operation's arguments.
type route struct {
	*ops.Op
	// bodyIsData says that the body is the record itself, not the other arguments.
	bodyIsData func() bool
}

func newRoute(op *ops.Op) *route {
	return &route{op, sync.OnceValue(func() bool { return op.Input().Properties.Get(dataArgument) != nil })}
}

func (rt *route) hasID() bool { return strings.Contains(rt.Path, "{"+idArgument+"}") }

func (rt *route) status() int {
	if rt.Creates {
		return http.StatusCreated
	}
	return http.StatusOK
}

// arguments joins path, query, header and body into one object. An argument
// that is given in two places is then refused as a repeat.
func (rt *route) arguments(r *http.Request, body []byte) (jsontext.Value, error) {
	named, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, msgBadQuery)
	}
	if rt.hasID() {
		named.Add(idArgument, r.PathValue(idArgument))
	}
	if rt.Creates {
		if r.Header.Get(keyHeader) == "" {
			return nil, fault.Invalid(keyArgument, msgNeedsKeyHeader)
		}
		named.Add(keyArgument, r.Header.Get(keyHeader))
	}
	var members [][]byte
	for _, name := range slices.Sorted(maps.Keys(named)) {
		for _, value := range named[name] {
			member, err := json.Marshal(map[string]string{name: value})
			if err != nil {
				return nil, fault.New(fault.InvalidArgument, msgBadQuery)
			}
			members = append(members, inside(member))
		}
	}
	if len(bytes.TrimSpace(body)) > 0 {
		var object jsontext.Value
		if err := json.Unmarshal(body, &object); err != nil {
			return nil, schema.BrokenJSON(err)
		}
		switch {
		case object.Kind() != '{':
			return nil, fault.New(fault.InvalidArgument, msgBodyNotObject)
		case rt.bodyIsData():
			members = append(members, append([]byte(`"`+dataArgument+`":`), object...))
		case len(inside(object)) > 0:
			members = append(members, inside(object))
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// inside returns an object's members without its braces.
func inside(object []byte) []byte { return bytes.TrimSpace(object[1 : len(object)-1]) }
