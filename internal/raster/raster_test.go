package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/klippa-app/go-pdfium/requests"

	"chirograph/api"
	"chirograph/internal/document"
)

var sharedEngine = sync.OnceValues(func() (*Engine, error) { return NewEngine(CachePlaces()) })

// pdfOf makes a PDF of one page. It has no index, which PDFium rebuilds.
func pdfOf(page, content string) []byte {
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"+
		"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R%s>>endobj\n4 0 obj<</Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>", page, len(content), content)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openPDF(t *testing.T, data []byte) *File {
	file := must(must(sharedEngine()).Open(data, 64<<20))
	t.Cleanup(file.Close)
	return file
}

func wantCode(t *testing.T, err error, code api.Code, words string) {
	t.Helper()
	if got, ok := errors.AsType[*api.Error](err); !ok || got.Code != code || !strings.Contains(got.Message, words) {
		t.Errorf("got %v, want %s with %q", err, code, words)
	}
}

func isDark(picture image.Image, x, y int) bool {
	return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128
}

func TestDrawsPartOfAPageAsDisplayed(t *testing.T) {
	// The square is at the bottom left, which the turn brings to the top left.
	file := openPDF(t, pdfOf("/MediaBox[0 0 200 100]/Rotate 90", "0 0 20 20 re f"))
	for _, grey := range []bool{false, true} {
		picture, box, err := file.Draw(View{Page: 1, Box: document.Box{Left: 10, Top: -5, Right: 500, Bottom: 40}, DPI: 144, MostPixels: 1e6, Grey: grey})
		if want := (document.Box{Left: 10, Right: 100, Bottom: 40}); err != nil || box != want || picture.Bounds() != image.Rect(0, 0, 180, 80) {
			t.Fatalf("got %v, %v", box, err)
		}
		if !isDark(picture, 18, 38) || isDark(picture, 22, 38) || isDark(picture, 18, 42) {
			t.Errorf("grey %v: the square is not where it is shown", grey)
		}
	}
	_, _, err := file.Draw(View{Page: 2})
	wantCode(t, err, api.InvalidArgs, "the last is 1")
	_, _, err = file.Draw(View{Page: 1, Box: document.Box{Left: 900, Right: 950, Bottom: 9}})
	wantCode(t, err, api.InvalidArgs, "100 by 200 points")
}

func TestHugePageIsDrawnSmall(t *testing.T) {
	picture, _, err := openPDF(t, pdfOf("/MediaBox[0 0 10000 10000]", "0 0 5000 10000 re f")).Draw(View{Page: 1, DPI: 300, MostPixels: 1e6})
	if err != nil || picture.Bounds().Dx() != 1000 || !isDark(picture, 490, 500) || isDark(picture, 510, 500) {
		t.Errorf("wrongly drawn: %v", err)
	}
}

func TestPictureWithoutRoomIsNotLeftOutSilently(t *testing.T) {
	// 300 MB of black, in a few bytes of run lengths and then none.
	content := "100 0 0 100 0 0 cm BI /W 10000 /H 10000 /BPC 8 /CS /RGB /F /RL ID \x81\x00\x80 EI"
	_, _, err := openPDF(t, pdfOf("/MediaBox[0 0 100 100]", content)).Draw(View{Page: 1, DPI: 20000, MostPixels: 30e6})
	wantCode(t, err, api.LimitExceeded, "page 1")
}

func TestRendererReachesNoFile(t *testing.T) {
	path, data := filepath.Join(t.TempDir(), "secret.pdf"), pdfOf("/MediaBox[0 0 9 9]", "")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	instance := must(must(sharedEngine()).instance(0))
	defer instance.Close()
	if _, err := instance.OpenDocument(&requests.OpenDocument{File: &data}); err != nil {
		t.Fatalf("the file is not even a PDF: %v", err)
	}
	if _, err := instance.OpenDocument(&requests.OpenDocument{FilePath: &path}); err == nil {
		t.Error("PDFium opened a file by its path")
	}
}

