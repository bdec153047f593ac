package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteNew makes a file beneath root that appears whole or not at all. Its error is fs.ErrExist if
// anything has the name, a link that leads nowhere included.
func WriteNew(root *os.Root, name string, data []byte) error {
	folder, err := root.OpenRoot(filepath.Dir(name))
	if err != nil {
		return err
	}
	defer folder.Close()
	name, temporary := filepath.Base(name), ".chirograph-"+rand.Text()
	file, err := folder.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer folder.Remove(temporary) //nolint:errcheck // it is gone if it was renamed
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	// Unlike renaming, linking refuses a name that is taken.
	if err = folder.Link(temporary, name); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// A file system without links, such as a network share, can still give the name to only one caller.
	placeholder, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	placeholder.Close()
	if err = folder.Rename(temporary, name); err != nil {
		_ = folder.Remove(name) // the first failure is the one to tell
	}
	return err
}
