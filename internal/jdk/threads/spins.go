package threads

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The JDK spins for a while before it blocks. Each round of a spin would be a state of its own
// and would show nothing new, so the counts are cut. They are never hidden from the fingerprint:
// the loop would then match itself, never block, and hide deadlocks.

// spinners only use the number of processors to decide how long to spin before they block.
var spinners = []string{"Phaser", "Exchanger", "LinkedTransferQueue", "SynchronousQueue", "ConcurrentHashMap", "atomic/Striped64", "locks/StampedLock"}

func availableProcessors(c *vm.Call) {
	caller, _, _ := strings.Cut(strings.TrimPrefix(c.Caller(1).Class.Name, "java/util/concurrent/"), "$")
	switch most := host.Of(c.Machine).Processors; {
	case slices.Contains(spinners, caller):
		c.ReturnInt(1)
	case most == 0 || !c.Caller(1).Class.Program:
		c.ReturnInt(2)
	default:
		if index, ok := c.Choose(int64(most)); ok {
			c.ReturnInt(index + 1)
			c.Note(vm.Deed{Kind: trace.Choose, Value: strconv.Itoa(index + 1)})
		}
	}
}

// spinCut replaces an instruction of a method, found by its operation and constant.
type spinCut struct{ from, to code.Instr }

var (
	noRespins = []spinCut{{code.Instr{Op: code.OrK, K: 1}, code.Instr{Op: code.AndK}}}
	// A worker's count of its tasks would keep a pool from ever repeating a state. Asking for it is an observation.
	noTaskCount = []spinCut{{code.Instr{Op: code.LAddK, K: 1}, code.Instr{Op: code.LAddK}}}
	// shortQueue is no spin, but the queues of Java 11 start so long that they dwarf the rest of a state.
	shortQueue = []spinCut{{code.Instr{Op: code.Const, K: 1 << 13}, code.Instr{Op: code.Const, K: 64}}}
	spinCuts   = map[string][]spinCut{
		"locks/AbstractQueuedSynchronizer.acquire":     noRespins,
		"locks/AbstractQueuedLongSynchronizer.acquire": noRespins,
		"locks/StampedLock.acquireWrite":               noRespins,
		"locks/StampedLock.acquireRead":                noRespins,
		"ForkJoinPool.awaitWork":                       {{code.Instr{Op: code.OrK, K: 15}, code.Instr{Op: code.AndK}}},
		"ForkJoinPool.deactivate":                      {{code.Instr{Op: code.Const, K: 256}, code.Instr{Op: code.Const}}},
		"ForkJoinPool.runWorker":                       shortQueue,
		"ForkJoinPool.externalPush":                    shortQueue,
		// This one counts down at random, so its generator is given a short period too.
		"Exchanger.slotExchange": {
			{code.Instr{Op: code.Const, K: 1024}, code.Instr{Op: code.Const, K: 1}},
			{code.Instr{Op: code.IShlK, K: 10}, code.Instr{Op: code.OrK, K: 1 << 31}},
		},
	}
)

func cutSpins(m *vm.Machine, method *vm.Method, instrs []code.Instr) {
	class, concurrent := strings.CutPrefix(method.Class.Name, "java/util/concurrent/")
	if !concurrent {
		return
	}
	if class == "ForkJoinPool" && method.Name == "runWorker" {
		scanInRotation(instrs)
	}
	cuts := spinCuts[class+"."+method.Name]
	if class == "ThreadPoolExecutor" && method.Name == "runWorker" && !m.Observes(vm.PoolStatistics) {
		cuts = noTaskCount
	}
	for i := range instrs {
		in := &instrs[i]
		for _, cut := range cuts {
			if in.Op == cut.from.Op && in.K == cut.from.K {
				in.Op, in.K = cut.to.Op, cut.to.K
			}
		}
		if method.TimesOwnWait() && isSpinThreshold(instrs[i:]) {
			in.K = 0 // a wait's own clock moves only when the thread parks, however short the wait
		}
	}
}

// isSpinThreshold recognises a comparison with about a microsecond.
func isSpinThreshold(instrs []code.Instr) bool {
	return instrs[0].Op == code.Const && instrs[0].K >= 1000 && instrs[0].K <= 1024 && (instrs[1].Op == code.IfLongLt || instrs[1].Op == code.IfLongGe)
}
