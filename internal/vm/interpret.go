package vm

import (
	"math"
	"unsafe"

	"github.com/sojourner-mc/sojourner/internal/code"
	"github.com/sojourner-mc/sojourner/internal/heap"
)

// dispatchEntry remembers a virtual call's entry, or a type test's answer, for one layout.
type dispatchEntry struct{ key, value uint64 }

const (
	dispatchMultiplier = 0x9e3779b97f4a7c15
	dispatchShift      = 64 - 13
	// typeTest sets the keys of type tests apart from those of calls, and storeTest those of array stores.
	typeTest    = 1 << 63
	storeTest   = 1 << 62
	headerBytes = 8 * heap.HeaderWords
	inlineArray = 64
)

// These must stay tiny: Go inlines almost nothing into a function as large as interpret.

func reg(frame unsafe.Pointer, i uint16) *uint64  { return (*uint64)(unsafe.Add(frame, uintptr(i)*8)) }
func reg32(frame unsafe.Pointer, i uint16) uint32 { return *(*uint32)(unsafe.Add(frame, uintptr(i)*8)) }
func regI(frame unsafe.Pointer, i uint16) int32   { return *(*int32)(unsafe.Add(frame, uintptr(i)*8)) }
func regL(frame unsafe.Pointer, i uint16) int64   { return *(*int64)(unsafe.Add(frame, uintptr(i)*8)) }
func regF(frame unsafe.Pointer, i uint16) float32 {
	return *(*float32)(unsafe.Add(frame, uintptr(i)*8))
}
func regD(frame unsafe.Pointer, i uint16) float64 {
	return *(*float64)(unsafe.Add(frame, uintptr(i)*8))
}
func word(mem unsafe.Pointer, i uint64) *uint64 { return (*uint64)(unsafe.Add(mem, i*8)) }
func floatBits(f float32) uint64                { return uint64(math.Float32bits(f)) }

