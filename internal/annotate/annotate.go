// Package annotate marks a PDF's own pages with standard annotations, and adds a record after the last.
//
// A file can make its parser loop or swell, so Apply is for a worker process only.
package annotate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// Plan is all that is to be added to a file.
type Plan struct {
	Marks  []Mark
	Record []Paragraph
	// Author and Time are those of the annotations.
	Author string
	Time   time.Time
}

// Shape is an annotation's subtype.
type Shape string

// The shapes. A Note has no quads, and stands in its page's top left corner.
const (
	Highlight Shape = "Highlight"
	Caret     Shape = "Caret"
	Square    Shape = "Square"
	Note      Shape = "Text"
)

// Colour is red, green and blue, each from 0 to 1.
type Colour [3]float64

// Mark is one annotation.
type Mark struct {
	Shape  Shape
	Colour Colour
	// Page counts from 1, and Quads are on the page as it is displayed.
	Page              int
	Quads             []document.Quad
	ID, Subject, Text string
}

// Apply returns the file with the plan's marks and record. It calls step as the work goes on. Its errors are *api.Error.
func Apply(data []byte, plan Plan, step func()) ([]byte, error) {
	marked, err := object.Amended(data, &object.Progress{Step: step}, func(table *model.XRefTable) error {
		f := &file{XRefTable: table, plan: plan, lastID: slices.Max(slices.Collect(maps.Keys(table.Table)))}
		return f.amend(step)
	})
	if _, isFinal := errors.AsType[*api.Error](err); err != nil && !isFinal {
		return nil, api.Errorf(api.InputMalformed, "the PDF is too damaged to be marked; export it again, or ask for the html format")
	}
	return marked, err
}

// file is a PDF that is being amended.
type file struct {
	*model.XRefTable
	plan   Plan
	lastID int
	pages  []*page
}

func (f *file) amend(step func()) error {
	catalog := f.dict(*f.Root)
	if err := f.findPages(catalog["Pages"], page{}, 0); err != nil {
		return err
	}
	f.disarm(catalog)
	for _, m := range f.plan.Marks {
		if m.Page < 1 || m.Page > len(f.pages) {
			return fmt.Errorf("there is no page %d", m.Page)
		}
		f.mark(f.pages[m.Page-1], m)
		step()
	}
	for _, p := range f.pages {
		if len(p.added) > 0 {
			p.dict["Annots"] = slices.Concat(f.array(p.dict["Annots"]), p.added)
		}
	}
	f.appendRecord(catalog)
	return nil
}

// disarm takes out what could show something other than the marked pages, and the digital signatures.
// Those are of other bytes, and a viewer would report them as broken. Their pictures stay.
func (f *file) disarm(catalog types.Dict) {
	drop := func(d types.Dict, keys ...string) {
		for _, key := range keys {
			delete(d, key)
		}
	}
	drop(catalog, "OpenAction", "AA", "Perms", "DSS", "NeedsRendering", "Collection", "Metadata")
	drop(f.dict(catalog["Names"]), "JavaScript")
	drop(f.dict(catalog["AcroForm"]), "XFA", "SigFlags")
	for _, entry := range f.Table {
		if entry == nil {
			continue
		}
		if d, isDict := entry.Object.(types.Dict); isDict {
			drop(d, "Linearized")
		}
	}
	const readOnly = 1
	for _, p := range f.pages {
		drop(p.dict, "AA")
		for _, annotation := range f.array(p.dict["Annots"]) {
			widget := f.dict(annotation)
			drop(widget, "AA")
			for _, field := range []types.Dict{widget, f.dict(widget["Parent"])} {
				if f.dict(field["V"])["ByteRange"] != nil {
					drop(field, "V", "Lock")
					field["Ff"] = types.Integer(readOnly)
				}
			}
		}
	}
}

// add gives an object a number that the file has not used.
func (f *file) add(value types.Object) types.IndirectRef {
	f.lastID++
	f.Table[f.lastID] = model.NewXRefTableEntryGen0(value)
	return *types.NewIndirectRef(f.lastID, 0)
}

// dict, array and number take a value of another kind for none, as viewers do.
func (f *file) dict(value types.Object) types.Dict {
	d, _ := f.DereferenceDict(value)
	return d
}

func (f *file) array(value types.Object) types.Array {
	a, _ := f.DereferenceArray(value)
	return a
}

func (f *file) number(value types.Object) float64 {
	if value == nil {
		return 0
	}
	n, _ := f.DereferenceNumber(value)
	return n
}

func textString(text string) types.HexLiteral {
	return types.NewHexLiteral([]byte(types.EncodeUTF16String(text)))
}
