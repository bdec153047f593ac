package charset

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func encode(t *testing.T, e encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestUnicodeEncodings(t *testing.T) {
	const text = "{\"合同\": \"é 😀\"}\r\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
		utf32.UTF32(utf32.BigEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		data := encode(t, e, text)
		if got, err := UTF8(data); string(got) != text || err != nil {
			t.Errorf("UTF8 of %v: %q, %v", e, got, err)
		}
		if got, err := io.ReadAll(NewReader(iotest.OneByteReader(bytes.NewReader(data)))); string(got) != text || err != nil {
			t.Errorf("NewReader of %v: %q, %v", e, got, err)
		}
		if got, guessed, err := Decode(data); got != text || guessed != "" || err != nil {
			t.Errorf("Decode of %v: %q, %q, %v", e, got, guessed, err)
		}
	}
}

func TestShortStreams(t *testing.T) {
	for _, text := range []string{"", "1", "12", "123"} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(text))); string(got) != text || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestUTF16WithoutMarkOrASCIIStart(t *testing.T) {
	const text = "合同\n第一条 标的\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		if got, _, err := Decode(encode(t, unicode.UTF16(order, unicode.IgnoreBOM), text)); got != text || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestBrokenInput(t *testing.T) {
	for data, want := range map[string]error{
		"\xFF\xFEa\x00b":                   errCutShort,
		"\xFF\xFEa\x00\x00\xD8b\x00":       errLoneSurrogate,
		"\xFF\xFE\x00\x00\x00\x00\x11\x00": errBadScalar,
		"\x7FELF\x02\x01\x01\x00\x00\x03":  ErrBinary,
		"\x00\x00\x00\x00":                 ErrBinary,
	} {
		if _, _, err := Decode([]byte(data)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", data, err, want)
		}
	}
}

func TestLegacyEncodings(t *testing.T) {
	const (
		english = "The “Buyer” can’t pay – see § 3 – more than £5."
		german  = "Der Käufer muss die Gebühr für größere Schäden übernehmen."
		french  = "Le présent contrat est conclu à Paris et régi par le droit français, dès l’été."
		spanish = "El arrendatario pagará la indemnización del año según la cláusula."
		polish  = "Wykonawca zobowiązuje się zapłacić należność w ciągu pięciu dni, jeśli może."
		czech   = "Kupující je povinen převzít zboží a zaplatit částku včetně daně ve lhůtě."
		russian = "Покупатель обязан оплатить товар в течение десяти дней с момента поставки."
		nihongo = "甲は、乙に対し、本契約に定める代金を支払うものとする。"
	)
	samples := map[string][]string{
		"Windows-1252":      {english, german, french, spanish, "Pay £5.", "café", "Price: 5 €", "A obrigação não será válida.", "Köparen är skyldig på så sätt."},
		"Mac Roman":         {english, german, french, spanish},
		"Windows-1250":      {polish, czech},
		"ISO 8859-2":        {polish},
		"Windows-1254":      {"Alıcı, sözleşme bedelini otuz gün içinde ödemeyi ve değişiklik yapmamayı kabul eder."},
		"Windows-1257":      {"Pirkėjas įsipareigoja sumokėti už prekę per dešimt dienų nuo sąskaitos."},
		"DOS code page 850": {german},
		"Windows-1251":      {russian},
		"KOI8-R":            {russian},
		"DOS code page 866": {russian},
		"Windows-1253":      {"Ο αγοραστής υποχρεούται να καταβάλει το τίμημα εντός δέκα ημερών από την παράδοση."},
		"Windows-1255":      {"הקונה מתחייב לשלם את התמורה בתוך עשרה ימים ממועד המסירה."},
		"Windows-1256":      {"يلتزم المشتري بدفع الثمن خلال عشرة أيام من تاريخ التسليم."},
		"Windows-874":       {"ผู้ซื้อตกลงชำระราคาสินค้าภายในสิบวันนับแต่วันที่ได้รับมอบ"},
		"GB18030":           {"甲方应当在本合同签订之日起十日内向乙方支付价款。"},
		"Big5":              {"甲方應於本合約簽訂之日起十日內向乙方支付價款。"},
		"Shift JIS":         {nihongo},
		"EUC-JP":            {nihongo},
		"EUC-KR":            {"매수인은 계약 체결일로부터 십일 이내에 대금을 지급하여야 한다."},
	}
	for _, l := range legacies {
		if len(samples[l.name]) == 0 {
			t.Errorf("no sample in %s", l.name)
		}
		for _, text := range samples[l.name] {
			if got, guessed, err := Decode(encode(t, l.encoding, text)); got != text || guessed == "" || err != nil {
				t.Errorf("%s read as %s: %q, %v", l.name, guessed, got, err)
			}
		}
	}
}

func TestLegacyTextPastedIntoUTF8(t *testing.T) {
	if got, guessed, _ := Decode([]byte("“Fee” is \xA35")); got != "“Fee” is £5" || guessed == "" {
		t.Errorf("read as %q: %q", guessed, got)
	}
}

func TestNoTwoBytesDecodeAlike(t *testing.T) {
	seen := map[string]int{}
	for b := 0x80; b <= 0xFF; b++ {
		got, _, err := Decode(append([]byte("The \x93Fee\x94 isn\x92t \x93due\x94 in \x93caf\xE9s\x94: "), byte(b), '5'))
		if earlier, clash := seen[got]; clash || err != nil {
			t.Errorf("%#x and %#x give %q, %v", earlier, b, got, err)
		}
		seen[got] = b
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a", "\xFF\xFEa\x00", "\x00a\xD8\x3D\xDE\x00", "caf\xE9", "\xBC\xD7\xB7\xBD"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _, err := Decode(data); err == nil && !utf8.ValidString(text) {
			t.Fatalf("not UTF-8: %q", text)
		}
		whole, wholeErr := UTF8(data)
		streamed, streamErr := io.ReadAll(NewReader(bytes.NewReader(data)))
		if (wholeErr == nil) != (streamErr == nil) || wholeErr == nil && !bytes.HasSuffix(streamed, whole) {
			t.Fatalf("whole: %q, %v; streamed: %q, %v", whole, wholeErr, streamed, streamErr)
		}
	})
}
