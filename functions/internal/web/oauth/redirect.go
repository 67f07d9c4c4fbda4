package oauth

import (
	"net/url"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/wire"
)

const maxURLBytes = 1000

// browserSchemes are those that a browser or the system acts on itself. Any
// other is taken for an application's own (RFC 8252, section 7.1).
var browserSchemes = []string{
	"about", "blob", "chrome", "data", "file", "filesystem", "ftp", "intent", "javascript",
	"mailto", "smb", "tel", "vbscript", "view-source", "ws", "wss",
}

func isSecureWeb(address *url.URL) bool {
	return address.Hostname() != "" && (address.Scheme == "https" || isLoopbackWeb(address))
}

func isLoopbackWeb(address *url.URL) bool {
	return address.Scheme == "http" && wire.IsLoopback(address.Host)
}

// isRedirectable reports whether a code may be sent to an address. Only plain
// ASCII passes, so that the host which the page shows is the one a browser visits.
func isRedirectable(address string) bool {
	misleading := func(r rune) bool { return r <= ' ' || r > '~' || r == '#' || r == '\\' }
	parsed, err := url.Parse(address)
	if err != nil || len(address) > maxURLBytes || parsed.User != nil || strings.ContainsFunc(address+parsed.Host, misleading) {
		return false
	}
	if parsed.Scheme == "http" || parsed.Scheme == "https" {
		return isSecureWeb(parsed)
	}
	return parsed.Scheme != "" && parsed.Opaque == "" && !slices.Contains(browserSchemes, parsed.Scheme)
}

// sameRedirect compares exactly, but for the port on loopback, which a native
// client picks anew each time (RFC 8252, section 7.3).
func sameRedirect(registered, asked string) bool { return portless(registered) == portless(asked) }

func portless(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !isLoopbackWeb(parsed) {
		return address
	}
	parsed.Host = strings.TrimSuffix(parsed.Host, ":"+parsed.Port())
	return parsed.String()
}
