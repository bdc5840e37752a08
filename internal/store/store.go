// Package store keeps traces in SQLite files. docs/traces.md describes the schema, which users query.
package store

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

const (
	applicationID = 0x536f6a54 // "SojT"
	schemaVersion = 1
)

//go:embed schema.sql
var schema string

var tables = []string{"traces", "args", "threads", "objects", "members", "places", "sources", "source_lines", "events"}

// File is a store that is open for reading, by one goroutine at a time.
type File struct {
	conn *sqlite.Conn
	name string
	size int64
}

// Open opens the store at path, which messages call by name. Once ctx is done, its methods fail with the cause.
func Open(ctx context.Context, path, name string) (*File, error) {
	f := &File{name: text.Escape(name)}
	h, err := readHeader(path)
	switch {
	case err != nil:
		return nil, inputErrorf("cannot read %s: %v.\nName a file that --trace wrote.", f.name, cause(err))
	case !h.isStore:
		return nil, inputErrorf("%s is not a trace store.\nMake one with: sojourner check --trace FILE.db TARGET", f.name)
	case h.version > schemaVersion:
		return nil, inputErrorf("%s has schema version %d, and this Sojourner reads version %d.\nUse a newer Sojourner.", f.name, h.version, schemaVersion)
	case h.version < 1:
		return nil, f.damaged(errors.New("it has no schema version"))
	}
	f.size = h.size
	if f.conn, err = sqlite.OpenReadOnly(ctx, path); err != nil {
		return nil, f.damaged(err)
	}
	if err := f.checkTables(); err != nil {
		f.Close()
		return nil, f.damaged(err)
	}
	return f, nil
}

// Close cannot fail, since nothing was written.
func (f *File) Close() { _ = f.conn.Close() }

// checkTables refuses a view in a table's place, since reading it might never end.
func (f *File) checkTables() error {
	for _, table := range tables {
		found := false
		err := f.each("SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name = '"+table+"'", func(*row) { found = true })
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf("it has no table %s", table)
		}
	}
	return nil
}

type header struct {
	isStore bool
	version int32
	size    int64
}

// readHeader tells what a file is without SQLite, so that it can tell even of a damaged store.
func readHeader(path string) (header, error) {
	const magic, versionAt, applicationAt = "SQLite format 3\x00", 60, 68
	info, err := os.Stat(path)
	if err != nil {
		return header{}, err
	}
	if !info.Mode().IsRegular() {
		return header{}, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return header{}, err
	}
	defer func() { _ = file.Close() }()
	var start [applicationAt + 4]byte
	if _, err := file.ReadAt(start[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return header{}, err
	}
	return header{
		isStore: string(start[:len(magic)]) == magic && binary.BigEndian.Uint32(start[applicationAt:]) == applicationID,
		version: int32(binary.BigEndian.Uint32(start[versionAt:])),
		size:    info.Size(),
	}, nil
}

// damaged blames the file for an error in reading it, unless the reading was stopped.
func (f *File) damaged(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return inputErrorf("%s is damaged: %s.\nRecord it again with --trace.", f.name, text.Escape(err.Error()))
}

func inputErrorf(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// cause strips the operation and the paths from a file error, for messages that name the file already.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
