// Package entropy makes SecureRandom repeatable, by standing in for the system's sources of randomness.
package entropy

import (
	"encoding/binary"

	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// digestSize is that of SHA-1, with which the JDK would digest the state of the system.
const digestSize = 20

// Register adds this area to a library.
func Register(l *vm.Library) {
	l.Class("sun/security/provider/NativePRNG$RandomIO").
		Native("<init> implSetSeed", host.Nothing). // a seed only ever adds to this generator's randomness
		Native("implNextBytes", func(c *vm.Call) { fillArray(c, c.Ref(1)) }).
		Native("implGenerateSeed", func(c *vm.Call) { returnBytes(c, c.Int(1)) })
	l.Class("sun/security/provider/SeedGenerator").
		Native("<clinit>", host.Nothing).
		Native("generateSeed", func(c *vm.Call) { fillArray(c, c.Ref(0)) }).
		Native("getSystemEntropy", func(c *vm.Call) { returnBytes(c, digestSize) })
}

// Fill draws from the running thread's own fixed stream, so the order in which threads draw
// tells no two states apart.
func Fill(m *vm.Machine, data []byte) {
	stream := hash.Derive(hash.Name("entropy"), m.Self().Name())
	cell := m.Cell(stream)
	drawn := m.Heap.Word(cell, vm.CellValue)
	for ; len(data) > 0; drawn++ {
		data = data[copy(data, binary.LittleEndian.AppendUint64(nil, hash.Derive(stream, drawn))):]
	}
	m.Heap.Set(cell, vm.CellValue, drawn)
}

func fillArray(c *vm.Call, array vm.Ref) {
	if c.TouchAll(c.NotNull(array), true); c.Step() {
		data := make([]byte, c.Heap.Len(array))
		Fill(c.Machine, data)
		c.Heap.SetBytes(array, 0, data)
	}
}

func returnBytes(c *vm.Call, count int) {
	array := c.NewArray(c.Known.ByteArray, count)
	Fill(c.Machine, c.Heap.Bytes(array))
	c.ReturnRef(array)
}
