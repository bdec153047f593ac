package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"chirograph/internal/document"
)

// priceList draws three lines in type of so many pixels.
func priceList(t testing.TB, size int, ink color.Color, fee string) *image.RGBA {
	t.Helper()
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	img := image.NewRGBA(image.Rect(0, 0, 16*size, 6*size))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for i, line := range []string{"Kiln hire, each month: 1,250", "Firing, each load: " + fee, "Delivery and collection: 90"} {
		(&font.Drawer{Dst: img, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(size, (3*i+3)*size/2)}).DrawString(line)
	}
	return img
}

func scaledBy(how draw.Scaler, src image.Image, percent int) image.Image {
	img := image.NewRGBA(image.Rectangle{Max: src.Bounds().Size().Mul(percent).Div(100)})
	how.Scale(img, img.Rect, src, src.Bounds(), draw.Src, nil)
	return img
}

// stored gives a graphic in JPEG of a quality, or in PNG for 0.
func stored(t testing.TB, img image.Image, quality int) document.Graphic {
	t.Helper()
	var file bytes.Buffer
	encode := func() error { return png.Encode(&file, img) }
	if quality > 0 {
		encode = func() error { return jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}) }
	}
	if err := encode(); err != nil {
		t.Fatal(err)
	}
	return document.Graphic{Image: &document.Image{File: file.Bytes()}, Size: document.Size{Width: 120, Height: 45}}
}

func together(int, int) Standing { return Together }

// lone pairs the graphics of a Word file with those of a PDF.
func lone(ctx context.Context, word, pdf []document.Graphic, standing Placer) string {
	return fmt.Sprint(Match(ctx, [2]*document.Document{{Graphics: word, Parts: []string{""}}, {Graphics: pdf, Traits: document.Traits{LaidOut: true}}}, standing).Lone)
}

const allMatched = "[[] []]"

func showsSame(t *testing.T, a, b document.Graphic) bool {
	return lone(t.Context(), []document.Graphic{a}, []document.Graphic{b}, together) == allMatched
}

func TestAnExportIsNoChangeAndADigitIs(t *testing.T) {
	for _, export := range []struct {
		size, percent, quality int
		how                    draw.Scaler
	}{
		{12, 100, 75, draw.NearestNeighbor}, {16, 100, 60, draw.NearestNeighbor}, {24, 67, 75, draw.CatmullRom},
		{32, 50, 75, draw.BiLinear}, {40, 66, 90, draw.ApproxBiLinear}, {60, 30, 0, draw.CatmullRom}, {14, 150, 90, draw.CatmullRom},
	} {
		for _, ink := range []color.Color{color.Black, color.RGBA{0xC0, 0, 0, 0xFF}, color.Gray{0x70}} {
			exported := func(fee string) document.Graphic {
				return stored(t, scaledBy(export.how, priceList(t, export.size, ink, fee), export.percent), export.quality)
			}
			original := stored(t, priceList(t, export.size, ink, "3,650"), 0)
			if !showsSame(t, original, exported("3,650")) {
				t.Errorf("%v in %v: the export differs", export.size, ink)
			}
			for _, fee := range []string{"8,650", "3,850", "3,660", "3,658", "3,550", "3,659"} {
				if showsSame(t, original, exported(fee)) {
					t.Errorf("%v in %v: %s passes for 3,650", export.size, ink, fee)
				}
			}
		}
	}
}

func TestAColourProfileAndAPrintedBorderAreNoChange(t *testing.T) {
	onPanel := func(level uint8, fee string) *image.RGBA {
		img := priceList(t, 16, color.Gray{level / 2}, fee)
		draw.Draw(img, image.Rect(0, 74, 256, 96), image.NewUniform(color.Gray{level}), image.Point{}, draw.Src)
		return img
	}
	original := stored(t, onPanel(0x90, "300"), 0)
	deeper := func(fee string) document.Graphic {
		img := onPanel(0x90, fee)
		img.Pix = plane{img.Pix, len(img.Pix), 1}.deepened(1.2).pixels
		return stored(t, img, 0)
	}
	bordered := func(width int, fee string) document.Graphic {
		inner := onPanel(0x90, fee)
		img := image.NewRGBA(inner.Rect.Inset(-width))
		draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(img, inner.Rect, inner, image.Point{}, draw.Src)
		g := stored(t, img, 0)
		g.Page, g.Size = 1, document.Size{Width: 120 * float32(img.Rect.Dx()) / 256, Height: 45 * float32(img.Rect.Dy()) / 96}
		return g
	}
	for name, c := range map[string]struct {
		printed document.Graphic
		want    bool
	}{
		"deeper":                    {deeper("300"), true},
		"deeper, with another fee":  {deeper("800"), false},
		"much deeper":               {stored(t, onPanel(0x30, "300"), 0), false},
		"in a border":               {bordered(5, "300"), true},
		"another fee in a border":   {bordered(5, "800"), false},
		"a border that fits a line": {bordered(12, "300"), false},
	} {
		if got := showsSame(t, original, c.printed); got != c.want {
			t.Errorf("%s: same is %t", name, got)
		}
	}
}

