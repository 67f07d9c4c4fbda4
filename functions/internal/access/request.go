package access

import "github.com/aedifica/aedifica/functions/internal/model"

// Request is what a caller presents. Its functions may read a body, so the Authenticator
// calls them only for a verified credential that needs them.
type Request struct {
	Secret string
	// Selects returns the orgId that the call names, if any. Only a service chooses its firm.
	Selects func() model.ID
	// Signature is nil where the body does not say everything, so that signing it would prove too little.
	Signature func() (Signature, error)
}
