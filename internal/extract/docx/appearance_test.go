package docx

import "testing"

func TestAppearanceCoversAllThatIsShown(t *testing.T) {
	const chunk = `<altChunk r:id="chunk"/>`
	appearance := func(body string, files parts) string { return read(t, body, files).Unverified[0].Appearance }
	once := appearance(plain("a")+chunk+plain("b"), parts{"chunk": "one"})
	if once == "" || once != appearance(plain("a")+chunk+plain("c"), parts{"chunk": "one"}) {
		t.Errorf("the same embedded document has the appearance %q only once", once)
	}
	if once == appearance(plain("a")+chunk+plain("b"), parts{"chunk": "two"}) || once == appearance(plain("a")+chunk+plain("b")+chunk, parts{"chunk": "one"}) {
		t.Error("another document, or a second copy, has the same appearance")
	}
	if got := appearance(p("", `<x:wrap r:id="chunk">`+r("", "a")+"</x:wrap>"), parts{"chunk": "one"}); got != "" {
		t.Errorf("markup that names a file has the appearance %q", got)
	}
}
