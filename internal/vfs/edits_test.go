package vfs

import (
	"math/rand/v2"
	"testing"
)

func TestEditsMakeAnotherModelTheSame(t *testing.T) {
	for seed := range uint64(100) {
		model, _ := newModel(t)
		root, random := populated(t), rand.New(rand.NewPCG(seed, 0))
		if dump(t, model, root); model.Edits() != nil {
			t.Fatalf("reading made the edits %v", model.Edits())
		}
		for range seed {
			_ = randomChange(random, model, root) // one that is refused changes nothing
		}
		other, _ := newModel(t)
		check(t, other.Apply(model.Edits()))
		if got, want := dump(t, other, root), dump(t, model, root); got != want {
			t.Fatalf("seed %d: got %s, want %s", seed, got, want)
		}
	}
}
