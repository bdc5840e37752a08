package workbench

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

const mostEntries, largestScript = 50_000, 1 << 20

// scriptKinds are the only files whose text a request can name.
var scriptKinds = []string{".jpf", ".es", ".star"}

type listing struct {
	Folder  string   `json:"folder"`
	Target  string   `json:"target"`
	Targets []string `json:"targets"`
	Scripts []string `json:"scripts"`
	Stores  []string `json:"stores"`
}

func (s *Server) listFolder(context.Context, struct{}) (any, error) {
	l, entries := listing{Target: s.config.Target, Targets: []string{}, Scripts: []string{}, Stores: []string{}}, 0
	l.Folder, _ = os.Getwd() // it is only shown
	err := fs.WalkDir(s.folder.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch kind := path.Ext(name); {
		case err != nil: // a folder that cannot be read has nothing to offer
		case entries == mostEntries:
			return fs.SkipAll
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case kind == ".db":
			l.Stores = append(l.Stores, name)
		case kind == ".jpf":
			l.Targets, l.Scripts = append(l.Targets, name), append(l.Scripts, name)
		case slices.Contains(scriptKinds, kind):
			l.Scripts = append(l.Scripts, name)
		case kind == ".java" && s.mayRun(name):
			l.Targets = append(l.Targets, name)
		}
		entries++
		return nil
	})
	return l, err
}

func (s *Server) mayRun(source string) bool {
	data, _ := s.readSmall(source)
	return bytes.Contains(data, []byte("void main(")) || bytes.Contains(data, []byte("gov.nasa.jpf.sc."))
}

func (s *Server) readSmall(name string) ([]byte, error) {
	if info, err := s.folder.Lstat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > largestScript {
		return nil, mistake("%s is a link, a folder, or over a megabyte.", name)
	}
	return s.folder.ReadFile(name)
}

type script struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Version is a digest of the file as it was read, or "" if there was none.
	Version string `json:"version"`
}

func (s *Server) readScript(_ context.Context, request script) (any, error) {
	return s.script(request.Path)
}

func (s *Server) script(name string) (script, error) {
	if !slices.Contains(scriptKinds, path.Ext(name)) {
		return script{}, mistake("Only files that end in %s can be edited here.", strings.Join(scriptKinds, ", "))
	}
	switch data, err := s.readSmall(name); {
	case errors.Is(err, fs.ErrNotExist):
		return script{Path: name}, nil
	case err != nil:
		return script{}, mistake("Cannot read %s under the workbench's folder: %v", name, err)
	case !utf8.Valid(data):
		return script{}, mistake("%s is not in UTF-8, so editing it here would damage it.", name)
	default:
		return script{name, string(data), fmt.Sprintf("%x", sha256.Sum256(data))}, nil
	}
}

// writeScript replaces a file in one step, unless something else has changed it. It keeps the file's line ends.
func (s *Server) writeScript(_ context.Context, request script) (any, error) {
	old, err := s.script(request.Path)
	switch {
	case err != nil:
		return nil, err
	case old.Version != request.Version:
		return nil, mistake("%s has changed since it was opened. Copy your text, and open it again.", request.Path)
	case len(request.Text) > largestScript/2:
		return nil, mistake("A script of over half a megabyte cannot be saved here.")
	case strings.Contains(old.Text, "\r\n"):
		request.Text = strings.ReplaceAll(strings.ReplaceAll(request.Text, "\r\n", "\n"), "\n", "\r\n")
	}
	mode, draft := fs.FileMode(0o644), path.Join(path.Dir(request.Path), ".sojourner-"+rand.Text())
	if info, err := s.folder.Stat(request.Path); err == nil {
		mode = info.Mode().Perm()
	}
	if err = s.folder.WriteFile(draft, []byte(request.Text), mode); err == nil {
		err = s.folder.Rename(draft, request.Path)
	}
	if err != nil {
		_ = s.folder.Remove(draft) // it may never have been made
		return nil, mistake("Cannot write %s: %v", request.Path, err)
	}
	return s.script(request.Path)
}
