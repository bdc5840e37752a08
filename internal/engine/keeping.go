package engine

import (
	"errors"
	"maps"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sojourner-mc/sojourner/internal/search"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Checkpoint is a search between two transitions.
type Checkpoint struct {
	// Asked is that of the options, which grows as classes are loaded.
	Asked        map[string]string
	Premises     Premises
	Knowledge    Knowledge
	Snapshot     search.Snapshot
	Instructions uint64
}

// Keeper stores a search's checkpoints, and the visited states that do not fit in memory.
type Keeper interface {
	search.Files
	// Latest is nil if there is none.
	Latest() *Checkpoint
	// Save takes the place of the latest, if it can. Either way the search goes on.
	Save(func() (*Checkpoint, error))
	// Due is the time until the next is wanted.
	Due() time.Duration
	// Resumed is told whether the latest fitted this build's states. If not, the search begins again.
	Resumed(fitted bool)
}

// stopGrace is how long a stopped search may take to end its transitions, before they are cut short and nothing is saved.
const stopGrace = 5 * time.Second

// growThrifty gives the visited set the room that Go's garbage had.
var growThrifty = sync.OnceFunc(func() {
	debug.SetGCPercent(15)
	debug.FreeOSMemory()
})

// errMisfit reports that a checkpoint's paths do not lead to the states that it says.
var errMisfit = errors.New("the checkpoint does not fit")

// resume takes up the latest checkpoint, unless it was made before a class asked for another check.
func (c *check) resume() {
	saved := c.options.Keeper.Latest()
	if saved == nil {
		return
	}
	if c.noticeAll(saved.Knowledge.Classes); !maps.Equal(saved.Asked, c.options.Asked) {
		return
	}
	if c.assume(saved.Premises) != nil {
		c.fail(errMisfit)
		return
	}
	c.know(saved.Knowledge)
	c.passes.Add(-1)
	c.instructions.Store(saved.Instructions)
	c.resumed = &saved.Snapshot
}

// searchKeeping is a depth-first pass that is saved at its start, at intervals, and when it is stopped.
func (c *check) searchKeeping(pass *search.Pass, system search.System) (complete bool) {
	keeper := c.options.Keeper
	if c.honoured&vm.Paths != 0 {
		c.fail(refuse("--checkpoint", countsPaths))
		return false
	}
	timer := time.AfterFunc(keeper.Due(), pass.Pause)
	defer timer.Stop()
	pass.Files, pass.Resumed, c.resumed = keeper, c.resumed, nil
	pass.MayGrow = func(bytes uint64) bool {
		bytes += c.options.MemoryLimit / 8 // the stack and Go's heap grow too
		if c.mayGrow(bytes) {
			return true
		}
		growThrifty()
		return c.mayGrow(bytes)
	}
	pass.Paused = func() {
		if !c.table.Stale() { // or else this pass is of no use
			keeper.Save(func() (*Checkpoint, error) { return c.checkpoint(pass) })
		}
		if timer.Reset(keeper.Due()); c.stopped.Load() {
			c.passOver.Store(true)
		}
	}
	if pass.Resumed == nil {
		pass.Pause()
	} else {
		pass.Fitted = func() { keeper.Resumed(true) }
	}
	c.pausable.Store(pass)
	complete = pass.DepthFirst(system)
	c.pausable.Store(nil)
	switch {
	case pass.Resumed != nil && (errors.Is(pass.Err, search.ErrMisfit) || errors.Is(pass.Err, search.ErrDamaged)):
		c.update(func() { c.err = errMisfit })
	case pass.Err != nil:
		c.stop(verdict.MemoryLimit, c.memoryLimit()+", and the disk failed too: "+pass.Err.Error())
	}
	return complete
}

func (c *check) checkpoint(pass *search.Pass) (saved *Checkpoint, err error) {
	saved = &Checkpoint{c.options.Asked, c.premises(), c.knowledge(), *pass.Snapshot(), c.instructions.Load()}
	if saved.Snapshot.Runs, err = pass.SaveVisited(); err != nil {
		return nil, err
	}
	return saved, nil
}
