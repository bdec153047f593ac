package sheet

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"chirograph/internal/extract/ocr/scantest"
)

// printed has 8 lines of 30 hollow letters, of which a third are tall, at 3 pixels to the point.
func printed() *image.Gray {
	page, random := image.NewGray(image.Rect(0, 0, 700, 560)), rand.New(rand.NewPCG(1, 1))
	fill(page, page.Rect, 255)
	for i := range 8 * 30 {
		left, foot := 80+18*(i%30), 100+44*(i/30)
		letter := image.Rect(left, foot-15-8*(random.IntN(3)/2), left+14, foot)
		fill(page, letter, 0)
		fill(page, letter.Inset(3), 255)
	}
	return page
}

func TestAPageIsSetUprightAndLevel(t *testing.T) {
	for quarters, skew := range []float64{2, -1, 4, 0.5} {
		got := Prepare(scantest.Scanned(printed(), 90*float64(quarters)+skew), 3, 0)
		if got.Quarters != quarters || math.Abs(got.Skew*180/math.Pi-skew) > 0.2 || len(got.Ink) != 8*30 || len(got.Rules) > 0 {
			t.Errorf("%d quarters and %v°: got %d and %.3f radians, %d pieces of ink and rules %v", quarters, skew, got.Quarters, got.Skew, len(got.Ink), got.Rules)
		}
	}
}

func TestARaggedRuleIsTakenOutAndLettersStay(t *testing.T) {
	page := printed()
	for along := 80; along < 440; along += 20 {
		fill(page, image.Rect(along, 470+along/20%2, along+18, 472+along/20%2), 0)
		fill(page, image.Rect(60+along/20%2, along, 62+along/20%2, along+18), 0)
	}
	if got := Prepare(page, 3, 0); len(got.Rules) != 2 || len(got.Ink) != 8*30 {
		t.Errorf("got %d pieces of ink, and the rules %v", len(got.Ink), got.Rules)
	}
}
