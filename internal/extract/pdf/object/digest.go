package object

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
)

// Digest identifies a list of strings, numbers and other plain values.
func Digest(parts ...any) string {
	h := sha256.New()
	for _, part := range parts {
		spelled := fmt.Sprint(part)
		_, _ = fmt.Fprint(h, len(spelled), ":", spelled)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// bookkeeping are the keys that lead away from an object, or that saving it again may change.
var bookkeeping = []string{
	"Parent", "P", "Pg", "Popup", "IRT", "Dest", "Length", "Metadata", "PieceInfo", "StructParent", "StructParents", "M", "NM", "CreationDate", "LastModified",
}

// maxDigestDepth ends chains of references that only a hostile file has.
const maxDigestDepth = 200

// Digest identifies a value by all that it holds and refers to, whatever the objects' numbers.
func (v Value) Digest() string { return v.digest(maxDigestDepth) }

func (v Value) digest(depth int) string {
	if v.IsNull() || depth == 0 {
		return ""
	}
	if known, ok := v.file.digests[v.id]; ok {
		return known
	}
	if v.id != 0 {
		v.file.digests[v.id] = "itself"
	}
	h := sha256.New()
	keys := v.Keys()
	for _, key := range keys {
		if !slices.Contains(bookkeeping, key) {
			_, _ = fmt.Fprintf(h, "%q%s", key, v.Key(key).digest(depth-1))
		}
	}
	for i := range v.Len() {
		_, _ = io.WriteString(h, v.Index(i).digest(depth-1))
	}
	if keys == nil && !v.IsArray() {
		_, _ = io.WriteString(h, v.raw.String())
	}
	h.Write(v.Raw())
	sum := hex.EncodeToString(h.Sum(nil)[:16])
	if v.id != 0 {
		v.file.digests[v.id] = sum
	}
	return sum
}
