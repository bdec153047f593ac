package raster

import (
	"os"
	"path/filepath"
	"strconv"
)

// CachePlaces lists where compiled PDFium may be kept, the best first. It holds nothing of any document.
func CachePlaces() (places []string) {
	if own, err := os.UserCacheDir(); err == nil {
		places = append(places, filepath.Join(own, "chirograph", "pdfium"))
	}
	for _, shared := range sharedFolders() {
		places = append(places, filepath.Join(shared, "chirograph-pdfium-"+strconv.Itoa(os.Geteuid())))
	}
	return places
}

// privateFolder makes a place, and reports whether it is this user's alone and no link, since what it holds is run as machine code.
// It is asked before each use: a temporary folder may be cleared away while a server runs, and made again by someone else.
func privateFolder(place string) bool {
	if os.MkdirAll(place, 0o700) != nil {
		return false
	}
	folder, err := os.Lstat(place)
	return err == nil && folder.IsDir() && isPrivate(folder)
}

// cacheFolder picks the first place that is private and can be written to, or returns "".
func cacheFolder(places []string) string {
	for _, place := range places {
		if !privateFolder(place) {
			continue
		}
		if probe, err := os.MkdirTemp(place, "probe"); err == nil {
			_ = os.Remove(probe) // it is empty, and does no harm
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
