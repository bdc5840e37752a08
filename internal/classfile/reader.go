package classfile

// reader walks big-endian data. Past the end it yields zeros and sets short.
type reader struct {
	data  []byte
	at    int
	short bool
}

func (r *reader) left() int { return len(r.data) - r.at }

// exhausted reports whether the data was read to its end, and no further.
func (r *reader) exhausted() bool { return !r.short && r.left() == 0 }

func (r *reader) skip(n int) bool {
	if n < 0 || n > r.left() {
		r.at, r.short = len(r.data), true
		return false
	}
	r.at += n
	return true
}

func (r *reader) bytes(n int) []byte {
	if !r.skip(n) {
		return nil
	}
	return r.data[r.at-n : r.at : r.at]
}

func (r *reader) u8() byte {
	if !r.skip(1) {
		return 0
	}
	return r.data[r.at-1]
}

func (r *reader) u16() uint16 {
	if !r.skip(2) {
		return 0
	}
	return u16(r.data, r.at-2)
}

// sized reads a 32-bit length and that many bytes.
func (r *reader) sized() []byte {
	if !r.skip(4) {
		return nil
	}
	return r.bytes(int(u32(r.data, r.at-4)))
}

// count reads the length of a table whose rows have at least rowSize bytes; 0 if they cannot fit.
func (r *reader) count(rowSize int) int {
	n := int(r.u16())
	if n*rowSize > r.left() {
		r.skip(-1)
		return 0
	}
	return n
}

func (r *reader) attributes() Attributes {
	start := r.at
	for range r.count(6) {
		r.skip(2)
		r.sized()
	}
	return r.data[start:r.at:r.at]
}

func (r *reader) members(pool *Pool, flagged bool) []Member {
	members := make([]Member, r.count(6))
	for i := range members {
		m := &members[i]
		if flagged {
			m.Access = r.u16()
		}
		m.Name = pool.UTF8(r.u16())
		m.Descriptor = pool.UTF8(r.u16())
		m.Attributes = r.attributes()
	}
	return members
}

func (r *reader) classNames(pool *Pool) []string {
	n := r.count(2)
	if n == 0 {
		return nil
	}
	names := make([]string, n)
	for i := range names {
		names[i] = pool.ClassName(r.u16())
	}
	return names
}

func (r *reader) code() *Code {
	code := &Code{MaxStack: int(r.u16()), MaxLocals: int(r.u16()), Bytecode: r.sized()}
	if n := r.count(8); n > 0 {
		code.Handlers = make([]Handler, n)
		for i := range code.Handlers {
			code.Handlers[i] = Handler{int(r.u16()), int(r.u16()), int(r.u16()), r.u16()}
		}
	}
	code.Attributes = r.attributes()
	return code
}
