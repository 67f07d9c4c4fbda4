package oauth

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/web"
)

// errorCode is an error's name in RFC 6749, 7591 or 8707.
type errorCode string

const (
	accessDenied            errorCode = "access_denied"
	invalidClient           errorCode = "invalid_client"
	invalidClientMetadata   errorCode = "invalid_client_metadata"
	invalidGrant            errorCode = "invalid_grant"
	invalidRedirectURI      errorCode = "invalid_redirect_uri"
	invalidRequest          errorCode = "invalid_request"
	invalidScope            errorCode = "invalid_scope"
	invalidTarget           errorCode = "invalid_target"
	serverError             errorCode = "server_error"
	temporarilyUnavailable  errorCode = "temporarily_unavailable"
	unsupportedGrantType    errorCode = "unsupported_grant_type"
	unsupportedResponseType errorCode = "unsupported_response_type"
)

// refusal is a fault with its name in OAuth. Its text never quotes the request.
type refusal struct {
	error
	code errorCode
}

func (r refusal) Unwrap() error { return r.error }

func refuse(code errorCode, text i18n.Text) error {
	return refusal{fault.New(fault.InvalidArgument, text), code}
}

// wireError is a failure as a client reads it.
type wireError struct {
	Code        errorCode `json:"error"`
	Description string    `json:"error_description"`
}

// onWire never calls a failure of ours invalid_grant, on which a client would discard its tokens.
func onWire(err error) wireError {
	failure := fault.From(err)
	wire := wireError{invalidRequest, failure.Message(fault.Audience{Language: i18n.English})}
	switch failure.Code {
	case fault.Unauthenticated, fault.Forbidden:
		wire.Code = accessDenied
	case fault.RateLimited:
		wire.Code = temporarilyUnavailable
	case fault.Unavailable:
		wire = wireError{temporarilyUnavailable, msgTryAgain.EN}
	case fault.Internal:
		wire = wireError{serverError, msgTryAgain.EN}
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		wire.Code = refused.code
	}
	return wire
}

func failJSON(w http.ResponseWriter, err error) {
	failure := fault.From(err)
	if failure.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(failure.RetryAfterSeconds()))
	}
	web.WriteJSON(w, failure.Code.Status(), onWire(err))
}
