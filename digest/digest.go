package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
)

// HashStrings returns the first 32 hex digits of the SHA-256 of parts. Each part is
// prefixed with its length, so moving text from one part to the next changes the result.
func HashStrings(parts ...string) string {
	var input []byte
	for _, part := range parts {
		input = binary.AppendUvarint(input, uint64(len(part)))
		input = append(input, part...)
	}
	sum := sha256.Sum256(input)
	return hex.EncodeToString(sum[:16])
}

// HashMap returns [HashStrings] of salt, followed by each key and its value in key order.
func HashMap[V string | []byte](salt string, entries map[string]V) string {
	parts := []string{salt}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		parts = append(parts, key, string(entries[key]))
	}
	return HashStrings(parts...)
}
