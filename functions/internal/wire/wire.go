// Package wire is what a server and its clients agree on: tools, their
// results, the routes that carry them, and signatures. It knows no subject, so
// the bridge and the file tools can use it without the server.
package wire

import (
	"net"
	"net/netip"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// The routes of the tool API.
const (
	ToolsPath = "/v1/tools"
	CallPath  = ToolsPath + "/call"
	// PDFPath is where a PDF link's token is appended.
	PDFPath = "/v1/pdf/"
)

// Catalogue is the answer of ToolsPath.
type Catalogue struct {
	Tools         jsontext.Value `json:"tools"`
	ServerVersion string         `json:"serverVersion"`
}

// Call is the body of CallPath.
type Call struct {
	Name  string         `json:"name" is:"required"`
	Args  jsontext.Value `json:"args,omitzero"`
	Nonce string         `json:"nonce,omitzero" doc:"Makes the signatures of two equal calls differ"`
}

// IsLoopback reports whether a host, with or without a port, is this machine.
func IsLoopback(host string) bool {
	if bare, _, err := net.SplitHostPort(host); err == nil {
		host = bare
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}
