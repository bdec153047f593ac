//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"chirograph/api"
	"chirograph/internal/extract/ocr/scantest"
)

// leaseFax is a fax of leaseText at 200 dpi, a little askew, with a signature and a name on its two blanks.
const leaseText, leaseFax = "e2e/testdata/lease.txt", "e2e/testdata/lease.tif"

func temporaryFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, content, 0o644))
	return path
}

func faxedLease(t *testing.T) (page image.Image, group4 []byte) {
	t.Helper()
	file := readFile(t, leaseFax)
	page, err := tiff.Decode(bytes.NewReader(file))
	check(t, err)
	// Its one strip lies between the header and the directory.
	return page, file[8:binary.LittleEndian.Uint32(file[4:])]
}

func reportOfScan(t *testing.T, exitCode int, base string, scan []byte, flags ...string) (report api.Report) {
	t.Helper()
	args := append([]string{"compare", "--ocr", "--json", temporaryFile(t, "agreed.txt", []byte(base)), temporaryFile(t, "scan", scan)}, flags...)
	check(t, json.Unmarshal([]byte(runExpecting(t, exitCode, exec.Command(program, args...))), &report))
	return report
}

func sureEdits(report api.Report) (edits []string) {
	for _, difference := range report.Differences {
		for _, edit := range difference.Edits {
			if !edit.Doubtful {
				edits = append(edits, edit.Base+">"+edit.Candidate)
			}
		}
	}
	return edits
}

func TestEachKindOfScanShowsWhatWasChanged(t *testing.T) {
	page, group4 := faxedLease(t)
	var asPNG bytes.Buffer
	check(t, png.Encode(&asPNG, scantest.Scanned(page, 180)))
	agreedText := strings.NewReplacer("48,500", "43,500", "may not", "may").Replace(string(readFile(t, leaseText)))
	falseLayer := scantest.GreyPage(scantest.Scanned(page, 3), 200)
	falseLayer.Content += "BT 3 Tr /F 9 Tf 72 700 Td (" + strings.Join(strings.Fields(agreedText), " ")[:110] + ") Tj ET"
	for name, scan := range map[string][]byte{
		"a fax in a TIFF":           readFile(t, leaseFax),
		"a fax in a PDF":            scantest.PDF(scantest.FaxPage(page.Bounds().Size(), 200, group4)),
		"JBIG2, a point to a pixel": scantest.PDF(scantest.JBIG2Page(page.Bounds().Size(), 72, group4)),
		"grey, with a false layer":  scantest.PDF(falseLayer),
		"a JPEG on its side":        scantest.JPEG(scantest.Scanned(page, 89)),
		"a PNG that is upside down": asPNG.Bytes(),
	} {
		t.Run(name, func(t *testing.T) {
			report := reportOfScan(t, 2, agreedText, scan)
			if got, want := sureEdits(report), []string{"43,500>48,500", ">not"}; !slices.Equal(got, want) || report.Summary.Edits > 4 {
				t.Errorf("got %q among %d edits, want %q", got, report.Summary.Edits, want)
			}
			if !slices.ContainsFunc(report.Candidate.Unverified, func(u api.Unverified) bool { return u.Box != nil }) {
				t.Errorf("the signature is not pointed out: %+v", report.Candidate.Unverified)
			}
		})
	}
}

func TestAScannedLastPageBlocksUntilItIsAccepted(t *testing.T) {
	const opening = "This Lease is made between the Landlord and the Tenant."
	page, group4 := faxedLease(t)
	scan := scantest.PDF(
		scantest.Page{Width: 595, Height: 842, Content: "BT /F 11 Tf 72 700 Td (" + opening + ") Tj ET"},
		scantest.FaxPage(page.Bounds().Size(), 200, group4),
	)
	base := opening + "\n\n" + string(readFile(t, leaseText))
	report := reportOfScan(t, 2, base, scan)
	var ids []string
	for _, entry := range report.Candidate.Unverified {
		if ids = append(ids, entry.ID); *entry.Page != 2 {
			t.Errorf("page %d is unverified: %s", *entry.Page, entry.Reason)
		}
	}
	if report.Summary.Edits > 0 || len(ids) == 0 {
		t.Fatalf("got %+v", report.Differences)
	}
	reportOfScan(t, 0, base, scan, "--accept", strings.Join(ids, ","))
}

func TestAPageThatCannotBeReadIsNotDeletedWording(t *testing.T) {
	page, group4 := faxedLease(t)
	blot := image.NewGray(image.Rect(0, 0, 400, 560))
	for i := range blot.Pix {
		blot.Pix[i] = uint8(255 * min(1, (i%400/9+i/400/7)%5))
	}
	vast := scantest.GreyPage(blot, 72)
	vast.Width, vast.Height, vast.Content = 10_000, 10_000, "10000 0 0 10000 0 0 cm /Scan Do"
	scan := scantest.PDF(vast, scantest.FaxPage(page.Bounds().Size(), 200, group4))
	report := reportOfScan(t, 2, "The Landlord lets the Premises to the Tenant for ten years.\n\n"+string(readFile(t, leaseText)), scan)
	if first := report.Candidate.Unverified[0]; report.Summary.Edits > 0 || !strings.Contains(first.Reason, "could not be read") || *first.Page != 1 {
		t.Errorf("got %+v and %+v", report.Differences, first)
	}
}
