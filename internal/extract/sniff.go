package extract

import (
	"bytes"

	"chirograph/api"
)

func sniff(data []byte, claimed api.Format) (api.Format, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return api.FormatDOCX, nil
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return api.FormatPDF, nil
	case claimed == api.FormatMarkdown:
		return claimed, nil
	}
	return api.FormatText, nil
}
