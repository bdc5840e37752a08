package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const draftPrefix, draftSuffix = ".sojourner-", ".partial"

// Draft is a file that takes its real name only when it is whole and on the disk.
type Draft struct{ *os.File }

// NewDraft creates an empty draft in a folder.
func NewDraft(folder string) (Draft, error) {
	// os.CreateTemp would make a file that only its owner can read.
	file, err := os.OpenFile(filepath.Join(folder, draftPrefix+rand.Text()+draftSuffix), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	return Draft{file}, err
}

// Publish moves the draft to a path in its folder.
func (d Draft) Publish(path string) error {
	if err := errors.Join(d.Sync(), d.Close()); err != nil {
		return err
	}
	if err := os.Rename(d.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Discard removes the draft, unless it was published.
func (d Draft) Discard() {
	_ = d.Close()
	_ = os.Remove(d.Name())
}

// RemoveDrafts removes what a killed process left in a folder.
func RemoveDrafts(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftSuffix) {
			err = errors.Join(err, removeIfPresent(filepath.Join(folder, name)))
		}
	}
	return err
}

func removeIfPresent(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
