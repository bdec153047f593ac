package pdf

import "testing"

func TestAppearanceCoversTheWholePage(t *testing.T) {
	appearance := func(paint string) string {
		return mustRead(t, onePage(shown("(Pay now) Tj"), paint, " strange").bytes()).Unverified[0].Appearance
	}
	if grey := appearance("0.5 g"); grey == "" || grey != appearance("0.5 g") || grey == appearance("1 g") {
		t.Errorf("the appearance %q does not follow the page's content", grey)
	}
}
