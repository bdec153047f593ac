package object

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/api"
	"chirograph/internal/extract/pdf/syntax"
)

// Rewrite opens a file after pdfcpu has decrypted and mended it.
func Rewrite(data []byte, progress *Progress) (*File, error) {
	plain, err := Amended(data, progress, func(*model.XRefTable) error { return nil })
	if err != nil {
		return nil, err
	}
	return Open(plain, progress)
}

// Amended writes a file anew, decrypted and mended, after amend has changed its objects.
func Amended(data []byte, progress *Progress, amend func(*model.XRefTable) error) (plain []byte, err error) {
	defer func() {
		if recover() != nil {
			plain, err = nil, errIndex
		}
	}()
	data, err = trim(data)
	if err != nil {
		return nil, err
	}
	settings := model.NewStatelessConfiguration()
	settings.Offline = true
	settings.ValidationMode = model.ValidationRelaxed
	settings.Limits.MaxStreamBytes = MaxUnpacked
	settings.Limits.MaxDecodeBytes = MaxUnpacked / 4
	settings.Limits.MaxObjectCount = maxObjects
	settings.Limits.MaxXRefEntries = maxObjects
	const smallestObject = 16
	source := &countedReader{bytes.NewReader(withIndirectEncrypt(data)), progress, len(data) / smallestObject}
	read, err := pdfcpu.Read(context.Background(), source, settings)
	switch {
	case errors.Is(err, pdfcpu.ErrWrongPassword):
		return nil, api.Errorf(api.InputMalformed, "the PDF is password-protected; save a copy that opens without a password")
	case errors.Is(err, filter.ErrDecodeLimitExceeded):
		return nil, errSwollen
	case err != nil:
		return nil, err
	case read.Root == nil:
		return nil, errIndex
	}
	if err := amend(read.XRefTable); err != nil {
		return nil, err
	}
	return serialise(read.XRefTable, progress)
}

// serialise writes every object as it was read. pdfcpu's own writer needs a file that passes
// validation, drops what it does not know, and honours the owner's ban on changes.
func serialise(table *model.XRefTable, progress *Progress) ([]byte, error) {
	out := bytes.NewBufferString(header)
	xref, size := []byte("xref\n0 1\n0000000000 65535 f \n"), 1
	for _, id := range slices.Sorted(maps.Keys(table.Table)) {
		progress.Add(objectCost)
		entry := table.Table[id]
		if entry == nil || entry.Free || entry.Generation == nil {
			continue
		}
		value, err := table.Dereference(*types.NewIndirectRef(id, *entry.Generation))
		if err != nil {
			return nil, err
		}
		switch value.(type) {
		case nil, types.ObjectStreamDict, types.XRefStreamDict:
			continue
		}
		xref, size = fmt.Appendf(xref, "%d 1\n%010d %05d n \n", id, out.Len(), *entry.Generation), id+1
		fmt.Fprintf(out, "%d %d obj\n", id, *entry.Generation)
		if stream, ok := value.(types.StreamDict); ok {
			stream.Update("Length", types.Integer(len(stream.Raw)))
			fmt.Fprintf(out, "%s\nstream\n%s\nendstream", stream.PDFString(), stream.Raw)
		} else {
			out.WriteString(value.PDFString())
		}
		out.WriteString("\nendobj\n")
	}
	fmt.Fprintf(out, "%strailer\n<</Size %d/Root %s>>\nstartxref\n%d\n%%%%EOF\n", xref, size, table.Root.PDFString(), out.Len())
	return out.Bytes(), nil
}

var directEncrypt = regexp.MustCompile(`^/Encrypt\s*<<`)

// withIndirectEncrypt appends a revision in which /Encrypt is an object of its own. MuPDF
// writes it into the trailer, where pdfcpu overlooks it.
func withIndirectEncrypt(data []byte) []byte {
	after := func(key string) *syntax.Lexer {
		return &syntax.Lexer{Data: data, Pos: min(bytes.LastIndex(data, []byte(key))+len(key), len(data))}
	}
	at := len(data)
	for at >= 0 && !directEncrypt.Match(data[at:min(at+32, len(data))]) {
		at = bytes.LastIndex(data[:at], []byte("/Encrypt"))
	}
	if at < 0 {
		return data
	}
	dict := dictionaryAt(&syntax.Lexer{Data: data, Pos: at + len("/Encrypt")})
	root, ids := after("/Root"), after("/ID")
	ids.Next()
	id, size := ids.Next().Bytes, int(after("/Size").Next().Number)
	out := fmt.Appendf(slices.Clip(data), "\n%d 0 obj\n%s\nendobj\n", size, dict)
	return fmt.Appendf(out, "xref\n%d 1\n%010d 00000 n \ntrailer\n<</Size %d/Root %.0f %.0f R/Encrypt %d 0 R/ID[<%x><%x>]/Prev %.0f>>\nstartxref\n%d\n%%%%EOF\n",
		size, len(data)+1, size+1, root.Next().Number, root.Next().Number, size, id, id, after("startxref").Next().Number, len(out))
}
