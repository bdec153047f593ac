package raster

import (
	"os"
	"path/filepath"
	"strconv"
)

// CacheFolder makes a folder to keep compiled PDFium in, or returns "" if there is no safe place.
// What it holds is run as machine code, so it must be this user's alone, and no link.
// It holds nothing of any document.
func CacheFolder() string {
	var places []string
	if own, err := os.UserCacheDir(); err == nil {
		places = append(places, filepath.Join(own, "chirograph", "pdfium"))
	}
	for _, shared := range sharedFolders() {
		places = append(places, filepath.Join(shared, "chirograph-pdfium-"+strconv.Itoa(os.Geteuid())))
	}
	for _, place := range places {
		if os.MkdirAll(place, 0o700) != nil {
			continue
		}
		if folder, err := os.Lstat(place); err == nil && folder.IsDir() && isPrivate(folder) {
			return place
		}
	}
	return ""
}

// clearCache leaves the folder itself, so that nobody else can make one of its name meanwhile.
func clearCache(folder string) {
	entries, _ := os.ReadDir(folder) // what cannot be removed is only found damaged again
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
	}
}
