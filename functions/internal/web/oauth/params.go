package oauth

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/web"
)

// readBody returns the parameters in a form or in a JSON object.
func readBody(w http.ResponseWriter, r *http.Request) (url.Values, error) {
	body, err := web.ReadBody(w, r)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		params, err := url.ParseQuery(string(body))
		if err != nil {
			return nil, refuse(invalidRequest, msgBodyForm)
		}
		return params, nil
	}
	var members map[string]jsontext.Value
	if json.Unmarshal(body, &members) != nil {
		return nil, refuse(invalidRequest, msgBodyForm)
	}
	params := url.Values{}
	for name, member := range members {
		// What is no string keeps its JSON, which is wrong for a known parameter and ignored in any other.
		text := string(member)
		if kind := member.Kind(); kind == '"' || kind == 'n' {
			_ = json.Unmarshal(member, &text)
		}
		params.Set(name, text)
	}
	return params, nil
}

// unambiguous refuses a parameter that has two different values.
func unambiguous(params url.Values, names ...string) error {
	for _, name := range names {
		if slices.ContainsFunc(params[name], func(value string) bool { return value != params.Get(name) }) {
			return refuse(invalidRequest, msgRepeated.With(name))
		}
	}
	return nil
}

// require refuses a parameter that is missing or ambiguous.
func require(params url.Values, names ...string) error {
	for _, name := range names {
		if params.Get(name) == "" {
			return refuse(invalidRequest, msgMissing.With(name))
		}
	}
	return unambiguous(params, names...)
}

// checkResource lets the resource be absent, since there is only one.
func (s *Server) checkResource(params url.Values) error {
	if slices.ContainsFunc(params["resource"], func(resource string) bool { return resource != "" && resource != s.Resource }) {
		return refuse(invalidTarget, msgWrongResource.With(s.Resource))
	}
	return nil
}