func TestACropThatIsRoundedOtherwiseIsNoChange(t *testing.T) {
	original := stored(t, priceList(t, 10, color.Black, "3,650").SubImage(image.Rect(0, 0, 159, 60)), 0)
	for fee, want := range map[string]bool{"3,650": true, "3.650": false, "3,660": false} {
		if showsSame(t, original, stored(t, priceList(t, 10, color.Black, fee), 0)) != want {
			t.Errorf("%s: same is %t", fee, !want)
		}
	}
}

func TestAStopIsNoCommaInSmallType(t *testing.T) {
	for size := 12; size <= 20; size++ {
		exported := func(fee string) document.Graphic {
			return stored(t, scaledBy(draw.CatmullRom, priceList(t, size, color.Black, fee), 70), 75)
		}
		original := stored(t, priceList(t, size, color.Black, "3,650"), 0)
		if !showsSame(t, original, exported("3,650")) || showsSame(t, original, exported("3.650")) {
			t.Errorf("in type of %d pixels", size)
		}
	}
}

func TestPicturesAreComparedAsShown(t *testing.T) {
	list := priceList(t, 16, color.Black, "300")
	whole, top := stored(t, list, 0), stored(t, list.SubImage(image.Rect(0, 0, 256, 48)), 0)
	with := func(g document.Graphic, change func(*document.Image)) document.Graphic {
		img := *g.Image
		change(&img)
		g.Image = &img
		return g
	}
	cropped := with(whole, func(i *document.Image) { i.Crop = document.Box{Right: 1, Bottom: 0.5} })
	opacity, turned := image.NewGray(list.Rect), image.NewRGBA(image.Rect(0, 0, 96, 256))
	for y := range 96 {
		for x := range 256 {
			opacity.SetGray(x, y, color.Gray{0xFF - list.RGBAAt(x, y).R})
			turned.Set(95-y, x, list.At(x, y))
		}
	}
	masked := with(whole, func(i *document.Image) {
		*i = document.Image{Pixels: []byte{0}, Width: 1, Height: 1, Channels: 1, Mask: &document.Image{Pixels: opacity.Pix, Width: 256, Height: 96, Channels: 1}}
	})
	grey := func(level byte, premultiplied bool) document.Graphic {
		return with(masked, func(i *document.Image) {
			i.Pixels, i.Width, i.Height, i.Premultiplied = slices.Repeat([]byte{level}, len(opacity.Pix)), 256, 96, premultiplied
			for at := 0; premultiplied && at < len(i.Pixels); at++ {
				i.Pixels[at] = byte(int(level) * int(opacity.Pix[at]) / 0xFF)
			}
		})
	}
	broken := with(whole, func(i *document.Image) { i.File = i.File[:len(i.File)/2] })
	for name, c := range map[string]struct {
		a, b document.Graphic
		want bool
	}{
		"cropped in the pixels": {cropped, top, true},
		"a line cropped off":    {cropped, whole, false},
		"all in the mask":       {whole, masked, true},
		"blended with black":    {grey(0xB0, false), grey(0xB0, true), true},
		"turned":                {with(whole, func(i *document.Image) { i.Turn = 90 }), stored(t, turned, 0), true},
		"mirrored":              {with(whole, func(i *document.Image) { i.Mirrored = true }), whole, false},
		"in another colour":     {stored(t, priceList(t, 16, color.RGBA{0xFF, 0, 0, 0xFF}, "300"), 0), stored(t, priceList(t, 16, color.RGBA{0, 0x82, 0, 0xFF}, "300"), 0), false},
		"too coarse to read":    {whole, stored(t, scaledBy(draw.BiLinear, list, 20), 0), false},
		"broken":                {broken, broken, false},
	} {
		if got := showsSame(t, c.a, c.b); got != c.want {
			t.Errorf("%s: same is %t", name, got)
		}
	}
}

