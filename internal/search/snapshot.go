package search

import (
	"errors"
	"slices"

	"github.com/sojourner-mc/sojourner/internal/hash"
)

// Snapshot is what a depth-first pass has done and has yet to do. Checkpoints store it by the names of its fields.
type Snapshot struct {
	Stacks              []Stack
	Stalls              []StalledState
	Trails              []Link
	States, Transitions uint64
	Depth               int
	// Runs hold the visited states, oldest first.
	Runs []Run
}

// Stack is a path, and the states on it whose choices are being explored.
type Stack struct {
	Path     []int
	Frames   []Frame
	Sleepers []Sleeper
}

// Frame is a state of a Stack. State is half its fingerprint, or 0; Stall is all of it if it is stalled.
type Frame struct {
	Next, End, Depth, Sleepers int
	Skipped, State             uint64
	Stall                      hash.Sum
}

// StalledState is a node of the stall graph. At numbers a Link from 1, and each edge is an index and a mover.
type StalledState struct {
	Sum    hash.Sum
	Leaves bool
	At     int
	Edges  [][2]uint64
}

// Link is a choice after the path of an earlier Link. A root's Parent is 0.
type Link struct{ Parent, Choice int }

// ErrDamaged reports a snapshot that no pass can have made.
var ErrDamaged = errors.New("the saved search is inconsistent")

// Pause makes the workers of a depth-first pass put their work back, so that Paused is called. Any goroutine may call it.
func (p *Pass) Pause() { p.jobs.update(func() { p.jobs.paused.Store(true) }) }

// Snapshot is for a pass that is paused or over. It lacks the visited states, which SaveVisited writes.
func (p *Pass) Snapshot() *Snapshot {
	s := &Snapshot{}
	s.States, s.Transitions, s.Depth = p.Figures()
	for _, j := range p.jobs.jobs {
		s.Stacks = append(s.Stacks, j.export())
	}
	indices, links := map[*stallNode]uint64{}, map[*trail]int{}
	var nodes []*stallNode
	for _, node := range p.stalls.nodes {
		indices[node], nodes = uint64(len(nodes)), append(nodes, node)
	}
	for _, node := range nodes {
		state := StalledState{Sum: node.sum, Leaves: node.leaves, At: s.link(node.at, links)}
		for _, edge := range node.edges {
			state.Edges = append(state.Edges, [2]uint64{indices[edge.to], edge.mover})
		}
		s.Stalls = append(s.Stalls, state)
	}
	return s
}

func (s *Snapshot) link(last *trail, links map[*trail]int) int {
	var missing []*trail
	for t := last; t != nil && links[t] == 0; t = t.parent {
		missing = append(missing, t)
	}
	for _, t := range slices.Backward(missing) {
		s.Trails = append(s.Trails, Link{links[t.parent], int(t.choice)})
		links[t] = len(s.Trails)
	}
	return links[last]
}

func (j job) export() Stack {
	s := Stack{Path: j.path, Sleepers: j.sleepers}
	for _, f := range j.frames {
		exported := Frame{Next: f.next, End: f.end, Depth: f.depth, Sleepers: f.sleepers, Skipped: f.skipped, State: f.state}
		if f.stall != nil {
			exported.Stall = f.stall.sum
		}
		s.Frames = append(s.Frames, exported)
	}
	return s
}

// Absorb adds a snapshot's work, stalled states and figures to those of a pass that is not running.
func (p *Pass) Absorb(s *Snapshot) error {
	p.states.Add(s.States)
	p.transitions.Add(s.Transitions)
	p.depth.Store(max(p.depth.Load(), int64(s.Depth)))
	trails := []*trail{nil}
	for _, link := range s.Trails {
		switch {
		case link.Parent < 0 || link.Parent >= len(trails):
			return ErrDamaged
		case link.Parent == 0:
			trails = append(trails, &trail{})
		default:
			trails = append(trails, trails[link.Parent].then(link.Choice))
		}
	}
	for _, state := range s.Stalls {
		node := p.stalls.node(state.Sum)
		switch {
		case state.At < 0 || state.At >= len(trails):
			return ErrDamaged
		case state.Leaves:
			node.leave()
		case node.at == nil && !node.leaves:
			node.at = trails[state.At]
		}
		for _, edge := range state.Edges {
			if edge[0] >= uint64(len(s.Stalls)) {
				return ErrDamaged
			}
			p.stalls.connect(node, p.stalls.node(s.Stalls[edge[0]].Sum), edge[1])
		}
	}
	for _, stack := range s.Stacks {
		j, err := p.importStack(stack)
		if err != nil {
			return err
		}
		p.jobs.add(j)
	}
	return nil
}

func (p *Pass) importStack(s Stack) (job, error) {
	j, last := job{path: s.Path, sleepers: s.Sleepers}, Frame{Depth: -1}
	for _, f := range s.Frames {
		if f.Depth <= last.Depth || f.Sleepers < last.Sleepers || f.Sleepers > len(s.Sleepers) || f.Next < 0 || f.Next > f.End {
			return j, ErrDamaged
		}
		imported := frame{expansion{next: f.Next, end: f.End, skipped: f.Skipped, state: f.State}, f.Depth, f.Sleepers}
		if f.Stall != (hash.Sum{}) {
			imported.stall = p.stalls.node(f.Stall)
		}
		if !p.SleepSets {
			imported.sleepers, j.sleepers = 0, nil
		}
		j.frames, last = append(j.frames, imported), f
	}
	if last.Depth != len(s.Path) || slices.ContainsFunc(s.Sleepers, func(s Sleeper) bool { return s.Seat < 0 || s.Seat >= 16 }) {
		return j, ErrDamaged
	}
	return j, nil
}

// Deal takes all the work of a pass that is not running, and parts it into at most so many hands.
func (p *Pass) Deal(hands int) [][]Stack {
	jobs := p.jobs.jobs
	for i := 0; i < len(jobs) && len(jobs) < hands; {
		if upper, at := jobs[i].split(0, len(jobs[i].frames)); at < 0 || jobs[i].isDone() {
			if i++; at >= 0 {
				jobs[i-1] = upper
			}
		} else {
			jobs = append(jobs, upper)
		}
	}
	dealt := make([][]Stack, min(hands, len(jobs)))
	for i, j := range jobs {
		dealt[i%len(dealt)] = append(dealt[i%len(dealt)], j.export())
	}
	p.jobs.jobs = nil
	return dealt
}

// HasWork reports whether Deal would give any.
func (p *Pass) HasWork() bool { return len(p.jobs.jobs) > 0 }

// Release is for a pass whose work has all been done elsewhere. It adds the choices that cycles release, if there are any.
func (p *Pass) Release(system System) bool {
	return p.addReleases(&worker{System: system, pass: p}, p.jobs.add)
}
