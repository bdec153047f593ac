// Package docx reads Word files.
package docx

import (
	"context"

	"chirograph/api"
	"chirograph/internal/document"
)

// Read returns the wording of a Word file as if its tracked changes were accepted.
func Read(context.Context, []byte) (*document.Document, error) {
	return nil, api.Errorf(api.InputMalformed, "Word files cannot be read yet")
}