func TestPairing(t *testing.T) {
	list := priceList(t, 16, color.Black, "300")
	a, b := stored(t, list, 0), stored(t, priceList(t, 16, color.Black, "900"), 0)
	placed := func(g document.Graphic, page int, top, bottom float32) document.Graphic {
		g.Page, g.Box, g.Size = page, document.Box{Top: top, Right: 120, Bottom: bottom}, document.Size{Width: 120, Height: bottom - top}
		return g
	}
	strip := func(from, to int) document.Graphic {
		return placed(stored(t, list.SubImage(image.Rect(0, from, 256, to)), 0), 1, float32(from)/2, float32(to)/2)
	}
	logo := a
	logo.Flow.Kind = document.Header
	white := image.NewGray(image.Rect(0, 0, 9, 9))
	draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
	type all = []document.Graphic
	for name, c := range map[string]struct {
		word, pdf all
		standing  Standing
		want      string
	}{
		"elsewhere":          {all{a}, all{a}, Apart, "[[0] [0]]"},
		"a second copy":      {all{a}, all{a, a}, Together, "[[] [1]]"},
		"on each page":       {all{logo}, all{a, a, b, a}, Repeated, "[[] [2]]"},
		"swapped in a row":   {all{a, b}, all{b, a}, Together, "[[1] [0]]"},
		"cut into strips":    {all{a}, all{strip(0, 40), strip(40, 96)}, Together, allMatched},
		"a strip is missing": {all{a}, all{strip(0, 30), strip(30, 60)}, Together, "[[0] [0]]"},
		"a blank and a rule": {nil, all{stored(t, white, 0), placed(a, 1, 0, 1)}, Together, allMatched},
	} {
		if got := lone(t.Context(), c.word, c.pdf, func(int, int) Standing { return c.standing }); got != c.want {
			t.Errorf("%s: %s are left", name, got)
		}
	}
}

