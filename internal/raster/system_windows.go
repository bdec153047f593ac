package raster

import "io/fs"

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func release([]byte) {}

// isPrivate holds for all that is in the user's own cache folder.
func isPrivate(fs.FileInfo) bool { return true }

func sharedFolders() []string { return nil }