// interpret runs instructions for as long as they need no help. It makes no calls, so that its
// variables stay in registers, and leaves anything unusual, untouched, to slowPath.
//
//nolint:gocyclo // one case for each operation
func (m *Machine) interpret() {
	mem := unsafe.Pointer(unsafe.SliceData(m.Heap.Mem))
	pc := unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.instrs)), m.pc)
	r := unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.stack)), m.fp*8)
	executed := m.executed
	// A store puts value in the word at offset of object; access tells the reduction which element that is.
	var object, offset, value, access uint64
	for {
		in := (*code.Instr)(pc)
		executed++
		switch in.Op {
		case opMoveMove:
			*reg(r, in.A) = *reg(r, in.B)
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case code.Move, code.MoveRef:
			*reg(r, in.A) = *reg(r, in.B)
		case code.Const, code.Null:
			*reg(r, in.A) = in.K

		case code.IAdd:
			*reg(r, in.A) = uint64(reg32(r, in.B) + reg32(r, in.C))
		case code.ISub:
			*reg(r, in.A) = uint64(reg32(r, in.B) - reg32(r, in.C))
		case code.IMul:
			*reg(r, in.A) = uint64(reg32(r, in.B) * reg32(r, in.C))
		case code.IDiv:
			divisor := regI(r, in.C)
			if divisor == 0 {
				goto leave
			}
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) / divisor))
		case code.IRem:
			divisor := regI(r, in.C)
			if divisor == 0 {
				goto leave
			}
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) % divisor))
		case code.IShl:
			*reg(r, in.A) = uint64(reg32(r, in.B) << (reg32(r, in.C) & 31))
		case code.IShr:
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) >> (reg32(r, in.C) & 31)))
		case code.IUshr:
			*reg(r, in.A) = uint64(reg32(r, in.B) >> (reg32(r, in.C) & 31))
		case code.And:
			*reg(r, in.A) = *reg(r, in.B) & *reg(r, in.C)
		case code.Or:
			*reg(r, in.A) = *reg(r, in.B) | *reg(r, in.C)
		case code.Xor:
			*reg(r, in.A) = *reg(r, in.B) ^ *reg(r, in.C)
		case code.LAdd:
			*reg(r, in.A) = *reg(r, in.B) + *reg(r, in.C)
		case code.LSub:
			*reg(r, in.A) = *reg(r, in.B) - *reg(r, in.C)
		case code.LMul:
			*reg(r, in.A) = *reg(r, in.B) * *reg(r, in.C)
		case code.LDiv:
			divisor := regL(r, in.C)
			if divisor == 0 {
				goto leave
			}
			*reg(r, in.A) = uint64(regL(r, in.B) / divisor)
		case code.LRem:
			divisor := regL(r, in.C)
			if divisor == 0 {
				goto leave
			}
			*reg(r, in.A) = uint64(regL(r, in.B) % divisor)
		case code.LShl:
			*reg(r, in.A) = *reg(r, in.B) << (reg32(r, in.C) & 63)
		case code.LShr:
			*reg(r, in.A) = uint64(regL(r, in.B) >> (reg32(r, in.C) & 63))
		case code.LUshr:
			*reg(r, in.A) = *reg(r, in.B) >> (reg32(r, in.C) & 63)
		case code.FAdd:
			*reg(r, in.A) = floatBits(regF(r, in.B) + regF(r, in.C))
		case code.FSub:
			*reg(r, in.A) = floatBits(regF(r, in.B) - regF(r, in.C))
		case code.FMul:
			*reg(r, in.A) = floatBits(regF(r, in.B) * regF(r, in.C))
		case code.FDiv:
			*reg(r, in.A) = floatBits(regF(r, in.B) / regF(r, in.C))
		case code.DAdd:
			*reg(r, in.A) = math.Float64bits(regD(r, in.B) + regD(r, in.C))
		case code.DSub:
			*reg(r, in.A) = math.Float64bits(regD(r, in.B) - regD(r, in.C))
		case code.DMul:
			*reg(r, in.A) = math.Float64bits(regD(r, in.B) * regD(r, in.C))
		case code.DDiv:
			*reg(r, in.A) = math.Float64bits(regD(r, in.B) / regD(r, in.C))
		case code.LCmp:
			order := uint64(0)
			if left, right := regL(r, in.B), regL(r, in.C); left < right {
				order = math.MaxUint32
			} else if left > right {
				order = 1
			}
			*reg(r, in.A) = order
		case code.FCmp, code.DCmp:
			left, right, order := regD(r, in.B), regD(r, in.C), in.K
			if in.Op == code.FCmp {
				left, right = float64(regF(r, in.B)), float64(regF(r, in.C))
			}
			switch {
			case left < right:
				order = math.MaxUint32
			case left > right:
				order = 1
			case left == right:
				order = 0
			}
			*reg(r, in.A) = order

		case code.IAddK:
			*reg(r, in.A) = uint64(reg32(r, in.B) + uint32(in.K))
		case code.IMulK:
			*reg(r, in.A) = uint64(reg32(r, in.B) * uint32(in.K))
		case code.IDivK:
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) / int32(in.K)))
		case code.IRemK:
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) % int32(in.K)))
		case code.IShlK:
			*reg(r, in.A) = uint64(reg32(r, in.B) << (in.K & 31))
		case code.IShrK:
			*reg(r, in.A) = uint64(uint32(regI(r, in.B) >> (in.K & 31)))
		case code.IUshrK:
			*reg(r, in.A) = uint64(reg32(r, in.B) >> (in.K & 31))
		case code.AndK:
			*reg(r, in.A) = *reg(r, in.B) & in.K
		case code.OrK:
			*reg(r, in.A) = *reg(r, in.B) | in.K
		case code.XorK:
			*reg(r, in.A) = *reg(r, in.B) ^ in.K
		case code.LAddK:
			*reg(r, in.A) = *reg(r, in.B) + in.K
		case code.LMulK:
			*reg(r, in.A) = *reg(r, in.B) * in.K
		case code.LShlK:
			*reg(r, in.A) = *reg(r, in.B) << (in.K & 63)
		case code.LShrK:
			*reg(r, in.A) = uint64(regL(r, in.B) >> (in.K & 63))
		case code.LUshrK:
			*reg(r, in.A) = *reg(r, in.B) >> (in.K & 63)
		case code.I2L:
			*reg(r, in.A) = uint64(regI(r, in.B))
		case code.I2F:
			*reg(r, in.A) = floatBits(float32(regI(r, in.B)))
		case code.I2D:
			*reg(r, in.A) = math.Float64bits(float64(regI(r, in.B)))
		case code.L2F:
			*reg(r, in.A) = floatBits(float32(regL(r, in.B)))
		case code.L2D:
			*reg(r, in.A) = math.Float64bits(float64(regL(r, in.B)))
		case code.F2D:
			*reg(r, in.A) = math.Float64bits(float64(regF(r, in.B)))
		case code.D2F:
			*reg(r, in.A) = floatBits(float32(regD(r, in.B)))
		case code.F2I, code.F2L, code.D2I, code.D2L:
			x := regD(r, in.B)
			if in.Op <= code.F2L {
				x = float64(regF(r, in.B))
			}
			if inRange := x > math.MinInt32 && x < math.MaxInt32; !inRange {
				goto leave
			}
			*reg(r, in.A) = uint64(int64(x)) & in.K
		case code.I2B:
			*reg(r, in.A) = uint64(uint32(int8(reg32(r, in.B))))
		case code.I2S:
			*reg(r, in.A) = uint64(uint32(int16(reg32(r, in.B))))

		case code.Goto:
			goto branch
		case code.IfEq, code.IfSame:
			if *reg(r, in.B) == *reg(r, in.C) {
				goto branch
			}
		case code.IfNe, code.IfNotSame:
			if *reg(r, in.B) != *reg(r, in.C) {
				goto branch
			}
		case opStepIfLt:
			*reg(r, in.A) = uint64(reg32(r, in.B) + uint32(in.K))
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case code.IfLt:
			if regI(r, in.B) < regI(r, in.C) {
				goto branch
			}
		case code.IfGe:
			if regI(r, in.B) >= regI(r, in.C) {
				goto branch
			}
		case code.IfLongLt:
			if regL(r, in.B) < regL(r, in.C) {
				goto branch
			}
		case code.IfLongGe:
			if regL(r, in.B) >= regL(r, in.C) {
				goto branch
			}
		case code.IfEqK, code.IfNull:
			if regI(r, in.B) == int32(in.K>>32) {
				goto branch
			}
		case opConstIfNe:
			*reg(r, in.A) = in.K
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case code.IfNeK, code.IfNotNull:
			if regI(r, in.B) != int32(in.K>>32) {
				goto branch
			}
		case code.IfLtK:
			if regI(r, in.B) < int32(in.K>>32) {
				goto branch
			}
		case code.IfGeK:
			if regI(r, in.B) >= int32(in.K>>32) {
				goto branch
			}
		case code.IfGtK:
			if regI(r, in.B) > int32(in.K>>32) {
				goto branch
			}
		case code.IfLeK:
			if regI(r, in.B) <= int32(in.K>>32) {
				goto branch
			}
		case code.Switch:
			pc = unsafe.Add(pc, (min(uint64(reg32(r, in.B)-uint32(in.K)), in.K>>32)+1)*code.InstrSize)
			goto branch

		case code.Return, code.ReturnRef:
			*reg(r, 0) = *reg(r, in.B)
			fallthrough
		case code.ReturnVoid:
			m.depth--
			record := *word(unsafe.Pointer(unsafe.SliceData(m.calls)), m.depth)
			pc = unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.instrs)), uint32(record)&^again)
			r = unsafe.Add(r, -int(record>>32)*8)
			continue
		case opMoveCall:
			*reg(r, in.A) = *reg(r, in.B)
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case opCall:
			value = in.K >> 32
			goto call
		case opMoveCallSpecial:
			*reg(r, in.A) = *reg(r, in.B)
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case opCallSpecial:
			if value = in.K >> 32; *reg(r, in.A) == 0 {
				goto leave
			}
			goto call
		case opCallStatic:
			if value = in.K >> 32; *word(mem, uint64(uint32(in.K))+initWord) != initialised {
				goto leave
			}
			goto call
		case opMoveCallVirtual:
			*reg(r, in.A) = *reg(r, in.B)
			pc = unsafe.Add(pc, code.InstrSize)
			in = (*code.Instr)(pc)
			fallthrough
		case opCallVirtual:
			if object = *reg(r, in.A); object == 0 {
				goto leave
			}
			layout := *word(mem, object) & heap.LayoutMask
			if value = in.K >> 32; layout != uint64(uint32(in.K)) {
				key := uint64(in.C)<<48 | uint64(in.B)<<32 | layout
				entry := &m.dispatch[key*dispatchMultiplier>>dispatchShift]
				if value = entry.value; entry.key != key {
					goto leave
				}
			}
			goto call

		case opGetField:
			if object = *reg(r, in.B); object == 0 {
				goto leave
			}
			if *word(mem, object)&m.sharedFlag != 0 {
				if key := *word(mem, object+heap.NameWord) + m.context + uint64(in.C)*2; *word(m.quiet, key&m.quietMask) != key {
					goto leave
				}
			}
			*reg(r, in.A) = *word(mem, object+uint64(in.C))
		case opGetTrusted:
			if object = *reg(r, in.B); object == 0 {
				goto leave
			}
			*reg(r, in.A) = *word(mem, object+uint64(in.C))
		case opGetStatic:
			goto getStatic
		case opGetConstant:
			if object = uint64(uint32(in.K)); *word(mem, object+initWord) != initialised {
				goto leave
			}
			*reg(r, in.A) = *word(mem, object+uint64(in.C))
		case opPutField:
			if object = *reg(r, in.B); object == 0 {
				goto leave
			}
			offset, access, value = uint64(in.C)<<2, uint64(in.C), *reg(r, in.A)
			goto store
		case opPutFieldRef:
			if object = *reg(r, in.B); object == 0 {
				goto leave
			}
			offset, access, value = uint64(in.C)<<2, uint64(in.C), *reg(r, in.A)
			goto storeRef
		case opPutStatic, opPutStaticRef:
			goto putStatic

		case code.Length:
			if object = *reg(r, in.B); object == 0 {
				goto leave
			}
			*reg(r, in.A) = *word(mem, object) >> 32
		case code.LoadByte:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			value = uint64(uint32(*(*int8)(unsafe.Add(mem, object*8+headerBytes+access))))
			goto loaded
		case code.LoadChar:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			value = uint64(*(*uint16)(unsafe.Add(mem, object*8+headerBytes+access*2)))
			goto loaded
		case code.LoadShort:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			value = uint64(uint32(*(*int16)(unsafe.Add(mem, object*8+headerBytes+access*2))))
			goto loaded
		case code.Load32:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			value = uint64(*(*uint32)(unsafe.Add(mem, object*8+headerBytes+access*4)))
			goto loaded
		case code.Load64, code.LoadRef:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			value = *word(mem, object+heap.HeaderWords+access)
			goto loaded
		case code.Store8, code.Store16, code.Store32:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			shift := uint64(in.Op-code.Store8) & 3
			bit := access << shift * 8
			mask := (uint64(1)<<(8<<shift&63) - 1) << (bit & 63)
			offset = heap.HeaderWords + bit/64
			value = *word(mem, object+offset)&^mask | *reg(r, in.A)<<(bit&63)&mask
			offset <<= 2
			goto store
		case code.Store64:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			offset, value = (heap.HeaderWords+access)<<2, *reg(r, in.A)
			goto store
		case code.StoreRef:
			if object, access = *reg(r, in.B), *reg(r, in.C); access >= *word(mem, object)>>32 {
				goto leave
			}
			if offset, value = (heap.HeaderWords+access)<<2, *reg(r, in.A); value != 0 {
				key := typeTest | *word(mem, object)&heap.LayoutMask<<32 | *word(mem, value)&heap.LayoutMask | storeTest
				if m.dispatch[key*dispatchMultiplier>>dispatchShift].key != key {
					goto leave
				}
			}
			goto storeRef

		case opCheckCast:
			if layout := *word(mem, *reg(r, in.B)) & heap.LayoutMask; layout != uint64(uint32(in.K)) && layout != 0 {
				key := typeTest | in.K>>32<<32 | layout
				if entry := &m.dispatch[key*dispatchMultiplier>>dispatchShift]; entry.key != key || entry.value == 0 {
					goto leave
				}
			}
		case opInstanceOf:
			layout := *word(mem, *reg(r, in.B)) & heap.LayoutMask
			key := typeTest | in.K>>32<<32 | layout
			entry := &m.dispatch[key*dispatchMultiplier>>dispatchShift]
			if entry.key != key {
				goto leave
			}
			*reg(r, in.A) = entry.value
		case opNew:
			if *word(mem, uint64(uint32(in.K))+initWord) != initialised {
				goto leave
			}
			offset, value = uint64(in.C), in.K>>32
			goto allocate
		case opNewArray:
			length := *reg(r, in.B)
			if offset, value = heap.HeaderWords+(length<<(in.C&3)+7)/8, length<<32|in.K; offset > inlineArray {
				goto leave
			}
			goto allocate
		default:
			goto leave
		}
		pc = unsafe.Add(pc, code.InstrSize)
		continue

	getStatic:
		if object = uint64(uint32(in.K)); *word(mem, object+initWord) != initialised {
			goto leave
		} else if m.sharedFlag != 0 {
			if key := *word(mem, object+heap.NameWord) + m.context + uint64(in.C)*2; *word(m.quiet, key&m.quietMask) != key {
				goto leave
			}
		}
		*reg(r, in.A) = *word(mem, object+uint64(in.C))
		// What mostly follows is found by tests, which processors predict far better than the switch's one jump.
		pc = unsafe.Add(pc, code.InstrSize)
		if in = (*code.Instr)(pc); in.Op == code.IAdd {
			*reg(r, in.A) = uint64(reg32(r, in.B) + reg32(r, in.C))
			pc = unsafe.Add(pc, code.InstrSize)
			executed++
		} else if in.Op == code.IAddK {
			*reg(r, in.A) = uint64(reg32(r, in.B) + uint32(in.K))
			pc = unsafe.Add(pc, code.InstrSize)
			executed++
		}
		if in = (*code.Instr)(pc); in.Op == opGetStatic {
			executed++
			goto getStatic
		} else if in.Op == code.IfGe {
			if executed++; regI(r, in.B) >= regI(r, in.C) {
				goto branch
			}
			pc = unsafe.Add(pc, code.InstrSize)
			goto thenStatic
		} else if in.Op != opPutStatic {
			continue
		}
		executed++
	putStatic:
		if object = uint64(uint32(in.K)); *word(mem, object+initWord) != initialised {
			goto leave
		}
		offset, access, value = uint64(in.C)<<2, uint64(in.C), *reg(r, in.A)
		if in.Op == opPutStatic {
			goto store
		}
		goto storeRef

	branch:
		pc = unsafe.Add(pc, int32((*code.Instr)(pc).K))
		if m.budget--; m.budget < 0 {
			goto leave
		}
		continue

	call:
		if m.depth >= m.callLimit {
			goto leave
		}
		*word(unsafe.Pointer(unsafe.SliceData(m.calls)), m.depth) = uint64(in.A)<<32 | uint64(uintptr(pc)-uintptr(unsafe.Pointer(unsafe.SliceData(m.instrs)))+code.InstrSize)
		m.depth++
		r = unsafe.Add(r, uintptr(in.A)*8)
		pc = unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.instrs)), value)
		continue

	loaded:
		if *word(mem, object)&m.sharedFlag != 0 {
			if key := *word(mem, object+heap.NameWord) + m.context + access*2; *word(m.quiet, key&m.quietMask) != key {
				goto leave
			}
		}
		*reg(r, in.A) = value
		pc = unsafe.Add(pc, code.InstrSize)
		continue

	storeRef:
		if offset |= uint64(heap.Reference); value != 0 && *word(mem, object)&^*word(mem, value)&m.Heap.EscapeFlag != 0 {
			goto leave
		}
	store:
		if *word(mem, object)&m.sharedFlag != 0 {
			if key := *word(mem, object+heap.NameWord) + m.context + access*2 + 1; *word(m.quiet, key&m.quietMask) != key {
				goto leave
			}
		}
		if object < m.Heap.Floor {
			logged := m.Heap.Logged
			if logged >= m.Heap.LogLimit {
				goto leave
			}
			entry := (*heap.Entry)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.Heap.Log)), logged*uint64(unsafe.Sizeof(heap.Entry{}))))
			entry.Place, entry.Old, entry.New = object<<32|offset, *word(mem, object+offset>>2), value
			m.Heap.Logged = logged + 1
		}
		*word(mem, object+offset>>2) = value
		pc = unsafe.Add(pc, code.InstrSize)
	thenStatic:
		if in = (*code.Instr)(pc); in.Op == opGetStatic {
			executed++
			goto getStatic
		}
		continue

	allocate:
		if object = m.Heap.Top; object+offset > m.Heap.Limit {
			goto leave
		}
		m.Heap.Top = object + offset
		for *word(mem, object) = value; offset > 1; {
			offset--
			*word(mem, object+offset) = 0
		}
		*reg(r, in.A) = object
		pc = unsafe.Add(pc, code.InstrSize)
	}
leave:
	m.executed = executed
	m.pc = uint64(uintptr(pc) - uintptr(unsafe.Pointer(unsafe.SliceData(m.instrs))))
	m.fp = uint64(uintptr(r)-uintptr(unsafe.Pointer(unsafe.SliceData(m.stack)))) / 8
}
