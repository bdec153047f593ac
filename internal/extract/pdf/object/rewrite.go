package object

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/api"
)

// Rewrite has pdfcpu decrypt and mend a file, and returns it in the plainest form.
func Rewrite(data []byte) ([]byte, error) {
	data, err := trim(data)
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
	read, err := pdfcpu.Read(context.Background(), bytes.NewReader(data), settings)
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
	return serialise(read.XRefTable)
}

// serialise writes every object as it was read. pdfcpu's own writer needs a file that passes
// validation, drops what it does not know, and honours the owner's ban on changes.
func serialise(table *model.XRefTable) ([]byte, error) {
	out := bytes.NewBufferString(header)
	xref := []byte("xref\n")
	for _, id := range slices.Sorted(maps.Keys(table.Table)) {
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
		xref = fmt.Appendf(xref, "%d 1\n%d %d n\n", id, out.Len(), *entry.Generation)
		fmt.Fprintf(out, "%d %d obj\n", id, *entry.Generation)
		if stream, ok := value.(types.StreamDict); ok {
			stream.Update("Length", types.Integer(len(stream.Raw)))
			fmt.Fprintf(out, "%s\nstream\n%s\nendstream", stream.PDFString(), stream.Raw)
		} else {
			out.WriteString(value.PDFString())
		}
		out.WriteString("\nendobj\n")
	}
	fmt.Fprintf(out, "%strailer\n<</Root %s>>\nstartxref\n%d\n%%%%EOF\n", xref, table.Root.PDFString(), out.Len())
	return out.Bytes(), nil
}