func TestDecodingIsBounded(t *testing.T) {
	g := stored(t, priceList(t, 12, color.Black, "300"), 75)
	huge := slices.Clone(g.Image.File)
	copy(huge[bytes.Index(huge, []byte{0xFF, 0xC0})+5:], []byte{0xFF, 0xFF, 0xFF, 0xFF})
	if decode(&document.Image{File: huge}) != nil || pixelCount(&document.Image{File: huge}) != 0 {
		t.Error("four thousand million pixels were taken on")
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if got := lone(stopped, []document.Graphic{g}, []document.Graphic{g}, together); got == allMatched {
		t.Error("pictures that were not looked at passed")
	}
}

func TestASmallSquareOfOneColourIsASignal(t *testing.T) {
	square := func(c color.Color, side float32) document.Graphic {
		img := image.NewRGBA(image.Rect(0, 0, 64, 64))
		draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		g := stored(t, img, 0)
		g.Size = document.Size{Width: side, Height: side}
		return g
	}
	green, red := color.RGBA{0, 0xA0, 0, 0xFF}, color.RGBA{0xE0, 0, 0, 0xFF}
	if showsSame(t, square(green, 12), square(red, 12)) || !showsSame(t, square(green, 12), square(green, 12)) {
		t.Error("a signal is not known by its colour")
	}
	if showsSame(t, square(green, 100), square(red, 100)) {
		t.Error("a panel may change its colour")
	}
	if got := lone(t.Context(), []document.Graphic{square(color.White, 12), square(green, 100)}, nil, together); got != allMatched {
		t.Errorf("a blank picture or a panel needs a partner: %s", got)
	}
}

func TestACroppedLetterheadMayBleedOffThePage(t *testing.T) {
	const width, height = 256, 48
	shown := func(page int, right float32) document.Graphic {
		g := stored(t, priceList(t, 10, color.Black, "3,650"), 0)
		g.Image.Crop, g.Page, g.Digest = document.Box{Right: right, Bottom: 0.5}, page, fmt.Sprint(page)
		g.Size, g.Box = document.Size{Width: width * right, Height: height}, document.Box{Left: 600 - width*right, Top: 100, Right: 600, Bottom: 100 + height}
		return g
	}
	for right, want := range map[float32]int{0.95: 0, 0.8: 1} {
		pages := &document.Document{Traits: document.Traits{LaidOut: true}, Pages: []document.Size{{Width: 600, Height: 800}}, Graphics: []document.Graphic{shown(1, right)}}
		if got := Match(t.Context(), [2]*document.Document{{Graphics: []document.Graphic{shown(0, 1)}}, pages}, together).Lone; len(got[1]) != want {
			t.Errorf("with %v of it on the page, %v have no partner", right, got)
		}
	}
}

func TestAClipMayCutOffOnlyBlankPaper(t *testing.T) {
	whole := stored(t, priceList(t, 24, color.Black, "3,650"), 0)
	for crop, want := range map[document.Box]int{
		{Right: 0.88, Bottom: 1}: 0, {Left: 0.05, Top: 0.1, Right: 1, Bottom: 0.85}: 0,
		{Right: 0.78, Bottom: 1}: 1, {Right: 1, Bottom: 0.6}: 1, {Top: 0.3, Right: 1, Bottom: 1}: 1,
	} {
		clipped := whole
		clipped.Image, clipped.Page, clipped.Box = &document.Image{File: whole.Image.File, Crop: crop}, 1, document.Box{Left: 100, Top: 100, Right: 220, Bottom: 145}
		pages := &document.Document{Traits: document.Traits{LaidOut: true}, Pages: []document.Size{{Width: 600, Height: 800}}, Graphics: []document.Graphic{clipped}}
		if got := Match(t.Context(), [2]*document.Document{{Graphics: []document.Graphic{whole}}, pages}, together).Lone; len(got[1]) != want {
			t.Errorf("clipped to %v, %v have no partner", crop, got)
		}
	}
}

func TestATinyPictureMayHaveAnotherRim(t *testing.T) {
	strip := func(fee string, rim color.Color) document.Graphic {
		img := priceList(t, 12, color.Black, fee).SubImage(image.Rect(96, 22, 160, 42)).(*image.RGBA)
		draw.Draw(img, image.Rect(96, 41, 160, 42), image.NewUniform(rim), image.Point{}, draw.Src)
		return stored(t, img, 0)
	}
	for fee, want := range map[string]bool{"3,650": true, "3,850": false} {
		if showsSame(t, strip("3,650", color.White), strip(fee, color.Black)) != want {
			t.Errorf("%s: want the same to be %v", fee, want)
		}
	}
}

func TestAWhiteLogoIsMoreThanABlank(t *testing.T) {
	inWhite := func(fee string) document.Graphic {
		img := priceList(t, 24, color.Black, fee)
		for i := 0; i < len(img.Pix); i += 4 {
			ink := 0xFF - img.Pix[i]
			copy(img.Pix[i:], []byte{ink, ink, ink, ink})
		}
		return stored(t, img, 0)
	}
	own := []document.Graphic{inWhite("35")}
	for want, theirs := range map[string][]document.Graphic{allMatched: {inWhite("35")}, "[[0] [0]]": {inWhite("85")}, "[[0] []]": nil} {
		if got := lone(t.Context(), own, theirs, together); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPictureMayBeScaledButNotToASpeck(t *testing.T) {
	own := stored(t, priceList(t, 12, color.Black, "35"), 0)
	for width, want := range map[float32]string{40: allMatched, 10: "[[0] [0]]"} {
		theirs := own
		theirs.Size = document.Size{Width: width, Height: width * own.Size.Height / own.Size.Width}
		if got := lone(t.Context(), []document.Graphic{own}, []document.Graphic{theirs}, together); got != want {
			t.Errorf("%g points wide: got %s", width, got)
		}
	}
}

func TestABlurUnderAPictureIsItsShadow(t *testing.T) {
	blur := image.NewGray(image.Rect(0, 0, 140, 65))
	for at := range blur.Pix {
		x, y := at%140, at/140
		blur.Pix[at] = uint8(0xFF - 12*min(x, y, 139-x, 64-y, 12))
	}
	coarse := image.NewGray(image.Rect(0, 0, 64, 30))
	for at := range coarse.Pix {
		x, y := at%64, at/64
		coarse.Pix[at] = uint8(0xFF - 40*min(x, y, 63-x, 29-y, 4))
	}
	list := priceList(t, 10, color.Black, "3,650")
	onPage := func(img image.Image, layer int, box document.Box) document.Graphic {
		g := stored(t, img, 0)
		g.Page, g.Layer, g.Box, g.Size = 1, layer, box, document.Size{Width: box.Width(), Height: box.Height()}
		return g
	}
	box := document.Box{Left: 100, Top: 100, Right: 220, Bottom: 145}
	for name, c := range map[string]struct {
		other document.Graphic
		want  string
	}{
		"a blur under it":   {onPage(blur, 0, box.Grown(10)), allMatched},
		"a blur over it":    {onPage(blur, 2, box.Grown(10)), "[[] [1]]"},
		"a far larger blur": {onPage(blur, 0, box.Grown(60)), "[[] [1]]"},
		"a coarse blur":     {onPage(coarse, 0, box.Grown(10)), allMatched},
		"coarse words":      {onPage(scaledBy(draw.CatmullRom, priceList(t, 24, color.Black, "9"), 18), 0, box.Grown(10)), "[[] [1]]"},
		"words under it":    {onPage(priceList(t, 10, color.Black, "9"), 0, box.Grown(10)), "[[] [1]]"},
	} {
		if got := lone(t.Context(), []document.Graphic{stored(t, list, 0)}, []document.Graphic{onPage(list, 1, box), c.other}, together); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
