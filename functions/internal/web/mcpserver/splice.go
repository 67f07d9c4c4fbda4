package mcpserver

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// The stand-ins are random and never leave the process, so no request's id can hold one.
var (
	textStandIn  = rand.Text()
	quotedText   = []byte(strconv.Quote(textStandIn))
	valueStandIn = jsontext.Value(strconv.Quote(rand.Text()))
)

// splicer keeps one request's result away from the SDK, which would scan JSON
// that is already encoded three more times: for tools/list, most of the call's CPU.
// The SDK builds its answer round stand-ins, and send puts the result in their place.
type splicer struct {
	web.HeldAnswer
	toolbox     wire.Toolbox
	text, value []byte
}

func (s *splicer) Tools(ctx context.Context) (_ jsontext.Value, err error) {
	s.value, err = s.toolbox.Tools(ctx)
	return valueStandIn, err
}

func (s *splicer) Call(ctx context.Context, name string, args jsontext.Value) (wire.Result, error) {
	result, err := s.toolbox.Call(ctx, name, args)
	if err == nil && result.StructuredContent != nil {
		// The text is the same JSON, so it is valid UTF-8.
		s.text, _ = jsontext.AppendQuote(make([]byte, 0, len(result.Content[0].Text)*5/4), result.Content[0].Text)
		s.value = result.StructuredContent
		result.Content[0].Text, result.StructuredContent = textStandIn, valueStandIn
	}
	return result, err
}

// send answers the request, once the SDK has written all that it will.
func (s *splicer) send(w http.ResponseWriter) {
	whole := s.Body.Bytes()
	if start, end, found := bytes.Cut(whole, valueStandIn); found {
		whole = slices.Concat(bytes.Replace(start, quotedText, s.text, 1), s.value, bytes.Replace(end, quotedText, s.text, 1))
	}
	s.SendTo(w, whole)
}
