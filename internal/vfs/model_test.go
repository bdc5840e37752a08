package vfs

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

type history struct {
	sum   hash.Sum
	undos []func()
}

func newModel(t *testing.T) (*Model, *history) {
	h := &history{}
	model, err := NewModel(func(delta hash.Sum, undo func()) { h.sum, h.undos = h.sum.Plus(delta), append(h.undos, undo) }, 0)
	check(t, err)
	return model, h
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func populated(t *testing.T) string {
	root := t.TempDir()
	check(t, os.Mkdir(root+"/a", 0o755), os.WriteFile(root+"/a/b", []byte("inner"), 0o644), os.WriteFile(root+"/b", []byte("outer"), 0o644), os.Symlink("a", root+"/c"))
	return root
}

func write(s System, path string, flags int, offset int64, text string) error {
	file, err := s.Open(path, syscall.O_WRONLY|syscall.O_CREAT|flags, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(file.WriteAt([]byte(text), offset), file.Close())
}

func dump(t *testing.T, s System, path string) string {
	info, err := s.Stat(path, false)
	check(t, err)
	switch {
	case info.Is(syscall.S_IFLNK):
		target, err := s.ReadLink(path)
		check(t, err)
		return "->" + target
	case info.Is(syscall.S_IFDIR):
		names, err := s.List(path)
		check(t, err)
		for i, name := range names {
			names[i] += ":" + dump(t, s, filepath.Join(path, name))
		}
		return fmt.Sprint(names)
	}
	file, err := s.Open(path, syscall.O_RDONLY, 0)
	check(t, err)
	data := make([]byte, info.Size)
	_, err = file.ReadAt(data, 0)
	check(t, err, file.Close())
	return string(data)
}

func randomChange(random *rand.Rand, s System, root string) error {
	name := func() string { return string(rune('a' + random.IntN(3))) }
	path := func() string { return root + "/" + name() + strings.Repeat("/"+name(), random.IntN(2)) }
	switch random.IntN(6) {
	case 0:
		return s.MakeFolder(path(), 0o755)
	case 1:
		return s.Remove(path(), random.IntN(2) == 0)
	case 2:
		return s.Rename(path(), path())
	case 3:
		return s.Symlink(name(), path())
	}
	flags := []int{0, syscall.O_TRUNC, syscall.O_EXCL}[random.IntN(3)]
	return write(s, path(), flags, random.Int64N(3*blockSize), strings.Repeat(name(), random.IntN(2*blockSize)))
}

func TestModelActsAsTheRealSystemAndLeavesItAlone(t *testing.T) {
	for seed := range uint64(40) {
		model, h := newModel(t)
		viewed, changed := populated(t), populated(t)
		original := dump(t, Real{}, viewed)
		one, other := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 0))
		for step := range 40 {
			got, want := randomChange(one, model, viewed), randomChange(other, Real{}, changed)
			if (got == nil) != (want == nil) || dump(t, model, viewed) != dump(t, Real{}, changed) {
				t.Fatalf("seed %d, step %d: the model says %v, and the real system %v", seed, step, got, want)
			}
		}
		for _, undo := range slices.Backward(h.undos) {
			undo()
		}
		if dump(t, Real{}, viewed) != original || dump(t, model, viewed) != original {
			t.Fatalf("seed %d: a change outlived its undoing", seed)
		}
	}
}

func TestSumDependsOnContentsAlone(t *testing.T) {
	root, text := populated(t), strings.Repeat("0123456789", blockSize)
	direct, directHistory := newModel(t)
	check(t, write(direct, root+"/new", 0, 0, text))

	roundabout, h := newModel(t)
	check(t, write(roundabout, root+"/gone", 0, 0, text), write(roundabout, root+"/new", 0, 0, text+text), roundabout.Remove(root+"/gone", false))
	check(t, write(roundabout, root+"/new", syscall.O_TRUNC, 700, text[700:]), write(roundabout, root+"/new", 0, 0, text[:700]))
	check(t, roundabout.Rename(root+"/a", root+"/z"), roundabout.Rename(root+"/z", root+"/a"))
	if h.sum != directHistory.sum {
		t.Error("equal files have different sums")
	}
	if check(t, write(roundabout, root+"/new", 0, 300, "x")); h.sum == directHistory.sum {
		t.Error("different files have equal sums")
	}
}
