// Package chirograph embeds the files at the top of the repository that the program serves.
package chirograph

import _ "embed"

// OpenAPI is the specification of the HTTP service.
//
//go:embed openapi.yaml
var OpenAPI []byte
