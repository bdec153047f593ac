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

// HarmlessJSON escapes the control characters that JSON allows in a string and a terminal obeys.
func HarmlessJSON(text string) string {
	obeyed := func(r rune) bool { return r != '\r' && isControl(r) } // a carriage return can only stand between values
	return replaceRunes(text, obeyed, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}

func writeIndentedJSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := newEncoder(&encoded)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, HarmlessJSON(encoded.String()))
	return err
}
