// Package pdf reads a PDF file into the document model.
package pdf

import (
	"cmp"
	"errors"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/seal"
	"chirograph/internal/extract/pdf/structure"
)

// Read reads a PDF in this process. Its errors are *api.Error.
func Read(data []byte) (*document.Document, error) { return ReadWithProgress(data, func() {}) }

// ReadWithProgress is Read, and calls pageRead after each page, and after each like amount of other work.
func ReadWithProgress(data []byte, pageRead func()) (*document.Document, error) {
	return readSafely(data, nil, pageRead)
}

func readSafely(data []byte, scans *Scans, pageRead func()) (doc *document.Document, err error) {
	defer func() {
		if recover() != nil {
			doc, err = nil, damaged(errors.New("its structure is not valid"))
		}
	}()
	return readAnyhow(data, scans, pageRead)
}

// readAnyhow tries each way of opening a file. It reports the first failure, since the later attempts are guesses.
func readAnyhow(data []byte, scans *Scans, pageRead func()) (doc *document.Document, err error) {
	var first error
	for _, open := range []func([]byte, *object.Progress) (*object.File, error){object.Open, object.Rewrite, object.Rescan} {
		var file *object.File
		if file, err = open(data, &object.Progress{Step: pageRead}); err == nil {
			doc, err = read(file, scans, pageRead)
		}
		if err == nil {
			doc.Signatures = seal.Read(file, data)
		}
		if err == nil || isFinal(err) {
			return doc, err
		}
		first = cmp.Or(first, err)
	}
	if errors.Is(first, object.ErrEncrypted) {
		return nil, api.Errorf(api.InputMalformed, "the PDF is encrypted, and is damaged or needs a password or a certificate; save a copy without protection")
	}
	return nil, damaged(first)
}

func isFinal(err error) bool {
	_, ok := errors.AsType[*api.Error](err)
	return ok
}

func damaged(cause error) error {
	return api.Errorf(api.InputMalformed, "the PDF is damaged: %v; export it again", cause)
}

func read(file *object.File, scans *Scans, pageRead func()) (*document.Document, error) {
	pages, err := file.Pages()
	if err != nil {
		return nil, err
	}
	tags := structure.Read(file.Catalog)
	interpreter := content.NewInterpreter(file)
	var builder pageBuilder
	var found survey
	if scans != nil {
		scans.Found = nil // An earlier way of opening the file may have got some way.
	}
	for _, dict := range pages {
		var page *content.Page
		each.AtOnce(builder.catchUp, func() { page, err = interpreter.Page(dict) })
		if err != nil {
			return nil, err
		}
		noteAppearance(page, dict, file.Catalog)
		found.add(page, tags[dict.ID()] != nil)
		if !scans.replace(page, &found, &builder.Builder) {
			builder.take(page, tags[dict.ID()])
		}
		pageRead()
	}
	builder.catchUp()
	doc := builder.Document()
	if err := found.report(doc); err != nil {
		return nil, err
	}
	doc.Unverified = append(doc.Unverified, unreadParts(file)...)
	return doc, file.Err()
}
