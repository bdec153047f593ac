package render

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// writeIndentedJSON also escapes the control characters that JSON allows and a terminal obeys.
func writeIndentedJSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := newEncoder(&encoded)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, replaceRunes(encoded.String(), isControl, func(r rune) string {
		return fmt.Sprintf(`\u%04x`, r)
	}))
	return err
}
