package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
)

// CheckDestination refuses a path that Write would refuse, and leaves nothing behind.
func CheckDestination(path string) error {
	draft, _, err := draftFor(path)
	if err == nil {
		draft.Discard()
	}
	return err
}

// Receive is Write for a store that comes as bytes, from a source that messages call by name.
func Receive(ctx context.Context, path, name string, send func(io.Writer) error) error {
	return replace(path, func(draft Draft) error {
		if err := send(draft); err != nil {
			return err
		}
		file, err := Open(ctx, draft.Name(), name)
		if err == nil {
			file.Close()
		}
		return err
	})
}

func replace(path string, fill func(Draft) error) error {
	draft, target, err := draftFor(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := fill(draft); err != nil {
		return err
	}
	for _, journal := range sqlite.Journals(target) { // SQLite would apply the old file's changes to the new one
		if err := removeIfPresent(journal); err != nil {
			return unwritable(journal, err)
		}
	}
	if err := draft.Publish(target); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// draftFor starts a draft beside the target: the file that path names, or links to.
func draftFor(path string) (draft Draft, target string, err error) {
	switch h, err := readHeader(path); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return Draft{}, "", unwritable(path, err)
	case h.size > 0 && !h.isStore:
		return Draft{}, "", inputErrorf("%s is not a trace store, so it will not be overwritten.\nName another file, such as found.db.", path)
	}
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	if draft, err = NewDraft(filepath.Dir(target)); err != nil {
		return Draft{}, "", unwritable(path, err)
	}
	return draft, target, nil
}

func unwritable(path string, err error) error {
	return inputErrorf("cannot write %s: %v.\nName a file in a folder that exists, can be written and has room.", path, cause(err))
}
