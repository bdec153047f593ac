package pdfworker

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"chirograph/internal/document"
)

// fill makes everything beneath v other than zero, and fails on what a gob would leave out.
func fill(t *testing.T, path string, v reflect.Value) {
	t.Helper()
	switch kind := v.Kind(); {
	case !v.CanSet():
		t.Fatalf("%s is not exported, so a worker cannot send it", path)
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(int64(len(path)), 0).UTC()))
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			fill(t, path+"."+field.Name, value)
		}
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, path, v.Index(0))
	case kind == reflect.Pointer:
		// A type may point to its own kind, as an image does to its mask. Once is enough.
		if step := "(" + v.Type().String() + ")"; !strings.Contains(path, step) {
			v.Set(reflect.New(v.Type().Elem()))
			fill(t, path+step, v.Elem())
		}
	case kind == reflect.String:
		v.SetString(path)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		v.Set(reflect.ValueOf(len(path)).Convert(v.Type()))
	default:
		t.Fatalf("%s is a %s: check that a gob carries its zero and nil values, and add it here", path, kind)
	}
}

func roundTrip(t testing.TB, doc *document.Document) *document.Document {
	t.Helper()
	var pipe bytes.Buffer
	if err := writeReply(&pipe, newReply(doc, nil)); err != nil {
		t.Fatal(err)
	}
	got, err := readReply(&pipe)
	if err != nil {
		t.Fatal(err)
	}
	return got.Document
}

func TestReplyCarriesEveryField(t *testing.T) {
	var full, empty document.Document
	fill(t, "Document", reflect.ValueOf(&full).Elem())
	var long document.Document
	for page := range 2*linesPerMessage + 1 {
		long.Lines = append(long.Lines, document.Line{Page: page})
		for start := range int32(page % 3) {
			long.Lines[page].Anchors = append(long.Lines[page].Anchors, document.Anchor{
				Start: start, End: int32(page), Undecided: start > 0,
				Origin: document.Origin{Page: int32(page / 4), Box: document.Box{Left: float32(start), Top: float32(page / 2)}},
			})
		}
	}
	for _, doc := range []*document.Document{&full, &empty, &long} {
		if diff := cmp.Diff(doc, roundTrip(t, doc)); diff != "" {
			t.Error(diff)
		}
	}
}

func BenchmarkReplyOf98Pages(b *testing.B) {
	var doc document.Document
	for i := range 98 * 45 {
		doc.Lines = append(doc.Lines, document.Line{
			Text:    strings.Repeat("wording ", 10),
			Spans:   []document.Span{{End: 7, Marks: document.Bold}}[:i%5/4],
			Anchors: make([]document.Anchor, 10),
			Size:    11,
			Page:    1 + i/45,
			Box:     document.Box{Left: 72, Right: 523.3},
		})
	}
	for b.Loop() {
		roundTrip(b, &doc)
	}
}
