// Package web serves the page on which people compare documents and outputs.
//
// The page is a client of the HTTP routes like any other, and shows the HTML redline that they return.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"

	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/render"
)

//go:embed index.html assets
var embedded embed.FS

// The redline's own style element is never applied, but browsers check it when they parse the reply.
var policy = "default-src 'none'; script-src 'self'; style-src 'self' " + render.StyleHash +
	"; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// contentTypes does not ask the system, whose table on Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": render.HTML.ContentType(),
	".docx": render.DOCX.ContentType(),
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".pdf":  "application/pdf",
}

type asset struct {
	content           []byte
	contentType, etag string
}

var assets = sync.OnceValue(func() map[string]asset {
	byRoute := map[string]asset{}
	add := func(name string, content []byte) {
		byRoute["/"+name] = asset{content, contentTypes[path.Ext(name)], fmt.Sprintf(`"%x"`, sha256.Sum256(content))}
	}
	// Embedded files cannot fail to be read.
	names, _ := fs.Glob(embedded, "assets/*")
	for _, name := range append(names, "index.html") {
		content, _ := embedded.ReadFile(name)
		add(name, content)
	}
	add("assets/redline.css", []byte(render.Stylesheet))
	add("assets/agreed.docx", contracts.Agreed)
	add("assets/final.pdf", contracts.Final)
	byRoute["/"] = byRoute["/index.html"]
	return byRoute
})

// Handler serves the page at / and its files under /assets/.
func Handler() http.Handler { return http.HandlerFunc(serve) }

func serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	file, ok := assets()[r.URL.Path]
	if !ok {
		header.Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotFound)
		_ = json.NewEncoder(w).Encode(api.Error{Code: api.NotFound, Message: "The web page has no such file; reload the page."})
		return
	}
	header.Set("Content-Type", file.contentType)
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", file.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.content))
}
