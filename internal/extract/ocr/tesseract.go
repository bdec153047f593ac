package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
)

// MostLanguages is how many may be asked for at once.
const MostLanguages = 4

// Memory is the most that one run of Tesseract may take.
func Memory(languages int) int64 { return int64(88+40*languages) << 20 }

// Tesseract runs the program of that name.
type Tesseract struct {
	program   string
	languages []string
}

// Find looks for Tesseract on the PATH, with the data of each language. With none, it reads English.
func Find(ctx context.Context, languages []string) (*Tesseract, error) {
	// Tesseract's own "eng+deu" and a form's "eng, deu" are two as well.
	languages = strings.FieldsFunc(strings.Join(languages, " "), func(r rune) bool { return strings.ContainsRune(" ,+", r) })
	if len(languages) > MostLanguages {
		return nil, api.Errorf(api.InvalidArgs, "ocr_languages may name at most %d languages.", MostLanguages)
	}
	program, err := exec.LookPath("tesseract")
	if err != nil {
		return nil, api.Errorf(api.OCRUnavailable, "ocr needs the program tesseract on the PATH. "+
			"Install it with apt-get install tesseract-ocr, or brew install tesseract, or use the image that is built with --target ocr.")
	}
	t := &Tesseract{program, languages}
	if len(languages) == 0 {
		t.languages = []string{"eng"}
	}
	// Tesseract goes on without a language that it lacks, and would take a path for one.
	listing, err := t.run(ctx, nil, "--list-langs")
	if err != nil {
		return nil, err
	}
	_, names, _ := strings.Cut(string(listing), "\n")
	installed := slices.DeleteFunc(strings.Fields(names), func(name string) bool { return name == "osd" })
	for _, language := range t.languages {
		if !slices.Contains(installed, language) {
			return nil, api.Errorf(api.OCRUnavailable, "Tesseract has no data for the language %.40q, only for %q. "+
				"Install it, as apt-get install tesseract-ocr-deu does for deu.", language, installed)
		}
	}
	return t, nil
}

// Languages counts those that it reads.
func (t *Tesseract) Languages() int { return len(t.languages) }

// read finds the words in a picture that is black on white. Their boxes are in pixels.
// It is given nothing but the pixels: told what to expect, Tesseract would find it.
func (t *Tesseract) read(ctx context.Context, picture *image.Gray, dpi int, inColumns bool) ([]Word, error) {
	header := fmt.Sprintf("P5 %d %d 255\n", picture.Rect.Dx(), picture.Rect.Dy())
	// Page mode 6 reads row by row. Mode 3 looks for columns, and takes hanging labels and a table's figures for some.
	mode := "6"
	if inColumns {
		mode = "3"
	}
	hocr, err := t.run(ctx, io.MultiReader(strings.NewReader(header), bytes.NewReader(picture.Pix)),
		"stdin", "stdout", "-l", strings.Join(t.languages, "+"), "--psm", mode, "--dpi", strconv.Itoa(dpi),
		"-c", "tessedit_do_invert=0", "-c", "tessedit_create_hocr=1")
	if err != nil {
		return nil, err
	}
	return parseHOCR(hocr)
}

func (t *Tesseract) run(ctx context.Context, input io.Reader, args ...string) ([]byte, error) {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, t.program, args...)
	// One thread each and pages side by side is far quicker. Our other variables may hold tokens.
	cmd.Stdin, cmd.Stdout, cmd.Env = input, &output, []string{"OMP_THREAD_LIMIT=1"}
	for _, name := range []string{"TESSDATA_PREFIX", "PATH", "LD_LIBRARY_PATH"} {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	err := runLimited(cmd, Memory(t.Languages()))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errSwollen), errors.Is(err, errStalled):
		return nil, api.Errorf(api.LimitExceeded, "Tesseract %v for one page; scan it again, more cleanly", err)
	case err != nil:
		return nil, api.Errorf(api.InternalError, "Tesseract ended unexpectedly (%v); try again", err)
	}
	return output.Bytes(), nil
}
