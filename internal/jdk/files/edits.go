package files

import (
	"sync"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/vfs"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Edits lists what the present execution of a search has done to the files.
func Edits(c *vm.Call) []vfs.Edit { return worldOf(c).System.(*vfs.Model).Edits() }

// Apply gives an execution that has changed no file the Edits of another.
func Apply(c *vm.Call, edits []vfs.Edit) {
	checkEdits(c, worldOf(c).System.(*vfs.Model).Apply(edits))
}

// Edited returns a reader of the files as some Edits left them, which gives nil for one that is absent.
func Edited(c *vm.Call, edits []vfs.Edit) func(path string) []byte {
	model, err := vfs.NewModel(func(hash.Sum, func()) {}, writeTime)
	checkEdits(c, err)
	checkEdits(c, model.Apply(edits))
	var mutex sync.Mutex
	return func(path string) []byte {
		mutex.Lock()
		defer mutex.Unlock()
		return model.ReadFile(path)
	}
}

func checkEdits(c *vm.Call, err error) {
	if err != nil {
		c.Unsupported("passing a test's files on to its search: " + err.Error())
	}
}
