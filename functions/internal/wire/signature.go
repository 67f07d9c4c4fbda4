package wire

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
)

// The headers of a signed request.
const (
	TimestampHeader = "X-Timestamp"
	SignatureHeader = "X-Signature"
)

// Sign returns the signature header's value for a body sent at timestamp, in epoch seconds.
func Sign(signingSecret, timestamp string, body []byte) string {
	return "sha256=" + MAC(signingSecret, []byte(timestamp+"."), body)
}

// MAC returns the HMAC-SHA256 of parts, in hexadecimal.
func MAC(key string, parts ...[]byte) string {
	sum := hmac.New(sha256.New, []byte(key))
	for _, part := range parts {
		sum.Write(part)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
