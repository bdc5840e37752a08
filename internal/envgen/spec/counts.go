package spec

import (
	"cmp"
	"strconv"
)

// MaxThreads bounds the threads of a driver, copies included.
const MaxThreads = 64

// MaxRepeats bounds a count, and the product of nested counts.
const MaxRepeats = 100_000

// maxActions keeps a thread within the 64 KB of a Java method.
const maxActions = 500

// Unbounded is the upper bound of * and +.
const Unbounded = -1

// Count is the number of a thread's copies.
func (h *Head) Count() int { return count(cmp.Or(h.Copies, "1")) }

// Bounds gives the least and the most times that a step is done.
func (r *Repeat) Bounds() (least, most int) {
	switch {
	case r.Suffix == "*":
		return 0, Unbounded
	case r.Suffix == "+":
		return 1, Unbounded
	case r.Suffix == "?":
		return 0, 1
	case r.Least == "":
		return 1, 1
	}
	return count(r.Least), count(cmp.Or(r.Most, r.Least))
}

// count puts what is not a small whole number past every limit.
func count(digits string) int {
	if n, err := strconv.Atoi(digits); err == nil && n <= MaxRepeats {
		return n
	}
	return MaxRepeats + 1
}

func checkCounts(e *Environment) error {
	var heads []*Head
	for _, block := range e.Threads {
		for _, thread := range block.Temporal {
			heads = append(heads, &thread.Head)
		}
		for _, thread := range block.Regular {
			heads = append(heads, &thread.Head)
			if err := checkRepeats(thread.Body, 1, new(0)); err != nil {
				return err
			}
		}
	}
	threads, named := 0, map[string]bool{}
	for _, head := range heads {
		switch threads += head.Count(); {
		case head.Count() == 0 || threads > MaxThreads:
			return Errorf(head.Pos, "a thread has a whole number of copies from 1 up, and the limit is %d threads in all.", MaxThreads)
		case head.Name == "Main" && head.Count() > 1:
			return Errorf(head.Pos, "Main is the body of main, so it has one copy.\nGive the thread another name.")
		case head.Name != "" && named[head.Name]:
			return Errorf(head.Pos, "there is a thread named %s already.\nGive this one another name, or write 2 %[1]s: for two copies.", head.Name)
		}
		named[head.Name] = true
	}
	return nil
}

func checkRepeats(p *Pattern, times int, actions *int) error {
	for _, way := range p.Ways {
		for _, step := range way.Steps {
			least, most := step.Bounds()
			product := times * max(least, most, 1)
			switch *actions++; {
			case product > MaxRepeats:
				return Errorf(step.Pos, "a count is a whole number, and the limit is %d, with those around it multiplied in.\nLower it, or use * for any number of times.", MaxRepeats)
			case most != Unbounded && least > most:
				return Errorf(step.Pos, "this is to be done at least %d and at most %d times.\nDid you mean ^{%[2]d,%[1]d}?", least, most)
			case *actions > maxActions:
				return Errorf(step.Pos, "this thread is longer than the limit of %d actions and groups.\nUse repeats.", maxActions)
			case step.Group != nil:
				if err := checkRepeats(step.Group, product, actions); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
