package service

import (
	"archive/zip"
	"bytes"
	"strings"

	"chirograph/internal/document"
)

const decodingCost = 1

func readingCost(data []byte) int64 {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return int64(len(data))
	}
	var unpacked uint64
	for _, part := range archive.File {
		if !strings.Contains(part.Name, "/media/") {
			unpacked += min(part.UncompressedSize64, 256<<20)
		}
	}
	return int64(min(unpacked, 256<<20))
}

func comparingCost(doc *document.Document) int64 {
	return 200 * int64(len(doc.Lines))
}