func TestCacheFolderIsPrivate(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the places are those of Linux")
	}
	home, temporary := t.TempDir(), t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("TMPDIR", temporary)
	places := CachePlaces()[:2]
	own := cacheFolder(places)
	if err := os.Chmod(own, 0o770); err != nil || !strings.HasPrefix(own, home) {
		t.Fatalf("got %q, %v", own, err)
	}
	second := cacheFolder(places)
	if !strings.HasPrefix(second, temporary) {
		t.Fatalf("with a folder that others can write to, got %q", second)
	}
	if err := errors.Join(os.Remove(second), os.Symlink(t.TempDir(), second)); err != nil {
		t.Fatal(err)
	}
	if got := cacheFolder(places); got != "" {
		t.Errorf("followed a link to %q", got)
	}
	// Not even root can make a folder in /proc.
	if last := filepath.Join(temporary, "last"); cacheFolder([]string{"/proc/chirograph", last}) != last {
		t.Error("a place that cannot be written to was not passed over")
	}
}

// twoPageTIFF has a white page of 2 by 2 pixels, and a black one whose pixels are twice as high as wide.
func twoPageTIFF() []byte {
	file := []byte("II*\x00\x20\x00\x00\x00\xff\xff\xff\xff\x00\x00\x00\x00\xc8\x00\x00\x00\x01\x00\x00\x00\x64\x00\x00\x00\x01\x00\x00\x00")
	directory := func(pixels, yResolution, next byte) {
		file = append(file, 9, 0)
		for _, e := range [][3]byte{{0, 3, 2}, {1, 3, 2}, {2, 3, 8}, {6, 3, 1}, {17, 4, pixels}, {22, 3, 2}, {23, 4, 4}, {26, 5, 16}, {27, 5, yResolution}} {
			file = append(file, e[0], 1, e[1], 0, 1, 0, 0, 0, e[2], 0, 0, 0)
		}
		file = append(file, next, 0, 0, 0)
	}
	directory(8, 16, 32+2+9*12+4)
	directory(12, 24, 0)
	return file
}

func TestEveryPageOfATIFF(t *testing.T) {
	file := must(OpenImage(twoPageTIFF(), 1<<20))
	for page, wantHeight := range map[int]int{1: 1, 2: 2} {
		picture, _, err := file.Draw(View{Page: page, DPI: 72, MostPixels: 1e6, Grey: true})
		if err != nil || file.Pages != 2 || isDark(picture, 99, 99) != (page == 2) || picture.Bounds().Dy() != wantHeight*picture.Bounds().Dx() {
			t.Errorf("page %d of %d: %v, %v", page, file.Pages, picture.Bounds(), err)
		}
	}
}

func TestFaxIsWhiteAsItsFileSays(t *testing.T) {
	for photometric, wantDark := range []bool{false, true} {
		// One row of 8 pixels in a "white" run, and the end of the block.
		file := []byte("II*\x00\x0c\x00\x00\x00\x80\x08\x00\x80\x08\x00")
		for _, e := range [][2]byte{{0, 8}, {1, 1}, {2, 1}, {3, 4}, {6, byte(photometric)}, {17, 8}, {22, 1}, {23, 4}} {
			file = append(file, e[0], 1, 3, 0, 1, 0, 0, 0, e[1], 0, 0, 0)
		}
		picture, _, err := must(OpenImage(append(file, 0, 0, 0, 0), 1<<20)).Draw(View{Page: 1, DPI: 72, MostPixels: 1e6, Grey: true})
		if err != nil || isDark(picture, 50, 50) != wantDark {
			t.Errorf("photometric interpretation %d: wrongly drawn: %v", photometric, err)
		}
	}
}

func TestBadImages(t *testing.T) {
	var whole bytes.Buffer
	if err := png.Encode(&whole, image.NewGray(image.Rect(0, 0, 2000, 2000))); err != nil {
		t.Fatal(err)
	}
	looping := twoPageTIFF()
	looping[len(looping)-4] = 32
	draw := func(data []byte, memory int64) error {
		file, err := OpenImage(data, memory)
		if err == nil {
			_, _, err = file.Draw(View{Page: 1, DPI: 10, MostPixels: 1e6})
		}
		return err
	}
	for _, data := range [][]byte{whole.Bytes()[:20], whole.Bytes()[:whole.Len()/2], []byte("\xff\xd8\xff\xe0"), twoPageTIFF()[:50], []byte("II*\x00"), looping} {
		wantCode(t, draw(data, 8<<20), api.InputMalformed, "the image is damaged")
	}
	wantCode(t, draw(whole.Bytes(), 1<<20), api.LimitExceeded, "memory")
}
