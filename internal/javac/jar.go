package javac

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"
)

// digestOf identifies a set of files by their names and contents.
func digestOf(files map[string][]byte) string {
	var summary []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		summary = fmt.Appendf(summary, "%q %x\n", name, xxh3.Hash128(files[name]).Bytes())
	}
	return fmt.Sprintf("%x", xxh3.Hash128(summary).Bytes())
}

// writeJar replaces a jar in one step, so that another process sees the old one or the new.
// The jar's comment is the digest of its files, by which readJar detects damage.
func writeJar(path string, files map[string][]byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-")
	if err != nil {
		return err
	}
	defer removeTemporary(draft.Name())
	if err := errors.Join(pack(draft, files), draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func pack(w io.Writer, files map[string][]byte) error {
	const utf8Names = 1 << 11
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// Sizes go before the data: java.util.zip refuses a stored entry that has them after it.
		data := files[name]
		header := &zip.FileHeader{
			Name: name, Method: zip.Store, Flags: utf8Names, CRC32: crc32.ChecksumIEEE(data),
			CompressedSize64: uint64(len(data)), UncompressedSize64: uint64(len(data)),
		}
		entry, err := archive.CreateRaw(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(data); err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(digestOf(files)), archive.Close())
}

// readJar returns the files of a jar that writeJar wrote, or nil if it is absent or damaged.
func readJar(path string) map[string][]byte {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	files, err := readTree(archive)
	if err != nil || digestOf(files) != archive.Comment {
		return nil
	}
	return files
}
