// Package codec gives a value its one JSON text, and a text its hash.
package codec

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/go-json-experiment/json"
)

// Encode returns a value's JSON, the same bytes each time. It panics on a type that has none, which is a bug.
func Encode[T any](value T) []byte {
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(fmt.Errorf("codec: encoding %T: %w", value, err))
	}
	return data
}

// Hash returns SHA-256 in hexadecimal. It is enough for secrets too, because they are random.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	var digits [2 * sha256.Size]byte
	hex.Encode(digits[:], sum[:])
	return string(digits[:])
}

// Strings returns named constants as plain strings.
func Strings[S ~string](values ...S) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}
