// Package web serves the page on which people compare documents and outputs.
package web

import (
	"embed"
	"net/http"
)

//go:embed index.html
var files embed.FS

// Handler serves the page at / and its files under /assets/.
func Handler() http.Handler { return http.FileServerFS(files) }
