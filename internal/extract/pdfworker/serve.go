package pdfworker

import (
	"chirograph/api"
	"chirograph/internal/document"
)

// ServeIfWorker returns at once, unless a Pool started this process: then it reads PDF files until
// the pool goes away, and never returns.
func ServeIfWorker() {
	serveIfWorker(func([]byte, func()) (*document.Document, error) {
		return nil, api.Errorf(api.InternalError, "this build has no PDF reader")
	})
}
