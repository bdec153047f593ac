package extract

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/charset"
)

// headSize is how far into a file a PDF's header may lie, and as far as any other sign is sought.
const headSize = 1024

const compoundFile = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

const (
	sendSupported = "send a Word (.docx), PDF, Markdown or text file"
	saveAsWord    = "save it as .docx or PDF"
	sendText      = "send the document itself, or a PDF with a text layer"
	setOCR        = "send the document itself, or set ocr (--ocr) to read a scan"
	sendAttached  = "send the attached document"
	sendUnpacked  = "unpack it and send the document"
)

// foreign is a kind of file that is recognised only to be refused by name.
type foreign struct {
	sign         *regexp.Regexp
	name, remedy string
}

// The signs are matched against a file's first bytes, each taken as the character of its value.
var foreignKinds = []foreign{
	{regexp.MustCompile(`^\s*\{\\rtf`), "an RTF document", saveAsWord},
	{regexp.MustCompile(`^version https://(git-lfs|hawser)\.github\.com/spec/`), "a Git LFS pointer", "run git lfs pull and send the file that it points to"},
	{regexp.MustCompile(`^(\.\./|\.git|/)\S*annex/objects/`), "a git-annex pointer", "run git annex get and send the file that it points to"},
	{regexp.MustCompile(`^\x89PNG\r\n`), "a PNG image", setOCR},
	{regexp.MustCompile(`^\xFF\xD8\xFF`), "a JPEG image", setOCR},
	{regexp.MustCompile(`^GIF8[79]a`), "a GIF image", sendText},
	{regexp.MustCompile(`^(II\*\x00|MM\x00\*)`), "a TIFF image", setOCR},
	{regexp.MustCompile(`(?s)^(RIFF....WEBP|BM....\x00\x00\x00\x00|\x00\x00..ftyp)`), "an image or a video", sendText},
	{regexp.MustCompile(`^(\x1F\x8B|BZh\d1AY|\xFD7zXZ|7z\xBC\xAF|Rar!\x1A|\x28\xB5\x2F\xFD)`), "a compressed archive", sendUnpacked},
	{regexp.MustCompile(`^\xFFWPC`), "a WordPerfect document", saveAsWord},
	{regexp.MustCompile(`^%!PS`), "a PostScript file", "convert it to PDF"},
	{regexp.MustCompile(`^\x00\x05\x16\x07`), "a macOS resource file (._NAME)", "send the file whose name lacks the ._"},
	{regexp.MustCompile(`(?is)^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype\s+html|html[\s>])`), "an HTML page", saveAsWord},
	{regexp.MustCompile(`^\s*<\?xml\s`), "an XML file, such as Word 2003 XML or flat OpenDocument", saveAsWord},
	// A notice may start with From, To and Subject too, but has none of these headers.
	{regexp.MustCompile(`(?i)^(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*(MIME-Version:|Message-ID: *<|Return-Path:|Delivered-To:|DKIM-Signature:|Received: (from|by) \S+\.\w+\s)`), "an e-mail or web archive", sendAttached},
	{regexp.MustCompile(`^(data:[\w./+-]+;base64,)?(UEsDB|JVBERi0)[\w+/]{20}`), "a document that is still encoded as base64", "send it, encoded once, as content_base64"},
}

var mailName = regexp.MustCompile(`(?i)\.(emlx?|msg|mbox)$`)

// compoundKinds tells Microsoft's older container by the names of its streams.
var compoundKinds = []struct{ stream, name, remedy string }{
	{"EncryptedPackage", "a password-protected Office document", "remove the password and send it again"},
	{"__substg1.0_", "an Outlook message", sendAttached},
	{"WordDocument", "a legacy .doc Word file", saveAsWord},
	{"Workbook", "a legacy .xls spreadsheet", sendSupported},
	{"PowerPoint Document", "a legacy .ppt presentation", sendSupported},
}

func unsupported(name, remedy string) error {
	return api.Errorf(api.InputMalformed, "the file is %s, which is not supported; %s", name, remedy)
}

// sniff returns the format that a file is to be read as.
func sniff(in Input, claimed api.Format) (api.Format, error) {
	data := in.Data
	head := data[:min(len(data), headSize)]
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		return api.FormatDOCX, nil
	case bytes.HasPrefix(head, []byte(compoundFile)):
		return "", compoundError(data)
	case isPDF(data, head, claimed):
		return api.FormatPDF, nil
	}
	start := asCharacters(head)
	for _, kind := range foreignKinds {
		if kind.sign.MatchString(start) {
			return "", unsupported(kind.name, kind.remedy)
		}
	}
	switch {
	case claimed == "" && mailName.MatchString(in.Name):
		return "", unsupported("an e-mail", sendAttached)
	case claimed == api.FormatMarkdown:
		return claimed, nil
	case claimed != api.FormatDOCX && claimed != api.FormatPDF:
		return api.FormatText, nil
	case len(bytes.TrimSpace(data)) == 0:
		return "", api.Errorf(api.InputMalformed, "the file is empty; get a fresh copy")
	case claimed == api.FormatDOCX && bytes.Contains(head, []byte("PK\x03\x04")):
		return claimed, nil
	}
	if _, err := in.text(); err != nil || len(data) < len("%PDF-") {
		return "", api.Errorf(api.InputMalformed, "the file is given as %s, but is damaged or is other binary data; get a fresh copy", claimed)
	}
	return api.FormatText, nil
}

// IsImage reports whether a file is PNG, JPEG or TIFF.
func IsImage(data []byte) bool {
	return slices.ContainsFunc([]string{"\x89PNG\r\n", "\xFF\xD8\xFF", "II*\x00", "MM\x00*"}, func(sign string) bool {
		return bytes.HasPrefix(data, []byte(sign))
	})
}

// isPDF allows junk before the header, but not a text that only mentions one.
func isPDF(data, head []byte, claimed api.Format) bool {
	at := bytes.Index(head, []byte("%PDF-"))
	return at == 0 || at > 0 && (claimed == api.FormatPDF || bytes.Contains(data, []byte("endobj")))
}

// isBinary reports whether more than one in fifty of the first bytes is a code that no text has.
func isBinary(data []byte) bool {
	sample, controls := data[:min(len(data), 4*headSize)], 0
	for _, b := range sample {
		if b < '\t' || b > '\r' && b < 0x1B {
			controls++
		}
	}
	return controls*50 > len(sample)
}

func asCharacters(head []byte) string {
	if decoded, err := charset.UTF8(head); err == nil {
		head = decoded
	}
	var text strings.Builder
	for _, b := range head {
		text.WriteRune(rune(b))
	}
	return text.String()
}

func compoundError(data []byte) error {
	for _, kind := range compoundKinds {
		inUTF16 := strings.Join(strings.Split(kind.stream, ""), "\x00")
		if bytes.Contains(data, []byte(inUTF16)) {
			return unsupported(kind.name, kind.remedy)
		}
	}
	return unsupported("a legacy .doc or other old Office file", saveAsWord)
}
