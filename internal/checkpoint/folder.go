// Package checkpoint keeps a search in a folder: one manifest, which is replaced in one step, and the runs of visited
// states that it names, which never change. docs/checkpoints.md describes the format, which is released.
package checkpoint

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/sojourner-mc/sojourner/internal/classpath"
	"github.com/sojourner-mc/sojourner/internal/engine"
	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// Folder is an engine.Keeper, and the vfs.Gate of its program.
type Folder struct {
	inputs
	// Every, if not 0, is the time between checkpoints.
	Every time.Duration

	name    string
	binding Binding
	say     func(string)
	root    *os.Root
	lock    *os.File
	// saved is the manifest on disk, or nil, and latest its search unless that has proved not to fit.
	saved  *manifest
	latest *engine.Checkpoint
	// used holds the files that the pass has.
	used    map[string]bool
	began   time.Time
	cost    time.Duration
	failing bool
}

// ours matches the only files that are ever removed, but for the manifest.
var ours = regexp.MustCompile(`^states-[A-Z2-7]{26}$`)

func mistake(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}

// Open takes a folder for a search, and changes nothing in one that it refuses. say is given news for the user.
func Open(name string, binding Binding, classes *classpath.Path, say func(string)) (_ *Folder, err error) {
	f := &Folder{inputs: inputs{read: map[string]string{}}, name: text.Escape(name), binding: binding, say: say, used: map[string]bool{}, began: time.Now()}
	if err = os.MkdirAll(name, 0o755); err == nil {
		f.root, err = os.OpenRoot(name)
	}
	if err != nil {
		return nil, mistake("cannot use %s for checkpoints: %v.\nGive --checkpoint a folder that can be written.", f.name, err)
	}
	defer func() {
		if err != nil {
			f.release()
		}
	}()
	if f.lock, err = f.root.Open("."); err == nil {
		err = syscall.Flock(int(f.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	}
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, mistake("another search is using the checkpoint folder %s.\nStop that one, or give this one a folder of its own.", f.name)
	} else if err != nil {
		return nil, mistake("cannot lock the checkpoint folder %s: %v.\nUse one on a local disk.", f.name, err)
	}
	if err := f.load(classes); err != nil {
		return nil, err
	}
	trial, _, err := f.Create()
	if err != nil {
		return nil, mistake("cannot write in the checkpoint folder %s: %v.\nMake room, or name another.", f.name, err)
	}
	clear(f.used)
	_ = trial.Close() // nothing was written
	f.sweep()
	return f, nil
}

func (f *Folder) load(classes *classpath.Path) error {
	data, err := f.root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		f.saved, err = decode(data)
	}
	if err == nil {
		if why := f.saved.difference(f.binding, classes); why != "" {
			return mistake("the checkpoint in %s is of another search: %s.\nName another folder, or delete that one to begin again.", f.name, text.Escape(why))
		}
		for _, run := range f.saved.Search.Snapshot.Runs {
			err = errors.Join(err, run.Verify(f))
		}
	}
	if errors.Is(err, errNewer) {
		return mistake("cannot read the checkpoint in %s: %v.\nUpgrade Sojourner, or name another folder.", f.name, err)
	} else if err != nil {
		return mistake("the checkpoint in %s is damaged: %s.\nRestore it, name another folder, or delete that one to begin again.", f.name, text.Escape(err.Error()))
	}
	f.latest, f.environment = &f.saved.Search, f.saved.Environment
	maps.Copy(f.read, f.saved.Read)
	if assumed := &f.latest.Knowledge.Assumptions; f.environment != "" && f.environment != stampEnvironment() {
		*assumed = append(*assumed, "The environment variables that the program reads were the same each time that the search resumed; others were not.")
	}
	if f.saved.Binding.Build != f.binding.Build {
		f.latest.Knowledge.Assumptions = append(f.latest.Knowledge.Assumptions, "Part of the search was done by another build of Sojourner, whose open states were the same as this one's.")
	}
	return nil
}

// Latest implements engine.Keeper.
func (f *Folder) Latest() *engine.Checkpoint { return f.latest }

// Resumed implements engine.Keeper.
func (f *Folder) Resumed(fitted bool) {
	if fitted {
		f.say(fmt.Sprintf("The search resumes from the checkpoint in %s, at %s states.", f.name, humanize.Comma(int64(f.latest.Snapshot.States))))
	} else {
		f.say("The checkpoint in " + f.name + " has states that this build of Sojourner does not reach, so the search begins again.")
	}
	f.latest = nil
}

// Create implements search.Files.
func (f *Folder) Create() (*os.File, string, error) {
	name := "states-" + rand.Text()
	f.used[name] = true
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	return file, name, err
}

// Open implements search.Files.
func (f *Folder) Open(name string) (*os.File, error) {
	f.used[name] = true
	return f.root.Open(name)
}

// Drop implements search.Files.
func (f *Folder) Drop(name string) {
	delete(f.used, name)
	f.sweep()
}

// sweep leaves what it cannot remove for the next time.
func (f *Folder) sweep() {
	entries, _ := fs.ReadDir(f.root.FS(), ".")
	for _, entry := range entries {
		name := entry.Name()
		if ours.MatchString(name) && !f.used[name] && (f.saved == nil || !slices.ContainsFunc(f.saved.Search.Snapshot.Runs, func(r search.Run) bool { return r.Name == name })) {
			_ = f.root.Remove(name)
		}
	}
}

// Due implements engine.Keeper. By default, checkpoints grow rarer until there is one a minute, and never take over a twentieth of the time.
func (f *Folder) Due() time.Duration {
	if f.Every != 0 {
		return f.Every
	}
	return max(min(time.Since(f.began), time.Minute), time.Second, 20*f.cost)
}

// Save implements engine.Keeper.
func (f *Folder) Save(take func() (*engine.Checkpoint, error)) {
	began := time.Now()
	search, err := take()
	if err == nil {
		err = f.write(&manifest{f.binding, f.read, f.environment, *search})
		f.Drop(search.Snapshot.Runs[len(search.Snapshot.Runs)-1].Name)
	}
	if err != nil && !f.failing {
		f.say(fmt.Sprintf("Cannot save a checkpoint in %s: %s. The last one stays, and the search goes on.", f.name, text.Escape(err.Error())))
	}
	f.cost, f.failing = time.Since(began), err != nil
}

func (f *Folder) write(m *manifest) error {
	data, err := m.encode()
	if err != nil {
		return err
	}
	draft, name, err := f.Create()
	defer f.Drop(name)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close(), f.lock.Sync()); err == nil {
		err = f.root.Rename(name, manifestName)
	}
	if err != nil {
		return err
	}
	f.saved = m
	return f.lock.Sync() // the old runs go only once the new name is on the disk
}

// Close removes the checkpoint of a search that has ended, and says how to go on with one that has not.
func (f *Folder) Close(ended bool) {
	if ended && f.root.Remove(manifestName) == nil {
		f.saved = nil
	} else if f.saved != nil {
		f.say(fmt.Sprintf("The checkpoint in %s has %s states. Run the same command to resume.", f.name, humanize.Comma(int64(f.saved.Search.Snapshot.States))))
	}
	clear(f.used)
	f.sweep()
	f.release()
}

func (f *Folder) release() { _, _ = f.lock.Close(), f.root.Close() } // they were only read
