package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/cache"
	"github.com/sojourner-mc/sojourner/internal/engine"
)

const mostShippedFiles, mostShippedBytes = 100_000, 512 << 20

// bundle is a program, with the files of its class path.
type bundle struct {
	Main       string
	Args       []string
	Properties map[string]string
	// Entries and the paths of Files are relative, and slash-separated.
	Entries []string
	Files   []shipped
	// Withheld names what the working folder has beside its classes. That is on the class path by default, and may hold anything.
	Withheld []string
}

type shipped struct {
	Path   string
	Data   []byte
	Folder bool
}

func bundleOf(p engine.Program) (*bundle, error) {
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	b := &bundle{Main: p.Main, Args: p.Args, Properties: map[string]string{"user.dir": here, "user.home": home, "user.name": filepath.Base(home)}}
	maps.Copy(b.Properties, p.Properties)
	size := int64(0)
	var add func(real, name string, onlyClasses bool) error
	add = func(real, name string, onlyClasses bool) error {
		info, err := os.Stat(real)
		switch hidden := strings.HasPrefix(path.Base(name), "."); {
		case len(b.Files)+len(b.Withheld) == mostShippedFiles:
			return fmt.Errorf("it has over %d files", mostShippedFiles)
		case err != nil || !info.IsDir() && !info.Mode().IsRegular() || onlyClasses && (hidden || !info.IsDir() && path.Ext(name) != ".class"):
			b.Withheld = append(b.Withheld, name)
			return nil
		case info.IsDir():
			b.Files = append(b.Files, shipped{Path: name, Folder: true})
			entries, err := os.ReadDir(real)
			for i := 0; i < len(entries) && err == nil; i++ {
				err = add(filepath.Join(real, entries[i].Name()), name+"/"+entries[i].Name(), onlyClasses)
			}
			return err
		}
		if size += info.Size(); size > mostShippedBytes {
			return fmt.Errorf("it has over %d MiB", mostShippedBytes>>20)
		}
		data, err := os.ReadFile(real)
		b.Files = append(b.Files, shipped{Path: name, Data: data})
		return err
	}
	for i, source := range p.Path.Sources() {
		b.Entries = append(b.Entries, strconv.Itoa(i)+filepath.Ext(source))
		if err := add(source, b.Entries[i], source == here); err != nil {
			return nil, mistake("cannot ship the class path, at %s: %v.\nGive --classpath just the folders and jars that the program needs.", source, err)
		}
	}
	return b, nil
}

// unpack names the folder after its content, so that workers with the same cache see the same paths.
func (b *bundle) unpack() (folder string, err error) {
	root, err := cache.Root()
	if err != nil {
		return "", err
	}
	root = filepath.Join(root, "shipped")
	sum := xxh3.New()
	for _, file := range b.Files {
		_, _ = fmt.Fprintf(sum, "%q %x\n", file.Path, xxh3.Hash128(file.Data).Bytes()) // a hash takes everything
	}
	folder = filepath.Join(root, fmt.Sprintf("%x", sum.Sum128().Bytes()))
	if os.Chtimes(folder, time.Time{}, time.Now()) != nil {
		err = b.write(root, folder)
	}
	const keptFor = 30 * 24 * time.Hour
	others, _ := os.ReadDir(root)
	for _, other := range others {
		if info, err := other.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Join(root, other.Name())) // or else the next time
		}
	}
	resolved, resolveErr := filepath.EvalSymlinks(folder)
	return resolved, cmp.Or(err, resolveErr)
}

func (b *bundle) write(parent, folder string) error {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(parent, "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }() // it has most likely been renamed
	root, err := os.OpenRoot(draft)
	if err != nil {
		return err
	}
	for i := 0; i < len(b.Files) && err == nil; i++ {
		if file := b.Files[i]; file.Folder {
			err = root.Mkdir(file.Path, 0o700)
		} else {
			err = root.WriteFile(file.Path, file.Data, 0o600)
		}
	}
	if err = errors.Join(err, root.Close()); err != nil {
		return err
	} else if err = os.Rename(draft, folder); errors.Is(err, fs.ErrExist) { // another worker was first
		return nil
	}
	return err
}

// classPath has only what lies in the folder.
func (b *bundle) classPath(folder string) (string, error) {
	if slices.ContainsFunc(b.Entries, func(entry string) bool { return !filepath.IsLocal(entry) || strings.ContainsAny(entry, ":*") }) {
		return "", errors.New("the shipped class path leads out of its folder")
	}
	var entries []string
	for _, entry := range b.Entries {
		entries = append(entries, filepath.Join(folder, entry))
	}
	return cmp.Or(strings.Join(entries, string(os.PathListSeparator)), folder), nil
}
