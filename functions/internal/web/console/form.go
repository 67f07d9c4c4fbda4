package console

import (
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/schema"
)

// readValues holds named values of a form or a query to the rules that callers'
// JSON is held to. A name such as address.city reaches into an object.
func readValues[T any](values url.Values, names ...string) (T, error) {
	object := map[string]any{}
	for _, name := range names {
		value := strings.ToValidUTF8(strings.TrimSpace(values.Get(name)), "\ufffd")
		outer, inner, nested := strings.Cut(name, ".")
		if !nested {
			object[name] = value
			continue
		}
		if object[outer] == nil {
			object[outer] = map[string]string{}
		}
		object[outer].(map[string]string)[inner] = value
	}
	// Valid strings always marshal.
	raw, _ := json.Marshal(object)
	return schema.Read[T](raw)
}

// field is one control of a form. Its label is that of its name.
type field struct {
	Name, Value string
	// Type is an input's; Options make it a select.
	Type           string
	Options        []string
	Required, Wide bool
}

type form []field

func (f form) names() []string {
	names := make([]string, len(f))
	for i := range f {
		names[i] = f[i].Name
	}
	return names
}

// asPosted keeps what the person typed, for a form that is shown again.
func (f form) asPosted(v *visit) form {
	for i := range f {
		f[i].Value = v.r.PostFormValue(f[i].Name)
	}
	return f
}
