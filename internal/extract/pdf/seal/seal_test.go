package seal_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"chirograph/internal/extract/pdf"
)

func TestASignatureIsHeldToItsBytes(t *testing.T) {
	sealed, err := os.ReadFile("../../../accuracy/testdata/signed/sealed.pdf")
	if err != nil {
		t.Fatal(err)
	}
	// The last byte of a signature, before its padding, is part of the number that its key made.
	forged := slices.Clone(sealed)
	forged[bytes.Index(forged, bytes.Repeat([]byte("0"), 200))-3] ^= 1
	ending := sealed[bytes.LastIndex(sealed, []byte("startxref")):]
	for name, c := range map[string]struct {
		data          []byte
		intact, whole bool
	}{
		"as signed":       {sealed, true, true},
		"added to":        {slices.Concat(sealed, []byte("\n% later\n"), ending), true, false},
		"another version": {slices.Concat([]byte("%PDF-1.1"), sealed[len("%PDF-1.1"):]), false, true},
		"forged":          {forged, false, true},
	} {
		doc, err := pdf.Read(c.data)
		if err != nil || len(doc.Signatures) != 1 {
			t.Fatalf("%s: %v", name, err)
		}
		s := doc.Signatures[0]
		if s.Intact != c.intact || s.CoversWholeFile != c.whole || s.Intact == strings.Contains(s.Fault, "altered") || s.Intact && (s.Signer == "" || s.Time.IsZero()) {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}
