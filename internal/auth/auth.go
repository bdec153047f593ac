// Package auth checks bearer tokens.
package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"strings"
	"sync/atomic"
)

// Keyring holds the valid tokens. It is safe for concurrent use.
type Keyring struct {
	keys atomic.Pointer[[]key]
}

// key holds a token's digest, so that comparing takes the same time whatever the token's length.
type key struct {
	digest [sha256.Size]byte
	id     string
}

// NewKeyring returns a keyring that accepts the given tokens.
func NewKeyring(tokens []string) *Keyring {
	k := new(Keyring)
	k.Replace(tokens)
	return k
}

// NewToken returns a token that cannot be guessed.
func NewToken() string { return rand.Text() }

// Replace makes these the only valid tokens.
func (k *Keyring) Replace(tokens []string) {
	keys := make([]key, len(tokens))
	for i, token := range tokens {
		digest := sha256.Sum256([]byte(token))
		keys[i] = key{digest, hex.EncodeToString(digest[:])}
	}
	k.keys.Store(&keys)
}

// Check reports whether an Authorization header holds a valid token. The id tells
// tokens apart, and stays the same when others are added or removed.
func (k *Keyring) Check(header string) (id string, ok bool) {
	scheme, token, _ := strings.Cut(header, " ")
	token = strings.TrimSpace(token)
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return "", false
	}
	var onStack [128]byte
	digest := sha256.Sum256(append(onStack[:0], token...))
	for _, key := range *k.keys.Load() {
		if subtle.ConstantTimeCompare(digest[:], key.digest[:]) == 1 {
			id = key.id
		}
	}
	return id, id != ""
}
