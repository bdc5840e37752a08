package search

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// folder never removes a file, as if checkpoints needed them all.
type folder string

func (f folder) Create() (*os.File, string, error) {
	file, err := os.CreateTemp(string(f), "")
	if err != nil {
		return nil, "", err
	}
	return file, file.Name(), nil
}

func (folder) Open(name string) (*os.File, error) { return os.Open(name) }
func (folder) Drop(string)                        {}

// pausing pauses a pass after so many transitions.
type pausing struct {
	*toy
	pass *Pass
	left int
}

func (p *pausing) Touched() [2]uint64 {
	if p.left--; p.left == 0 {
		p.pass.Pause()
	}
	return p.toy.Touched()
}

func (p *pausing) Seat(choice int) int {
	p.Touched()
	return p.toy.Seat(choice)
}

func (p *pausing) Redundant() uint64 {
	p.Touched()
	return 0
}

// slice runs a pass for a while, and gives what is left of it.
func slice(t *rapid.T, system toy, pass *Pass, transitions int) (left *Snapshot) {
	pass.Workers, pass.Stop, pass.OutOfMemory = 1, new(atomic.Bool), func() { t.Fatal("out of memory") }
	pass.Paused = func() {
		if left = pass.Snapshot(); pass.Files != nil {
			left.Runs, pass.Err = pass.SaveVisited()
		}
		pass.Stop.Store(true)
	}
	if pass.DepthFirst(&pausing{&system, pass, transitions}) {
		left = pass.Snapshot()
	}
	if pass.Err != nil {
		t.Fatal(pass.Err)
	}
	return left
}

func keysOf(reached *sync.Map) map[any]any { return maps.Collect(reached.Range) }

func TestResumedPassesReachEachStateOnce(t *testing.T) {
	files := folder(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		system, sleepSets := drawToy(t), rapid.Bool().Draw(t, "sleep sets")
		want, stride := countStates(system), rapid.IntRange(2, 9).Draw(t, "slices")
		var left *Snapshot
		fits := rapid.Bool().Draw(t, "the table fits")
		for left == nil || left.Stacks != nil {
			left = slice(t, system, &Pass{SleepSets: sleepSets, Resumed: left, Files: files, MayGrow: func(bytes uint64) bool { return fits || bytes == 0 }}, 2*want/stride+2)
		}
		if reached := len(keysOf(system.reached)); reached != want || left.States != uint64(want) {
			t.Fatalf("reached %d and counted %d of %d states", reached, left.States, want)
		}
	})
}

func TestSpilledStatesAreRecalled(t *testing.T) {
	pass := &Pass{Workers: 1, Files: folder(t.TempDir()), MayGrow: func(bytes uint64) bool { return bytes < 300<<10 }, Resumed: &Snapshot{}, Stop: new(atomic.Bool)}
	w := &worker{pass: pass}
	pass.begin(w)
	defer pass.visited.release()
	pass.visited.RLock()
	const count = 100_000
	for round, slept := range []uint16{0b111, 0b101, 0b001} {
		for i := range count {
			sum := hash.Bytes(fmt.Append(nil, i))
			fresh, before := pass.visited.insert(sum, slept)
			if fresh {
				fresh, before = w.recall(sum)
			}
			if want := [...]uint16{0, 0b111, 0b101}[round]; fresh != (round == 0) || before != want {
				t.Fatalf("state %d in round %d: fresh %v, slept %b", i, round, fresh, before)
			} else if fresh {
				pass.states.Add(1)
			}
			w.makeRoom(pass.states.Load())
		}
	}
	if runs := len(pass.visited.runs); pass.Err != nil || runs == 0 || runs > 4 {
		t.Errorf("%d runs, %v", runs, pass.Err)
	}
}

// shards is a visited set in two parts, as one job sees it.
type shards struct {
	parts *[2]*Shard
	job   uint64
}

func (shards) Enter() {}
func (shards) Leave() {}

func (s shards) Claim(sum hash.Sum, asleep uint16) (bool, uint16) {
	fresh, slept, _ := s.parts[sum.Hi%2].Claim(s.job, sum, asleep)
	return fresh, slept
}

// This plays the leader of a cluster. Only what a job that reports has reached counts.
func TestLostJobsHideNoState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		system, leader, reached := drawToy(t), &Pass{SleepSets: true}, map[any]any{}
		var parts [2]*Shard
		for i := range parts {
			parts[i], _ = NewShard(func(uint64) bool { return true })
		}
		defer func() { parts[0].Close(); parts[1].Close() }()
		want, jobs, sleepSets, losses := countStates(system), uint64(0), true, rapid.IntRange(0, 4).Draw(t, "losses")
		for hands := [][]Stack{nil}; len(hands) > 0; {
			var again [][]Stack
			lost := map[uint64]bool{}
			for _, stacks := range hands {
				jobs, system.reached = jobs+1, new(sync.Map)
				pass := &Pass{SleepSets: sleepSets, Remote: shards{&parts, jobs}}
				if stacks != nil {
					pass.Resumed = &Snapshot{Stacks: stacks}
				}
				if left := slice(t, system, pass, want/8+4); losses > 0 && rapid.IntRange(0, 3).Draw(t, "fate") == 0 {
					losses, lost[jobs], again = losses-1, true, append(again, stacks)
				} else if maps.Copy(reached, keysOf(system.reached)); leader.Absorb(left) != nil {
					t.Fatal("the snapshot is damaged")
				}
			}
			for _, part := range parts {
				part.Settle(func(job uint64) (bool, bool) { return true, lost[job] })
			}
			if sleepSets = sleepSets && again == nil; again != nil && rapid.Bool().Draw(t, "its states are lost too") {
				parts[0].Close()
				parts[0], _ = NewShard(func(uint64) bool { return true })
			}
			hands = slices.Concat(again, leader.Deal(3))
		}
		if len(reached) != want {
			t.Fatalf("reached %d of %d states", len(reached), want)
		}
	})
}
